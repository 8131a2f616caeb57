//! Keeps the collection on disk, and exports and imports it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::bookmarks::BookmarkCommand;
use super::files::{FileCommand, Purpose, SaveBytes, is_collection};
use super::settings::Settings;
use super::shared_file::{Contents, Found, SharedFile};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::platform::system;
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::app::shell::panels::{Dialog, DialogCommand};
use crate::collection::{Change, Collection};
use crate::jobs::import::ReadCollection;
use crate::plugins::FrameWanted;
use crate::stderr;
use crate::words::counted;

/// A running soup changes the counts all the time.
const BETWEEN_WRITES: Duration = Duration::from_secs(3);

pub(crate) fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        let mut collected = Collected::default();
        if let Some(folder) = &folder {
            let file = Arc::new(SharedFile::new(folder.join("collection.json")));
            let Found { contents, notice } = file.read_or_default();
            app.world_mut().write_message_batch(notice.map(Notice::warn));
            if let Some(contents) = contents {
                let own = file.clone();
                system::before_leaving(move || _ = own.write());
                (collected.collection, collected.file) = (contents, Some(file));
            }
        }
        app.insert_resource(collected).add_message::<Collect>();
        app.add_to_phase(Phase::Features, (export, import)).add_to_phase(Phase::Keeping, (change, keep_on_disk));
    }
}

impl Contents for Collection {
    type Change = Change;

    const NAME: &str = "the collection";

    fn parse(text: &str) -> Result<Option<Self>> {
        Collection::parse(text)
    }

    fn text(&self) -> Result<String> {
        Ok(serde_json::to_string(self)?)
    }

    fn apply(&mut self, change: &Change) {
        Collection::apply(self, change);
    }
}

#[derive(Message)]
pub(crate) struct Collect(pub Change);

#[derive(Resource, Default, Deref)]
pub(crate) struct Collected {
    #[deref]
    collection: Collection,
    /// Raised by every change.
    pub edition: u64,
    /// None if the file must be left alone.
    file: Option<Arc<SharedFile<Collection>>>,
    /// Whether anything has changed since the last write began.
    is_changed: bool,
    next_write: Duration,
}

/// However the program ends: the system can close it without asking our systems.
impl Drop for Collected {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.file.as_ref().map(|file| file.write()) {
            stderr::say_at_exit(error);
        }
    }
}

fn change(
    mut collected: ResMut<Collected>,
    mut changes: MessageReader<Collect>,
    mut frames: MessageWriter<FrameWanted>,
) {
    for Collect(change) in changes.read() {
        collected.collection.apply(change);
        collected.edition += 1;
        frames.write(FrameWanted::NOW);
        if let Some(file) = &collected.file {
            file.note(change.clone());
            collected.is_changed = true;
        }
    }
}

/// With what other windows have added.
struct Stored(Option<Found<Collection>>);

fn keep_on_disk(
    mut collected: ResMut<Collected>,
    (mut actions, time): (MessageReader<Action>, Res<Time<Real>>),
    mut jobs: Jobs<Stored>,
    (mut notices, mut frames): (MessageWriter<Notice>, MessageWriter<FrameWanted>),
) {
    let is_being_opened = actions.read().filter(|action| **action == Action::Collection).count() > 0;
    let Some(file) = collected.file.clone() else { return };
    for result in jobs.finished() {
        match result {
            Ok(Stored(Some(Found { contents, notice }))) => {
                notices.write_batch(notice.map(Notice::warn));
                match contents {
                    Some(contents) => collected.collection = file.with_unwritten(contents),
                    None => collected.file = None,
                }
                collected.edition += 1;
            }
            Ok(Stored(None)) => {}
            Err(error) => Notice::report_failure(&error, Topic::Collection, &mut notices),
        }
    }
    let is_free = jobs.count() == 0;
    if is_free && collected.is_changed && (is_being_opened || time.elapsed() >= collected.next_write) {
        (collected.is_changed, collected.next_write) = (false, time.elapsed() + BETWEEN_WRITES);
        jobs.start(None, move |_| file.write().map(Stored));
    } else if is_free && is_being_opened {
        jobs.start(None, move |_| file.read().map(Some).map(Stored));
    } else if collected.is_changed {
        frames.write(FrameWanted(BETWEEN_WRITES / 3));
    }
}

fn export(
    mut commands: MessageReader<FileCommand>,
    (collected, settings): (Res<Collected>, Res<Settings>),
    mut saves: MessageWriter<SaveBytes>,
) {
    for command in commands.read() {
        if let FileCommand::Save(Purpose::Collection, path) = command {
            let mut collection = collected.collection.clone();
            collection.bookmarks = settings.bookmarks.clone();
            let bytes = serde_json::to_vec_pretty(&collection).expect("all its keys are strings");
            saves.write(SaveBytes { purpose: Purpose::Collection, path: path.clone(), bytes });
        }
    }
}

struct Imported(Result<Collection>);

fn import(
    mut commands: MessageReader<FileCommand>,
    (collected, options): (Res<Collected>, Res<Options>),
    mut jobs: Jobs<Imported>,
    (mut changes, mut bookmarks): (MessageWriter<Collect>, MessageWriter<BookmarkCommand>),
    (mut notices, mut answers): (MessageWriter<Notice>, MessageWriter<NoticeAnswer>),
    mut dialogs: MessageWriter<DialogCommand>,
) {
    for command in commands.read() {
        let FileCommand::Open { path, .. } = command.clone() else { continue };
        if is_collection(&path) {
            jobs.send("Importing", ReadCollection { path: path.clone() }, &options.config, move |text| {
                let parsed = Collection::parse(&text).and_then(|own| own.context("it is from a newer Lifescope"));
                Imported(parsed.with_context(|| format!("cannot import {}", path.display())))
            });
        }
    }
    for result in jobs.finished() {
        match result.and_then(|imported| imported.0) {
            Ok(mut other) => {
                let (kinds, new) = (other.all_kinds().count(), collected.count_missing_of(&other));
                let (kinds, places) = (counted(kinds, "kind"), counted(other.bookmarks.len(), "bookmark"));
                notices.write(Notice::tell(format!("Imported {kinds}, {new} of them new, and {places}.")));
                answers.write(NoticeAnswer::Solved(Topic::Collection));
                dialogs.write(DialogCommand::Open(Dialog::Collection));
                bookmarks.write(BookmarkCommand::Import(std::mem::take(&mut other.bookmarks)));
                changes.write(Collect(Change::Import(other.into())));
            }
            Err(error) => Notice::report_failure(&error, Topic::Collection, &mut notices),
        }
    }
}
