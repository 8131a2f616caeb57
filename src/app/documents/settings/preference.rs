//! One change to the settings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::Message;

use super::file::{Restart, Saved, parse};
use crate::app::documents::bookmarks::are_of_one_place;
use crate::app::documents::shared_file::Contents;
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
    Explains(bool),
    LessMotion(bool),
    HasSeenOpening,
    HasFollowedHint(&'static str),
    Brush(u32),
    FillPercent(u8),
    Restart(Restart),
    RestartSeconds(f32),
    /// Puts a file first among the recent ones.
    Recent(PathBuf),
    /// Adds a folder to the library, or takes it out.
    PatternFolder(PathBuf, bool),
    /// Adds or renames a bookmark, or takes it away.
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
            Self::Explains(explains) => saved.explains = explains,
            Self::LessMotion(less) => saved.less_motion = Some(less),
            Self::HasSeenOpening => saved.has_seen_opening = true,
            Self::HasFollowedHint(name) => _ = saved.followed_hints.insert(name.into()),
            Self::Brush(brush) => saved.brush = brush,
            Self::FillPercent(percent) => saved.fill_percent = percent,
            Self::Restart(when) => saved.restart = when,
            Self::RestartSeconds(seconds) => saved.restart_seconds = seconds,
            Self::Bookmark(ref options, is_kept) => {
                let known = saved.bookmarks.iter().position(|other| are_of_one_place(other, options));
                let end = saved.bookmarks.len();
                saved.bookmarks.splice(known.map_or(end..end, |at| at..at + 1), is_kept.then(|| options.clone()));
            }
            Self::PatternFolder(ref path, is_kept) => {
                saved.pattern_folders.retain(|other| other != path);
                saved.pattern_folders.extend((is_kept && path.to_str().is_some()).then(|| path.clone()));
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

impl Contents for Saved {
    type Change = Preference;

    const NAME: &str = "the settings";

    fn parse(text: &str) -> Result<Option<Self>> {
        parse(text)
    }

    fn text(&self) -> Result<String> {
        Ok(toml::to_string(self)?)
    }

    fn apply(&mut self, change: &Preference) {
        change.apply(self);
    }
}
