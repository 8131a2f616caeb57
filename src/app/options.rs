//! What the window is opened with.

use std::path::PathBuf;

use bevy::prelude::Resource;

use crate::engine::{Board, Config, Overrides};
use crate::format::ReadOptions;
use crate::history::{Moment, Place};
use crate::plugins::Speed;

#[derive(Resource, Clone)]
pub(crate) struct Options {
    pub config: Config,
    /// For every file, rule and paste, so it overrides nothing.
    pub reading: ReadOptions,
    pub is_paused: bool,
    pub speed: Option<Speed>,
    /// No panels; a new soup when the board has settled or is clicked.
    pub is_ambient: bool,
    /// Where to write statistics on exit.
    pub stats: Option<PathBuf>,
}

impl Options {
    pub fn new(config: Config, reading: ReadOptions) -> Self {
        Self { config, reading, is_paused: false, speed: None, is_ambient: false, stats: None }
    }
}

/// Of the soup that opens when no source is given: it fills a finite board.
pub(crate) fn default_soup_size(board: Board) -> (u32, u32) {
    let side = |side: u32| if side == 0 { 2048 } else { side };
    (side(board.width), side(board.height))
}

#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub(crate) enum FirstBoard {
    /// With the file that it is from.
    Ready(Place, Option<PathBuf>),
    /// Too large to read before the window is there to show the progress.
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page is never started with a file"))]
    Unread(PathBuf, Overrides, Moment),
}
