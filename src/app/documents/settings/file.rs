//! The settings as a versioned TOML file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::picture::ColourMode;
use crate::picture::theme::Theme;
use crate::plugins::Editor;

const VERSION: i64 = 1;
pub(crate) const LONGEST_RESTART_SECONDS: f32 = 86_400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Restart {
    #[default]
    Never,
    WhenDead,
    WhenSettled,
}

/// The file's contents. A missing key takes its default, so adding one needs no new version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Saved {
    version: i64,
    pub theme: Theme,
    pub colours: ColourMode,
    pub shows_grid: bool,
    pub shows_minimap: bool,
    pub shows_legend: bool,
    pub shows_landmarks: bool,
    pub explains: bool,
    /// Until the player says, the system does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub less_motion: Option<bool>,
    pub has_seen_opening: bool,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub followed_hints: BTreeSet<String>,
    pub brush: u32,
    pub fill_percent: u8,
    pub restart: Restart,
    pub restart_seconds: f32,
    pub recent_files: Vec<PathBuf>,
    /// Those that are in the library.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pattern_folders: Vec<PathBuf>,
    /// Of the page that links from the desktop game lead to.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub web_address: String,
    /// Each is the options that open a place, and perhaps a name and a picture.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bookmarks: Vec<BTreeMap<String, String>>,
}

impl Default for Saved {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: Theme::default(),
            colours: ColourMode::default(),
            shows_grid: true,
            shows_minimap: true,
            shows_legend: true,
            shows_landmarks: true,
            explains: false,
            less_motion: None,
            has_seen_opening: false,
            followed_hints: BTreeSet::new(),
            brush: 1,
            fill_percent: 50,
            restart: Restart::Never,
            restart_seconds: 5.0,
            recent_files: Vec::new(),
            pattern_folders: Vec::new(),
            web_address: String::new(),
            bookmarks: Vec::new(),
        }
    }
}

/// None for a file from a later version.
pub(super) fn parse(text: &str) -> Result<Option<Saved>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| anyhow::anyhow!("{}", error.message()))?;
    if table.get("version").and_then(toml::Value::as_integer).is_some_and(|version| version > VERSION) {
        return Ok(None);
    }
    let mut saved: Saved = table.try_into().map_err(|error: toml::de::Error| anyhow::anyhow!("{}", error.message()))?;
    (saved.brush, saved.fill_percent) = (saved.brush.clamp(1, Editor::LARGEST_BRUSH), saved.fill_percent.min(100));
    saved.restart_seconds =
        if saved.restart_seconds >= 0.0 { saved.restart_seconds.min(LONGEST_RESTART_SECONDS) } else { 0.0 };
    Ok(Some(saved))
}
