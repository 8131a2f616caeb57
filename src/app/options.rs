//! What the window is opened with.

use std::path::PathBuf;

use bevy::prelude::Resource;

use crate::engine::{Board, Config, Pattern, Rect, Rule};
use crate::plugins::Speed;

#[derive(Resource, Clone)]
pub(crate) struct Options {
    pub config: Config,
    pub is_paused: bool,
    /// How far the first board is advanced before it is shown running.
    pub generations: u128,
    /// The cells to show first.
    pub view: Option<Rect>,
    pub speed: Option<Speed>,
    /// No panels; a new soup when the board has settled or is clicked.
    pub is_ambient: bool,
    /// Where to write statistics on exit.
    pub stats: Option<PathBuf>,
}

#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub(crate) enum FirstBoard {
    /// With the file that it is from.
    Ready(Pattern, Option<PathBuf>),
    /// Too large to read before the window is there to show the progress.
    File(PathBuf, Option<Rule>, Option<Board>),
}
