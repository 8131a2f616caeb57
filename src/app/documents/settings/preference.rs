//! One change to the settings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::Message;

use super::file::{Restart, Saved};

use crate::picture::ColourMode;
use crate::picture::theme::Theme;

const MOST_RECENT_FILES: usize = 10;

/// Each touches one key, or one item of a list, so that it leaves what other windows have stored.
#[derive(Message, Clone, Debug)]
pub(crate) enum Preference {
    Theme(Theme),
    Colours(ColourMode),
    ShowsGrid(bool),
    ShowsMinimap(bool),
    ShowsLandmarks(bool),
    ShowsLegend(bool),
    Brush(u32),
    FillPercent(u8),
    Restart(Restart),
    RestartSeconds(f32),
    /// Puts a file first among the recent ones.
    Recent(PathBuf),
    /// Adds the options of a bookmark, or takes them away.
    Bookmark(BTreeMap<String, String>, bool),
}

impl Preference {
    pub(super) fn apply(&self, saved: &mut Saved) {
        match *self {
            Self::Theme(theme) => saved.theme = theme,
            Self::Colours(colours) => saved.colours = colours,
            Self::ShowsGrid(shows) => saved.shows_grid = shows,
            Self::ShowsMinimap(shows) => saved.shows_minimap = shows,
            Self::ShowsLandmarks(shows) => saved.shows_landmarks = shows,
            Self::ShowsLegend(shows) => saved.shows_legend = shows,
            Self::Brush(brush) => saved.brush = brush,
            Self::FillPercent(percent) => saved.fill_percent = percent,
            Self::Restart(when) => saved.restart = when,
            Self::RestartSeconds(seconds) => saved.restart_seconds = seconds,
            Self::Bookmark(ref options, is_kept) => {
                saved.bookmarks.retain(|other| other != options);
                if is_kept {
                    saved.bookmarks.push(options.clone());
                }
            }
            Self::Recent(ref path) => {
                // TOML cannot hold a name that is not Unicode.
                if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
                    saved.recent_files.retain(|other| *other != path);
                    saved.recent_files.insert(0, path);
                    saved.recent_files.truncate(MOST_RECENT_FILES);
                }
            }
        }
    }
}
