//! Our own game: the [plugins](crate::plugins), with keys, files, autosaves and panels around them.
//!
//! Each folder is a feature, with its state, its systems and its panels. Only a resource's own systems
//! change it, and others send it messages. [`frame`] has the phases in which systems run, and [`screen`]
//! the order in which panels are drawn.

mod assembly;
mod documents;
mod edit;
mod explore;
mod frame;
mod input;
mod jobs;
mod learn;
mod library;
mod options;
pub(crate) mod platform;
mod play;
mod screen;
mod shell;
mod widgets;

#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::options::{FirstBoard, Options};
