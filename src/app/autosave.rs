//! Keeps an unsaved drawing in a file of its own, and offers it back at the next start.
//!
//! An autosave is an ordinary gzipped macrocell file. Each run of the program has its own, so a new
//! drawing never overwrites one that has not been recovered yet.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use bevy::prelude::Resource;

use super::game::Game;
use super::settings::set_aside;
use super::ui::Offer;
use crate::engine::{Config, Control, Engine, Error, Pattern};
use crate::format::FormatError;
use crate::session::{Job, Session, Turn};

const SAVE_EVERY: Duration = Duration::from_secs(1);
/// About 10,000 x 10,000 cells of soup. Saving more after every stroke would be felt.
const MOST_BLOCKS: u128 = 30_000;

#[derive(Resource)]
pub(super) struct Autosave {
    path: Option<PathBuf>,
    /// From earlier runs, oldest first, and not offered yet.
    leftovers: Vec<PathBuf>,
    is_stale: bool,
    changes: u64,
    has_warned_of_size: bool,
    last_taken: Instant,
}

enum Snapshot {
    NothingDrawn,
    TooLarge,
    Taken(Box<Pattern>),
}

impl Autosave {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let files = folder.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let is_autosave = |path: &PathBuf| {
            path.file_name()
                .and_then(|name| name.to_str())
                .is_some_and(|name| name.starts_with("autosave-") && name.ends_with(".mc.gz"))
        };
        let mut leftovers: Vec<_> = files.filter(is_autosave).collect();
        leftovers.sort();
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
        let path = folder.map(|folder| folder.join(format!("autosave-{now}-{}.mc.gz", std::process::id())));
        Self { path, leftovers, is_stale: false, changes: 0, has_warned_of_size: false, last_taken: Instant::now() }
    }

    pub fn note_change(&mut self) {
        (self.is_stale, self.changes) = (true, self.changes + 1);
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// A task that takes the snapshot, and the function that writes it, if one is due.
    fn take_due(
        &mut self,
        config: &Config,
    ) -> Option<(impl FnOnce(&mut Session) -> Snapshot + use<>, impl FnOnce(&Pattern) -> Result<()> + use<>)> {
        let (path, config) = (self.path.clone().filter(|_| self.is_stale)?, config.clone());
        (self.is_stale, self.last_taken) = (false, Instant::now());
        let snapshot = move |session: &mut Session| match &session.history {
            history if !history.is_edited() => Snapshot::NothingDrawn,
            history if history.universe.engine() == Engine::Tiles && !history.is_small(MOST_BLOCKS) => {
                Snapshot::TooLarge
            }
            history => Snapshot::Taken(Box::new(history.pattern())),
        };
        let write = move |pattern: &Pattern| {
            path.parent().map_or(Ok(()), std::fs::create_dir_all).context("cannot autosave")?;
            pattern.save(&path, &config, &Control::new()).context("cannot autosave")
        };
        Some((snapshot, write))
    }
}

pub(super) fn keep_up(mut game: Game) {
    let is_offering = game.panels.offers.iter().any(|offer| matches!(offer, Offer::Recover(_)));
    if !is_offering && !game.simulation.is_ambient {
        let newest = game.autosave.leftovers.pop();
        game.panels.offers.extend(newest.map(Offer::Recover));
    }
    if game.autosave.is_stale && game.autosave.last_taken.elapsed() >= SAVE_EVERY && game.jobs.is_writer_idle() {
        game.save_drawing_now();
    } else if game.autosave.is_stale {
        game.agenda.frame_within(SAVE_EVERY / 4);
    }
}

impl Game<'_> {
    /// Called before the board moves on, so that the drawing is kept and not what it turns into.
    pub fn save_drawing_now(&mut self) {
        let Some((snapshot, write)) = self.autosave.take_due(&self.simulation.config) else { return };
        let writer = self.writer();
        let take = move |session: &mut Session, _: &Control| {
            Ok(match snapshot(session) {
                Snapshot::Taken(pattern) => {
                    writer(Box::new(move || write(&pattern)));
                    false
                }
                other => matches!(other, Snapshot::TooLarge),
            })
        };
        self.ask(Job::Editing, Turn::OnArrival, take, |game, is_too_large| {
            if is_too_large && !std::mem::replace(&mut game.autosave.has_warned_of_size, true) {
                game.tell("This board is too large to autosave. Use Save to keep your edits.");
            }
        });
    }

    /// Returns when the drawing, and whatever else was being written, is on the disk.
    pub fn save_drawing_and_wait(&mut self) -> Result<()> {
        self.save_drawing_now();
        let (writer, (done, finished)) = (self.writer(), std::sync::mpsc::channel());
        self.simulation
            .session
            .submit(Job::Editing, Turn::Redirect, move |_, _| writer(Box::new(move || Ok(done.send(())?))));
        finished.recv_timeout(Duration::from_secs(30)).context("the autosave did not finish")
    }

    /// The drawing is safe in a file of the player's own, unless it has had more `changes` since.
    pub fn drop_autosave(&mut self, changes: u64) {
        if let Some(path) = self.autosave.path.clone().filter(|_| self.autosave.changes == changes) {
            self.spawn_writer(move || if path.exists() { Ok(std::fs::remove_file(path)?) } else { Ok(()) });
        }
    }

    pub fn recover(&mut self, path: PathBuf) {
        let (config, from) = (self.simulation.config.clone(), path.clone());
        let open = move |control: &Control| match Pattern::open(&from, &config, control) {
            Err(error @ FormatError::Engine(Error::Cancelled | Error::Memory { .. })) => Err(error.into()),
            Err(cause) => {
                anyhow::bail!("The autosave is damaged ({cause}). It was set aside as {}.", set_aside(&from)?.display())
            }
            Ok(pattern) => Ok(pattern),
        };
        self.spawn(Job::Recovering, open, |game, pattern| {
            game.start(pattern, false);
            // It is still unsaved: its file is now this run's autosave.
            let own = game.autosave.path.replace(path);
            game.autosave.leftovers.extend(own.filter(|own| own.exists()));
        });
    }

    pub fn discard_autosave(&mut self, path: PathBuf) {
        self.spawn_writer(move || {
            std::fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))
        });
    }
}
