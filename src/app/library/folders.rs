//! The player's folders of patterns. They are listed, and then read a few files at a time, while the library is open.

use std::path::{Path, PathBuf};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;

use super::row::searched_text;
use crate::app::documents::current_file::FileVersion;
use crate::app::documents::settings::{Preference, Settings};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::platform::{folders, system};
use crate::app::shell::notices::{Notice, Topic};
use crate::app::shell::panels::{Dialog, DialogCommand, Panels};
use crate::engine::Pattern;
use crate::jobs::browse::{Summarise, Summary};
use crate::jobs::open::Open;
use crate::plugins::{EditorCommand, FrameWanted};

/// In one folder, with all the folders in it.
const MOST_FILES: usize = 10_000;
const FILES_AT_A_TIME: usize = 24;
const ENDINGS: [&str; 8] = ["rle", "cells", "mc", "lif", "life", "mcl", "gz", "zip"];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Folders>()
        .add_message::<FolderCommand>()
        .add_to_phase(Phase::Features, (obey, list, summarise, pick_up));
}

#[derive(Message, Clone)]
pub(crate) enum FolderCommand {
    /// Has the player choose one to add.
    Choose,
    Add(PathBuf),
    /// From the library only.
    Remove(PathBuf),
    /// Makes a file the stamp.
    PickUp(PathBuf),
}

pub(super) struct PatternFile {
    pub path: PathBuf,
    version: Option<FileVersion>,
    /// Its path within the player's folder.
    pub title: String,
    /// None until it has been read.
    pub summary: Option<Result<Summary, String>>,
    pub searched_text: String,
}

pub(super) struct Folder {
    pub path: PathBuf,
    /// By their titles.
    pub files: Vec<PatternFile>,
    /// Why it could not be listed, or not all of it.
    pub problem: Option<String>,
    /// Since the library was opened.
    is_listed: bool,
}

impl Folder {
    fn new(path: PathBuf) -> Self {
        Self { path, files: Vec::new(), problem: None, is_listed: false }
    }

    /// Golly calls its folder only "Patterns".
    pub fn title(&self) -> String {
        let golly = folders::of_golly().is_some_and(|own| own == self.path).then_some("Golly".into());
        golly
            .or(self.path.file_name().map(|name| name.to_string_lossy().into()))
            .unwrap_or(self.path.display().to_string())
    }

    /// A file that has not changed is not read again.
    fn update(&mut self, mut listed: Vec<PatternFile>) {
        for old in self.files.drain(..) {
            if let Ok(index) = listed.binary_search_by_key(&order_of(&old), order_of)
                && (&listed[index].path, listed[index].version) == (&old.path, old.version)
            {
                listed[index] = old;
            }
        }
        self.files = listed;
    }
}

fn order_of(file: &PatternFile) -> String {
    file.title.to_lowercase()
}

#[derive(Resource, Default)]
pub(crate) struct Folders {
    pub(super) all: Vec<Folder>,
    /// The files in sight, which are read first.
    pub(super) in_sight: Vec<PathBuf>,
    /// The last that the player has added, for the library to show.
    pub(super) added: Option<PathBuf>,
}

/// None if there is no dialog to choose one in, and `Some(None)` if the player has closed it.
struct Chosen(Option<Option<PathBuf>>);

fn obey(
    (mut own, settings): (ResMut<Folders>, Res<Settings>),
    (mut commands, mut choices): (MessageReader<FolderCommand>, Jobs<Chosen>),
    (mut preferences, mut dialogs): (MessageWriter<Preference>, MessageWriter<DialogCommand>),
    mut frames: MessageWriter<FrameWanted>,
    main_thread: NonSendMarker,
    mut has_loaded: Local<bool>,
) {
    if !std::mem::replace(&mut *has_loaded, true) {
        own.all.extend(settings.pattern_folders.iter().cloned().map(Folder::new));
    }
    let mut added: Vec<PathBuf> = folders::take_picked().into_iter().collect();
    for Chosen(chosen) in choices.finished().into_iter().flatten() {
        match chosen {
            Some(folder) => added.extend(folder),
            None => _ = dialogs.write(DialogCommand::Open(Dialog::Folder)),
        }
        frames.write(FrameWanted::NOW);
    }
    for command in commands.read() {
        match command.clone() {
            FolderCommand::Choose => {
                let chosen = folders::choose(&main_thread);
                choices.wait_for(async { Chosen(chosen.await) });
            }
            FolderCommand::Add(path) => added.push(path),
            FolderCommand::Remove(path) => {
                own.all.retain(|folder| folder.path != path);
                preferences.write(Preference::PatternFolder(path, false));
            }
            FolderCommand::PickUp(_) => {}
        }
    }
    for path in added {
        own.all.retain(|folder| folder.path != path);
        own.all.push(Folder::new(path.clone()));
        if system::KNOWS_PATHS {
            preferences.write(Preference::PatternFolder(path.clone(), true));
        }
        own.added = Some(path);
        dialogs.write(DialogCommand::Open(Dialog::Library));
        frames.write(FrameWanted::NOW);
    }
}

fn is_pattern_file(path: &Path) -> bool {
    path.extension().is_some_and(|own| ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

struct Listing {
    folder: PathBuf,
    files: Vec<PatternFile>,
    problem: Option<String>,
}

fn listing_of(folder: PathBuf) -> Listing {
    let (paths, problem) = folders::files_in(&folder, is_pattern_file, MOST_FILES);
    let file = |path: PathBuf| {
        let title = path.strip_prefix(&folder).unwrap_or(&path).display().to_string();
        let (searched_text, version) = (searched_text(&title, None), FileVersion::on_disk(&path));
        PatternFile { path, version, title, summary: None, searched_text }
    };
    let mut files: Vec<PatternFile> = paths.into_iter().map(file).collect();
    files.sort_by_cached_key(order_of);
    Listing { folder, files, problem }
}

fn list(mut own: ResMut<Folders>, panels: Res<Panels>, mut jobs: Jobs<Listing>) {
    for Listing { folder, files, problem } in jobs.finished().into_iter().flatten() {
        if let Some(folder) = own.all.iter_mut().find(|own| own.path == folder) {
            folder.update(files);
            folder.problem = problem;
        }
    }
    let is_open = panels.is_open(Dialog::Library);
    for folder in &mut own.all {
        if !std::mem::replace(&mut folder.is_listed, is_open) && is_open {
            let path = folder.path.clone();
            jobs.start(None, |_| Ok(listing_of(path)));
        }
    }
}

struct Summaries(Vec<Result<Summary, String>>);

fn summarise(
    (mut own, panels, options): (ResMut<Folders>, Res<Panels>, Res<Options>),
    mut jobs: Jobs<Summaries>,
    mut being_read: Local<Vec<PathBuf>>,
) {
    for result in jobs.finished() {
        let all_failed = |error: anyhow::Error| being_read.iter().map(|_| Err(format!("{error:#}"))).collect();
        let summaries = result.map_or_else(all_failed, |Summaries(each)| each);
        for (path, summary) in being_read.drain(..).zip(summaries) {
            let mut files = own.all.iter_mut().flat_map(|folder| &mut folder.files);
            if let Some(file) = files.find(|file| file.summary.is_none() && file.path == path) {
                file.searched_text = searched_text(&file.title, summary.as_ref().ok());
                file.summary = Some(summary);
            }
        }
    }
    if !being_read.is_empty() || !panels.is_open(Dialog::Library) {
        return;
    }
    let unread = own.all.iter().flat_map(|folder| &folder.files).filter(|file| file.summary.is_none());
    *being_read = unread.clone().map(|file| file.path.clone()).filter(|path| own.in_sight.contains(path)).collect();
    if being_read.is_empty() {
        being_read.extend(unread.take(FILES_AT_A_TIME).map(|file| file.path.clone()));
    }
    if !being_read.is_empty() {
        jobs.send(
            None,
            Summarise { paths: being_read.clone(), reading: options.reading.clone() },
            &options.config,
            Summaries,
        );
    }
}

struct ReadStamp(Pattern);

fn pick_up(
    (mut commands, options): (MessageReader<FolderCommand>, Res<Options>),
    mut jobs: Jobs<ReadStamp>,
    (mut editor, mut notices, mut frames): (
        MessageWriter<EditorCommand>,
        MessageWriter<Notice>,
        MessageWriter<FrameWanted>,
    ),
) {
    for command in commands.read() {
        if let FolderCommand::PickUp(path) = command.clone() {
            let job = Open { path, reading: options.reading.clone() };
            jobs.send("Opening", job, &options.config, |place| ReadStamp(place.recipe.start.into_pattern()));
        }
    }
    for result in jobs.finished() {
        frames.write(FrameWanted::NOW);
        match result {
            Ok(ReadStamp(pattern)) => _ = editor.write(EditorCommand::PickUp(pattern.into())),
            Err(error) => Notice::report_failure(&error, Topic::Board, &mut notices),
        }
    }
}
