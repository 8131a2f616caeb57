//! Settings, kept in a versioned TOML file in the platform's config folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::game::Game;
use crate::format::write_atomically;
use crate::picture::colouring::ColourMode;
use crate::picture::theme::Theme;

const VERSION: i64 = 1;
const MOST_RECENT_FILES: usize = 10;
const SAVE_EVERY: Duration = Duration::from_secs(1);
pub(super) const LARGEST_BRUSH: u32 = 64;
pub(super) const LONGEST_RESTART_SECONDS: f32 = 86_400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Restart {
    #[default]
    Never,
    WhenDead,
    WhenSettled,
}

/// The file's contents. A missing key takes its default, so adding one needs no new version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Saved {
    version: i64,
    pub theme: Theme,
    pub colours: ColourMode,
    pub shows_grid: bool,
    pub shows_minimap: bool,
    pub brush: u32,
    pub fill_percent: u8,
    pub restart: Restart,
    pub restart_seconds: f32,
    pub recent_files: Vec<PathBuf>,
}

impl Default for Saved {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: Theme::default(),
            colours: ColourMode::default(),
            shows_grid: true,
            shows_minimap: true,
            brush: 1,
            fill_percent: 50,
            restart: Restart::Never,
            restart_seconds: 5.0,
            recent_files: Vec::new(),
        }
    }
}

#[derive(Resource)]
pub(super) struct Settings {
    pub saved: Saved,
    /// What went wrong while loading, until the player has been told.
    pub problem: Option<String>,
    /// None if the file must be left alone.
    path: Option<PathBuf>,
    on_disk: Saved,
    written: Instant,
}

/// Renames a damaged file to a name that is free, and returns that.
pub(super) fn set_aside(path: &Path) -> std::io::Result<PathBuf> {
    let mut names = (1..).map(|number| {
        path.with_added_extension(if number == 1 { "damaged".into() } else { format!("damaged-{number}") })
    });
    let aside = names.find(|name| !name.exists()).expect("the names do not run out");
    std::fs::rename(path, &aside).map(|()| aside)
}

/// None for a file from a later version.
fn parse(bytes: &[u8]) -> Result<Option<Saved>> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| anyhow::anyhow!("{}", error.message()))?;
    if table.get("version").and_then(toml::Value::as_integer).is_some_and(|version| version > VERSION) {
        return Ok(None);
    }
    let mut saved: Saved = table.try_into().map_err(|error: toml::de::Error| anyhow::anyhow!("{}", error.message()))?;
    (saved.brush, saved.fill_percent) = (saved.brush.clamp(1, LARGEST_BRUSH), saved.fill_percent.min(100));
    saved.restart_seconds =
        if saved.restart_seconds >= 0.0 { saved.restart_seconds.min(LONGEST_RESTART_SECONDS) } else { 0.0 };
    Ok(Some(saved))
}

impl Settings {
    /// Never fails: trouble is put in `problem`, and the defaults are used.
    pub fn load(folder: Option<PathBuf>) -> Self {
        let mut settings = Self {
            saved: Saved::default(),
            problem: None,
            path: None,
            on_disk: Saved::default(),
            written: Instant::now(),
        };
        let Some(path) = folder.map(|folder| folder.join("settings.toml")) else { return settings };
        let parsed = if path.exists() {
            std::fs::read(&path).map_err(Into::into).and_then(|bytes| parse(&bytes))
        } else {
            Ok(Some(Saved::default()))
        };
        match parsed.map_err(|cause| (cause, set_aside(&path))) {
            Ok(Some(saved)) => (settings.on_disk, settings.saved, settings.path) = (saved.clone(), saved, Some(path)),
            Ok(None) => {
                settings.problem = Some(format!(
                    "{} is from a newer Lifescope. It is left alone, and changes will not be kept.",
                    path.display()
                ))
            }
            Err((cause, Ok(aside))) => {
                settings.problem = Some(format!(
                    "The settings could not be read ({cause}). They were set aside as {}.",
                    aside.display()
                ));
                settings.path = Some(path);
            }
            Err((cause, Err(_))) => {
                settings.problem =
                    Some(format!("{} could not be read ({cause}). Changes will not be kept.", path.display()))
            }
        }
        settings
    }

    pub fn remember(&mut self, file: &Path) {
        // TOML cannot hold a name that is not Unicode.
        if let Some(file) = std::path::absolute(file).ok().filter(|file| file.to_str().is_some()) {
            let recent = &mut self.saved.recent_files;
            recent.retain(|other| *other != file);
            recent.insert(0, file);
            recent.truncate(MOST_RECENT_FILES);
        }
    }

    /// The writing that is due, if any, to be done on any thread.
    fn take_save(&mut self) -> Option<impl FnOnce() -> Result<()> + use<>> {
        let (path, saved) = (self.path.clone().filter(|_| self.saved != self.on_disk)?, self.saved.clone());
        (self.on_disk, self.written) = (saved.clone(), Instant::now());
        Some(move || {
            path.parent().map_or(Ok(()), std::fs::create_dir_all).context("cannot save the settings")?;
            write_atomically(&path, |file| anyhow::Ok(file.write_all(toml::to_string(&saved)?.as_bytes())?))
                .context("cannot save the settings")
        })
    }

    pub fn save_if_changed(&mut self) -> Result<()> {
        self.take_save().map_or(Ok(()), |save| save())
    }
}

pub(super) fn keep_up(mut game: Game) {
    if game.settings.written.elapsed() >= SAVE_EVERY {
        if let Some(save) = game.settings.take_save() {
            game.spawn_writer(save);
        }
    } else if game.settings.saved != game.settings.on_disk {
        game.agenda.frame_within(SAVE_EVERY);
    }
}
