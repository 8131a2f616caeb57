//! The player's settings, and the plugins that they are passed on to.

mod file;
mod preference;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

pub(crate) use self::file::{LONGEST_RESTART_SECONDS, Restart, Saved};
pub(crate) use self::preference::Preference;
use super::shared_file::{Found, SharedFile};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::platform::storage::SETTINGS_DELAY;
use crate::app::platform::system;
use crate::app::shell::notices::Notice;
use crate::engine::Rule;
use crate::picture::light::Rgb;
use crate::picture::theme::{Look, Theme};
use crate::picture::{ColourMode, states};
use crate::plugins::{CameraCommand, EditorCommand, FrameWanted};
use crate::stderr;

pub(crate) fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        let mut settings = Settings::default();
        if let Some(path) = folder.as_ref().map(|folder| folder.join("settings.toml")) {
            let file = SharedFile::new(path);
            let Found { contents, notice } = file.read_or_default();
            app.world_mut().write_message_batch(notice.map(Notice::warn));
            if let Some(contents) = contents {
                (settings.saved, settings.writer) = (contents, Some(file.into()));
            }
        }
        app.world_mut().write_message(EditorCommand::SetBrush(settings.brush));
        app.insert_resource(settings)
            .add_message::<Preference>()
            .add_to_phase(Phase::Commands, (change, tell_camera, keep_on_disk));
    }
}

#[derive(Resource, Default, Deref)]
pub(crate) struct Settings {
    #[deref]
    saved: Saved,
    /// None if the file must be left alone.
    writer: Option<Arc<SharedFile<Saved>>>,
    /// Whether anything has changed since the last write began.
    is_changed: bool,
    next_write: Duration,
}

impl Settings {
    pub fn look(&self) -> Look {
        Look { theme: self.theme, colours: self.colours, shows_grid: self.shows_grid }
    }

    pub fn wants_less_motion(&self) -> bool {
        self.less_motion.unwrap_or_else(system::wants_less_motion)
    }

    /// None if the theme colours this rule.
    pub fn state_colours(&self, rule: Rule) -> Option<Vec<Rgb>> {
        states::colours_of(rule, self.theme, self.look().palette().background)
    }

    fn change(&mut self, preference: Preference) {
        preference.apply(&mut self.saved);
        if let Some(writer) = &self.writer {
            writer.note(preference);
            self.is_changed = true;
        }
    }
}

/// However the program ends: the system can close it without asking our systems.
impl Drop for Settings {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.writer.as_ref().map(|writer| writer.write()) {
            stderr::say_at_exit(error);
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
    for action in actions.read() {
        let preference = match action {
            Action::NextColours => Preference::Colours(next(&ColourMode::ALL, settings.colours)),
            Action::NextTheme => Preference::Theme(next(&Theme::ALL, settings.theme)),
            Action::Grid => Preference::ShowsGrid(!settings.shows_grid),
            Action::Minimap => Preference::ShowsMinimap(!settings.shows_minimap),
            Action::Landmarks => Preference::ShowsLandmarks(!settings.shows_landmarks),
            Action::Legend => Preference::ShowsLegend(!settings.shows_legend),
            Action::Explain => Preference::Explains(!settings.explains),
            Action::LessMotion => Preference::LessMotion(!settings.wants_less_motion()),
            _ => continue,
        };
        settings.change(preference);
    }
    for preference in preferences.read() {
        if let Preference::Brush(brush) = *preference {
            editor.write(EditorCommand::SetBrush(brush));
        }
        settings.change(preference.clone());
    }
}

fn tell_camera(settings: Res<Settings>, mut camera: MessageWriter<CameraCommand>, mut cuts: Local<bool>) {
    if std::mem::replace(&mut *cuts, settings.wants_less_motion()) != *cuts {
        camera.write(CameraCommand::Cut(*cuts));
    }
}

/// With what the player should be told.
struct SettingsWritten(Option<String>);

fn keep_on_disk(
    mut settings: ResMut<Settings>,
    time: Res<Time<Real>>,
    mut jobs: Jobs<SettingsWritten>,
    mut notices: MessageWriter<Notice>,
    mut frames: MessageWriter<FrameWanted>,
) {
    for result in jobs.finished() {
        let notice = result.map_or_else(|error| Some(format!("{error:#}")), |written| written.0);
        if let Some(text) = notice {
            notices.write(Notice::warn(text));
        }
    }
    let Some(writer) = settings.writer.clone().filter(|_| settings.is_changed) else { return };
    if time.elapsed() >= settings.next_write {
        (settings.is_changed, settings.next_write) = (false, time.elapsed() + SETTINGS_DELAY);
        jobs.start(None, move |_| writer.write().map(|found| SettingsWritten(found.and_then(|found| found.notice))));
    } else {
        frames.write(FrameWanted(SETTINGS_DELAY));
    }
}
