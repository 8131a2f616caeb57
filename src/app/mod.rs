//! Our own game: the [plugins](crate::plugins), with keys, files, autosaves and panels around them.
//!
//! Each file is a plugin. Only its own systems change its resource; the others send it messages.
//! [`frame`] shows the order in which they run.

mod assembly;
mod documents;
mod edit;
mod explore;
mod frame;
mod input;
mod jobs;
mod options;
pub(crate) mod platform;
mod play;
mod screen;
mod shell;
mod widgets;

#[cfg(test)]
mod tests;

pub(crate) use self::documents::link::Link;
pub(crate) use self::options::{FirstBoard, Options, default_soup_size};
