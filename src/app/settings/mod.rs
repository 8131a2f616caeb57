//! The player's settings, and the plugins that they are passed on to.

mod file;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bevy::prelude::*;

pub(super) use self::file::{LONGEST_RESTART_SECONDS, Restart, Saved};
use super::actions::Action;
use super::frame::Frame;
use super::jobs::Jobs;
use super::notices::Notice;
use super::platform::storage::SETTINGS_DELAY;
use crate::engine::Rule;
use crate::format::place::Place;
use crate::picture::light::Rgb;
use crate::picture::theme::{Look, Theme};
use crate::picture::{ColourMode, states};
use crate::plugins::{EditorCommand, FrameWanted};
use crate::stderr;

const MOST_RECENT_FILES: usize = 10;

pub(super) fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        let mut settings = Settings::default();
        if let Some(path) = folder.as_ref().map(|folder| folder.join("settings.toml")) {
            let loaded = file::load(&path);
            app.world_mut().write_message_batch(loaded.problem.map(Notice::warn));
            (settings.saved, settings.sent_to_disk) = (loaded.saved.clone(), loaded.saved);
            settings.path = loaded.may_write.then_some(path);
        }
        app.world_mut().write_message(EditorCommand::SetBrush(settings.brush));
        app.insert_resource(settings)
            .add_message::<Preference>()
            .add_systems(Update, (change, keep_on_disk).chain().in_set(Frame::Settings));
    }
}

/// Changes one setting.
#[derive(Message, Clone)]
pub(super) enum Preference {
    Theme(Theme),
    Colours(ColourMode),
    Brush(u32),
    FillPercent(u8),
    Restart(Restart, f32),
    /// Puts a file first among the recent ones.
    Recent(PathBuf),
    /// Adds a bookmark, or takes it away.
    Bookmark(Box<Place>, bool),
}

#[derive(Resource, Default, Deref)]
pub(super) struct Settings {
    #[deref]
    saved: Saved,
    /// None if the file must be left alone.
    path: Option<PathBuf>,
    sent_to_disk: Saved,
    next_write: Duration,
    /// Writes are numbered, so that an older one never lands last.
    writes_begun: u64,
    last_written: Arc<Mutex<u64>>,
}

impl Settings {
    pub fn look(&self) -> Look {
        Look { theme: self.theme, colours: self.colours, shows_grid: self.shows_grid }
    }

    /// None if the theme colours this rule.
    pub fn state_colours(&self, rule: Rule) -> Option<Vec<Rgb>> {
        states::colours_of(rule, self.theme, self.look().palette().background)
    }

    /// The writing of the present settings, to be done on any thread.
    fn writing(&mut self) -> impl FnOnce() -> anyhow::Result<()> + use<> {
        (self.sent_to_disk, self.writes_begun) = (self.saved.clone(), self.writes_begun + 1);
        let (saved, path, number, last) =
            (self.saved.clone(), self.path.clone(), self.writes_begun, self.last_written.clone());
        move || {
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            path.filter(|_| *last < number).map_or(Ok(()), |path| file::write(&saved, &path))?;
            *last = number.max(*last);
            Ok(())
        }
    }
}

/// However the program ends: the system can close it without asking our systems.
impl Drop for Settings {
    fn drop(&mut self) {
        let last = *self.last_written.lock().unwrap_or_else(PoisonError::into_inner);
        if (self.saved != self.sent_to_disk || last < self.writes_begun)
            && let Err(error) = self.writing()()
        {
            stderr::say(error);
        }
    }
}

fn next<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|&own| own == current).map_or(0, |index| (index + 1) % all.len())]
}

fn change(
    mut settings: ResMut<Settings>,
    mut actions: MessageReader<Action>,
    mut preferences: MessageReader<Preference>,
    mut editor: MessageWriter<EditorCommand>,
) {
    let saved = &mut settings.saved;
    for action in actions.read() {
        match action {
            Action::NextColours => saved.colours = next(&ColourMode::ALL, saved.colours),
            Action::NextTheme => saved.theme = next(&Theme::ALL, saved.theme),
            Action::Grid => saved.shows_grid ^= true,
            Action::Minimap => saved.shows_minimap ^= true,
            Action::Landmarks => saved.shows_landmarks ^= true,
            Action::Legend => saved.shows_legend ^= true,
            _ => {}
        }
    }
    for preference in preferences.read() {
        match *preference {
            Preference::Theme(theme) => saved.theme = theme,
            Preference::Colours(colours) => saved.colours = colours,
            Preference::Brush(brush) => {
                saved.brush = brush;
                editor.write(EditorCommand::SetBrush(brush));
            }
            Preference::FillPercent(percent) => saved.fill_percent = percent,
            Preference::Restart(when, seconds) => (saved.restart, saved.restart_seconds) = (when, seconds),
            Preference::Bookmark(ref place, is_kept) => {
                saved.bookmarks.retain(|other| !Place::from_options(other).is_ok_and(|other| other == **place));
                let options = place.options().into_iter().map(|(name, value)| (name.into(), value));
                saved.bookmarks.extend(is_kept.then(|| options.collect()));
            }
            Preference::Recent(ref path) => {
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

struct SettingsWritten;

fn keep_on_disk(
    mut settings: ResMut<Settings>,
    time: Res<Time<Real>>,
    mut jobs: Jobs<SettingsWritten>,
    mut notices: MessageWriter<Notice>,
    mut frames: MessageWriter<FrameWanted>,
) {
    notices.write_batch(
        jobs.finished().into_iter().filter_map(|result| Some(Notice::warn(format!("{:#}", result.err()?)))),
    );
    if settings.saved == settings.sent_to_disk {
    } else if time.elapsed() >= settings.next_write {
        settings.next_write = time.elapsed() + SETTINGS_DELAY;
        let write = settings.writing();
        jobs.start(None, move |_| write().map(|()| SettingsWritten));
    } else {
        frames.write(FrameWanted(SETTINGS_DELAY));
    }
}
