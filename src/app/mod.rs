//! Our own game: the [plugins](crate::plugins), with keys, files, autosaves and panels around them.
//!
//! Each file is a plugin. Only its own systems change its resource; the others send it messages.
//! [`frame`] shows the order in which they run.

mod actions;
mod aside;
mod assembly;
mod autosave;
mod availability;
mod boards;
mod bookmarks;
mod census;
mod clipboard;
mod controls;
mod cursor;
mod export;
mod files;
mod fires;
mod frame;
mod inspector;
mod jobs;
mod keys;
mod landmarks;
mod link;
mod notices;
mod options;
mod pacing;
mod panels;
mod place;
pub(crate) mod platform;
mod pointer;
mod quit;
mod recipe_file;
mod restart;
mod ripples;
mod settings;
mod share;
mod stats;
mod touch;
mod tracing;
mod ui;
mod window;
mod words;

#[cfg(test)]
mod tests;

pub(crate) use self::link::Link;
pub(crate) use self::options::{FirstBoard, Options, default_soup_size};
