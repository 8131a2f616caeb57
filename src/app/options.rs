//! What the window is opened with.

use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::Resource;

use crate::engine::{Config, Overrides};
use crate::format::ReadOptions;
use crate::history::{Moment, Place};
use crate::places::link::Link;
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
    /// Whether nothing was said of what to show, which leaves room for the opening.
    pub is_bare: bool,
    /// What a page has noted before it was reloaded.
    pub reload_note: Option<String>,
    /// Where to write statistics on exit.
    pub stats: Option<PathBuf>,
}

impl Options {
    pub fn new(config: Config, reading: ReadOptions) -> Self {
        Self {
            config,
            reading,
            is_paused: false,
            speed: None,
            is_ambient: false,
            is_bare: false,
            reload_note: None,
            stats: None,
        }
    }

    /// These options with what the link says instead, and its place.
    pub fn with_link(self, link: &Link) -> Result<(Self, Place)> {
        let engine = link.engine()?.unwrap_or(self.config.engine);
        let options = Self {
            is_paused: link.flag("paused")?,
            speed: link.value("speed")?,
            is_ambient: link.flag("ambient")?,
            config: self.config.with_engine(engine),
            ..self
        };
        let place = link.open(&options.reading, &options.config)?;
        Ok((options, place))
    }
}

#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub(crate) enum FirstBoard {
    /// With the file that it is from.
    Ready(Place, Option<PathBuf>),
    /// Too large to read before the window is there to show the progress.
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page is never started with a file"))]
    Unread(PathBuf, Overrides, Moment),
}
