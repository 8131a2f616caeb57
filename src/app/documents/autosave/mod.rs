//! Keeps each unsaved drawing in a file of its own, until it is saved or discarded.
//!
//! The session sends a draft for every revision, from which the drawing can be made again wherever
//! the board has gone since. So nothing here depends on when it runs.

mod folder;
mod stored;
mod writer;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use self::folder::Folder;
pub(crate) use self::folder::{Autosave, window_of};
pub(crate) use self::stored::{Preview, preview, read_or_set_aside};
use self::writer::{AutosaveWriter, FileChange, Report};
use super::files::FileNews;
use super::tabs::TabClosed;
use crate::app::documents::open_board::{BoardOpened, OpenBoard, Origin};
use crate::app::frame::{AddToPhase, Lifecycle, Phase};
use crate::app::jobs::Jobs;
use crate::app::platform::{storage, system};
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::engine::{Config, Rect};
use crate::history::{BoardId, Moment, Place, Recipe, Revision, TabId};
use crate::plugins::board::Revised;
use crate::plugins::{BoardCamera, FrameWanted, LifeBoard};
use crate::stderr;

const SAVE_EVERY: Duration = Duration::from_secs(1);

pub(crate) fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        let config = app.world().resource::<LifeBoard>().config().clone();
        let autosaves = Autosaves::new(Folder::new(folder.clone()), config);
        let writer = autosaves.writer.clone();
        system::before_leaving(move || _ = writer.carry_out());
        app.insert_resource(autosaves)
            .add_message::<AutosaveCommand>()
            .add_systems(OnEnter(Lifecycle::Quitting), try_again)
            .add_to_phase(Phase::Features, (obey, follow_revisions, follow_files, write));
    }
}

#[derive(Message, Clone)]
pub(crate) enum AutosaveCommand {
    Restore(PathBuf),
    Discard(PathBuf),
    UndoDiscard(PathBuf),
    /// Stops offering the leftovers, and keeps them.
    NotNow,
    /// Looks at the folder again.
    Refresh,
    /// A bookmark is gone, which may have been all that held the board of a tab.
    KeepBoardOfBookmark,
}

/// A revision that needs no autosave, since the player has it elsewhere.
struct KeptElsewhere {
    revision: Revision,
    /// None for a link or a bookmark.
    file: Option<PathBuf>,
    /// To autosave after all, if that copy is lost.
    place: Option<Place>,
}

#[derive(Resource)]
pub(crate) struct Autosaves {
    writer: Arc<AutosaveWriter>,
    /// What the names of this window's files begin with.
    run: String,
    /// Of each board that has been drawn on.
    latest: BTreeMap<BoardId, Revision>,
    /// What was last saved of each board.
    saved: BTreeMap<BoardId, KeptElsewhere>,
    /// The latest of each tab.
    in_tabs: BTreeMap<TabId, (Revision, Option<Place>)>,
    /// Where the camera was at each board's last edit.
    views: BTreeMap<BoardId, Rect>,
    /// The boards that have been restored, until their first drafts come.
    restored: BTreeSet<BoardId>,
    practice: Option<BoardId>,
    listed: Vec<Autosave>,
    is_offering: bool,
    wants_listing: bool,
    /// When the job that is under way began.
    writing_since: Option<Duration>,
    next_write: Duration,
    failure: Option<String>,
}

impl Autosaves {
    fn new(folder: Folder, config: Config) -> Self {
        Self {
            practice: None,
            run: folder.run().into(),
            writer: Arc::new(AutosaveWriter::new(folder, config, storage::LARGEST_FILE)),
            latest: BTreeMap::new(),
            saved: BTreeMap::new(),
            in_tabs: BTreeMap::new(),
            views: BTreeMap::new(),
            restored: BTreeSet::new(),
            listed: Vec::new(),
            is_offering: true,
            wants_listing: true,
            writing_since: None,
            next_write: Duration::ZERO,
            failure: None,
        }
    }

    /// Those of this window and of closed ones, newest first. One that is discarded keeps its place.
    pub fn listed(&self) -> &[Autosave] {
        &self.listed
    }

    /// The drawings from closed windows that the player has not been asked about yet.
    pub fn offered(&self) -> impl Iterator<Item = &Autosave> {
        self.listed.iter().filter(|autosave| self.is_offering && autosave.board.is_none())
    }

    /// The name that a board's file has or would have, without the ending.
    pub fn name_for(&self, board: BoardId) -> String {
        format!("{}-{}", self.run, board.0)
    }

    pub fn is_failing(&self) -> bool {
        self.failure.is_some() || storage::has_failed_writes()
    }

    /// Whether the board has a file, and no later write has failed.
    pub fn has_drawing(&self, board: BoardId) -> bool {
        !self.is_failing() && self.listed.iter().any(|own| own.board == Some(board) && !own.is_discarded)
    }

    /// Whether [`Self::listed`] is up to date.
    pub fn have_been_listed(&self) -> bool {
        !self.wants_listing && self.writing_since.is_none()
    }

    pub fn are_on_disk(&self) -> bool {
        self.writing_since.is_none() && self.writer.is_done()
    }

    fn note_in_file(&mut self, revision: Revision, file: Option<PathBuf>) {
        let in_tab = self.in_tabs.get(&revision.board.tab()).filter(|(own, _)| *own == revision);
        let place = in_tab.and_then(|(_, place)| place.clone());
        self.saved.insert(revision.board, KeptElsewhere { revision, file, place });
        if self.latest.get(&revision.board) == Some(&revision) {
            self.writer.keep(revision.board, None);
        }
    }

    /// For the drawings whose other copy is lost.
    fn autosave_after_all(&mut self, is_lost: impl Fn(&KeptElsewhere) -> bool) {
        for (board, KeptElsewhere { revision, place, .. }) in self.saved.extract_if(.., |_, kept| is_lost(kept)) {
            if place.is_some() && self.latest.get(&board) == Some(&revision) {
                self.writer.keep(board, place);
            }
        }
    }

    /// Why the last try failed. There will be another.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }
}

/// macOS can end the program without a frame in which to quit, but Bevy still drops its resources.
impl Drop for Autosaves {
    fn drop(&mut self) {
        if let Some(failure) = self.writer.carry_out().failure {
            stderr::say_at_exit(failure);
        }
    }
}

fn try_again(mut autosaves: ResMut<Autosaves>) {
    (autosaves.failure, autosaves.next_write) = (None, Duration::ZERO);
}

fn obey(
    mut autosaves: ResMut<Autosaves>,
    mut commands: MessageReader<AutosaveCommand>,
    board: Res<LifeBoard>,
    mut jobs: Jobs<OpenBoard>,
    mut boards: MessageWriter<OpenBoard>,
    mut notices: MessageWriter<Notice>,
    mut frames: MessageWriter<FrameWanted>,
) {
    for result in jobs.finished() {
        frames.write(FrameWanted::NOW);
        match result {
            Ok(board) => _ = boards.write(board),
            Err(error) => Notice::report_failure(&error, Topic::Board, &mut notices),
        }
        autosaves.wants_listing = true;
    }
    for command in commands.read() {
        match command.clone() {
            AutosaveCommand::Restore(path) => {
                let config = board.config().clone();
                jobs.start(Some("Recovering"), move |control| {
                    read_or_set_aside(&path, &config, control)
                        .map(|place| OpenBoard::at(place, Origin::Autosave(path), false))
                });
                frames.write(FrameWanted::NOW);
                autosaves.is_offering = false;
            }
            AutosaveCommand::Discard(path) => {
                autosaves.writer.change_file(FileChange::Discard(path));
                autosaves.wants_listing = true;
            }
            AutosaveCommand::UndoDiscard(path) => {
                autosaves.writer.change_file(FileChange::UndoDiscard(path));
                autosaves.wants_listing = true;
            }

            AutosaveCommand::KeepBoardOfBookmark => {
                let in_tabs: Vec<BoardId> = autosaves.in_tabs.values().map(|(revision, _)| revision.board).collect();
                autosaves.autosave_after_all(|kept| kept.file.is_none() && in_tabs.contains(&kept.revision.board));
            }
            AutosaveCommand::NotNow => autosaves.is_offering = false,
            AutosaveCommand::Refresh => autosaves.wants_listing = true,
        }
    }
}

fn follow_revisions(
    mut autosaves: ResMut<Autosaves>,
    camera: Res<BoardCamera>,
    mut openings: MessageReader<BoardOpened>,
    mut drafts: MessageReader<Revised>,
) {
    let Autosaves { writer, latest, saved, in_tabs, views, restored, practice, .. } = &mut *autosaves;
    let mut from_links = Vec::new();
    for BoardOpened { board, origin } in openings.read() {
        match origin {
            Origin::KeptElsewhere => from_links.push(*board),
            Origin::Autosave(path) => {
                writer.change_file(FileChange::Adopt(*board, path.clone()));
                restored.insert(*board);
            }
            Origin::Practice => *practice = Some(*board),
            Origin::New | Origin::File => {}
        }
    }
    for draft in drafts.read() {
        let (revision, board) = (draft.revision, draft.revision.board);
        // When undo brings another board back, the camera still shows a part of the one before.
        let was_on_screen = in_tabs.get(&board.tab()).is_some_and(|(shown, _)| shown.board == board);
        if draft.recipe.is_some() && (was_on_screen || !views.contains_key(&board)) {
            views.insert(board, camera.framed());
        }
        let moment = Moment { generations: 0, view: views.get(&board).copied() };
        let is_drawing = |recipe: &Recipe| *practice != Some(board) || Origin::Practice.counts_as_drawing(recipe);
        let place = draft.recipe.clone().filter(is_drawing).map(|recipe| Place { recipe, moment });
        if from_links.extract_if(.., |from_link| *from_link == board).count() > 0 {
            saved.insert(board, KeptElsewhere { revision, file: None, place: place.clone() });
        }
        if place.is_some() || latest.contains_key(&board) {
            latest.insert(board, revision);
            let is_saved = saved.get(&board).is_some_and(|saved| saved.revision == revision);
            // A board that has just been restored is in its file already. Writing it now would lose its view.
            if !restored.remove(&board) {
                writer.keep(board, place.clone().filter(|_| !is_saved));
            }
        }
        in_tabs.insert(board.tab(), (revision, place));
    }
}

fn follow_files(
    mut autosaves: ResMut<Autosaves>,
    mut files: MessageReader<FileNews>,
    mut closings: MessageReader<TabClosed>,
) {
    for news in files.read() {
        match news {
            FileNews::Saved(path, copied_at) => {
                let file = Some(path.canonicalize().unwrap_or_else(|_| path.clone()));
                autosaves.autosave_after_all(|kept| kept.file == file);
                if let Some(copied_at) = copied_at.filter(|at| at.is_as_drawn() && system::CONFIRMS_SAVES) {
                    autosaves.note_in_file(copied_at.revision, file);
                }
            }
            FileNews::NoLongerHeld(revision) => autosaves.autosave_after_all(|kept| kept.revision == *revision),
            FileNews::NameWanted(..) | FileNews::NotSaved => {}
        }
    }
    for TabClosed(tab) in closings.read() {
        autosaves.in_tabs.remove(tab);
        autosaves.saved.retain(|board, _| board.tab() != *tab);
    }
}

fn write(
    mut autosaves: ResMut<Autosaves>,
    (time, lifecycle): (Res<Time<Real>>, Res<State<Lifecycle>>),
    mut jobs: Jobs<Report>,
    (mut notices, mut answers): (MessageWriter<Notice>, MessageWriter<NoticeAnswer>),
    mut frames: MessageWriter<FrameWanted>,
) {
    let now = time.elapsed();
    for result in jobs.finished() {
        let report =
            result.unwrap_or_else(|error| Report { failure: Some(format!("cannot autosave: {error}")), ..default() });
        let began = autosaves.writing_since.take().unwrap_or(now);
        // A slow write leaves the disk and the cores alone for as long again.
        autosaves.next_write = (began + SAVE_EVERY).max(now + (now - began));
        let is_news = report.failure != autosaves.failure && *lifecycle == Lifecycle::Open;
        let warnings =
            report.failure.clone().filter(|_| is_news).map(|failure| format!("{failure}. It will be tried again."));
        if let Some(text) = warnings {
            notices.write(Notice::warn(text).about(Topic::Autosave));
        }
        notices.write_batch(report.warnings.into_iter().map(Notice::warn));
        if report.failure.is_none() {
            answers.write(NoticeAnswer::Solved(Topic::Autosave));
        }
        (autosaves.failure, autosaves.listed) = (report.failure, report.listed);
    }
    if autosaves.writing_since.is_some() || (autosaves.writer.is_done() && !autosaves.wants_listing) {
        return;
    }
    let is_urgent = autosaves.wants_listing || (*lifecycle == Lifecycle::Quitting && autosaves.failure.is_none());
    if is_urgent || now >= autosaves.next_write {
        let writer = autosaves.writer.clone();
        jobs.start(None, move |_| Ok(writer.carry_out()));
        (autosaves.writing_since, autosaves.wants_listing) = (Some(now), false);
    } else {
        frames.write(FrameWanted(SAVE_EVERY / 4));
    }
}
