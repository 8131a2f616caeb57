//! Opening and saving patterns and pictures, all off the frame.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use bevy::prelude::{FileDragAndDrop, MessageReader};

use super::game::Game;
use super::simulation::Speed;
use super::ui::Dialog;
use crate::engine::{Pattern, Universe};
use crate::format::Format;
use crate::picture::colouring::Colourist;
use crate::picture::export::natural_frames;
use crate::picture::shot::Shot;
use crate::session::Job;

/// Nobody dismisses a dialog this fast, so there was none to show.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    #[default]
    Open,
    Save,
    Picture,
    Gif,
}

impl Purpose {
    pub fn verb(self) -> &'static str {
        if self == Self::Open { "Open" } else { "Save" }
    }

    /// The first is added to a name that has none of them.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["rle", "cells", "mc", "lif", "life", "gz", "txt"],
            Self::Save => &["rle", "cells", "mc", "gz"],
            Self::Picture => &["png"],
            Self::Gif => &["gif"],
        }
    }

    pub fn completed(self, path: PathBuf) -> PathBuf {
        let has_extension =
            path.extension().is_some_and(|own| self.extensions().iter().any(|known| own.eq_ignore_ascii_case(known)));
        if has_extension || self == Self::Open { path } else { path.with_added_extension(self.extensions()[0]) }
    }
}

pub(super) fn read_drops(mut game: Game, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            game.use_file(Purpose::Open, path_buf.clone());
        }
    }
}

impl Game<'_> {
    pub fn choose_file(&mut self, purpose: Purpose) {
        let recent = self.settings.saved.recent_files.first().and_then(|file| file.parent()).map(PathBuf::from);
        let folder = recent.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let name = format!("pattern.{}", purpose.extensions()[0]);
        let dialog = rfd::AsyncFileDialog::new()
            .set_directory(&folder)
            .add_filter(purpose.extensions().join(", "), purpose.extensions());
        let chosen: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
            Purpose::Open => Box::pin(dialog.add_filter("All files", &["*"]).pick_file()),
            _ => Box::pin(dialog.set_file_name(&name).save_file()),
        };
        let started = Instant::now();
        let wait =
            move |_: &_| Ok((bevy::tasks::block_on(chosen).map(|file| file.path().to_owned()), started.elapsed()));
        self.spawn(Job::Unannounced, wait, move |game, (path, took)| {
            match path.map(|path| (purpose.completed(path.clone()), path)) {
                Some((completed, path)) if completed == path || !completed.exists() => {
                    game.use_file(purpose, completed)
                }
                // The system's dialog did not ask about replacing this name.
                Some((completed, _)) => game.ask_for_path(purpose, completed),
                None if took < NO_DIALOG_WITHIN => {
                    game.ask_for_path(purpose, folder.join(if purpose == Purpose::Open { "" } else { &name }))
                }
                None => {}
            }
        });
    }

    fn ask_for_path(&mut self, purpose: Purpose, path: PathBuf) {
        self.panels.path_prompt = (purpose, path.display().to_string());
        self.open_dialog(Dialog::Path);
    }

    pub fn start_from_file(&mut self, mut pattern: Pattern, path: &Path, plays: bool) {
        pattern.description.name.get_or_insert_with(|| path.file_name().unwrap_or_default().to_string_lossy().into());
        self.settings.remember(path);
        self.start(pattern, plays);
    }

    pub fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        let (target, failure) = (path.clone(), format!("cannot {} {}", purpose.verb().to_lowercase(), path.display()));
        let saved = move |game: &mut Game<'_>, ()| game.tell(format!("Saved {}", target.display()));
        let (settings, camera, file) = (&self.settings.saved, &self.camera, path.clone());
        let grid_strength = if settings.shows_grid { camera.view.grid_strength(camera.pixels_per_point) } else { 0.0 };
        let shot = Shot { view: camera.view, theme: settings.theme, mode: settings.colours, grid_strength };
        match purpose {
            Purpose::Open => {
                let config = self.simulation.config.clone();
                self.spawn(
                    Job::Opening,
                    move |control| Pattern::open(&file, &config, control).context(failure),
                    move |game, pattern| game.start_from_file(pattern, &path, false),
                );
            }
            Purpose::Save => {
                if let Err(error) = Format::of_path(&path) {
                    return self.warn(format!("{failure}: {error}"));
                }
                self.save_drawing_now();
                let changes = self.autosave.changes();
                self.with_snapshot(
                    Job::Saving,
                    |history| Ok(history.pattern()),
                    move |pattern, config, control| pattern.save(&file, config, control).context(failure),
                    move |game, ()| {
                        game.settings.remember(&path);
                        game.drop_autosave(changes);
                        saved(game, ());
                    },
                );
            }
            Purpose::Picture => {
                self.with_snapshot(
                    Job::Saving,
                    move |history| Ok(shot.pixels(&mut history.universe, &mut Colourist::default())),
                    move |pixels, _, _| shot.save_png(&pixels, &file).context(failure),
                    saved,
                );
            }
            Purpose::Gif => {
                // A GIF runs at twenty frames a second.
                let wanted_step = match self.simulation.speed() {
                    Speed::Rate(rate) if rate > 60.0 => (rate / 40.0).ceil() as u128 * 2,
                    _ => 1,
                };
                let record = move |pattern: Pattern, config: &_, control: &_| {
                    let mut universe = Universe::new(&pattern, config, control)?;
                    let (frames, is_period) = natural_frames(&universe, control)?;
                    shot.save_gif(&mut universe, frames, if is_period { 1 } else { wanted_step }, &file, control)
                        .context(failure)
                };
                self.with_snapshot(Job::Saving, |history| Ok(history.pattern()), record, saved);
            }
        }
    }
}
