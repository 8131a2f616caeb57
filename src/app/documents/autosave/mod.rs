//! Keeps each unsaved drawing in a file of its own, until it is saved or discarded.
//!
//! The session sends a draft for every revision, from which the drawing can be made again wherever
//! the board has gone since. So nothing here depends on when it runs.

mod folder;
mod stored;
mod writer;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

pub(crate) use self::folder::Autosave;
use self::folder::Folder;
pub(crate) use self::stored::{Preview, preview};
use self::writer::{AutosaveWriter, FileChange, Report};
use super::files::FileNews;
use crate::app::frame::{AddToPhase, Lifecycle, Phase};
use crate::app::jobs::Jobs;
use crate::app::platform::{storage, system};
use crate::app::play::boards::{BoardOpened, OpenBoard, Origin};
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::engine::Rect;
use crate::history::{BoardId, Moment, Place, Recipe, Revision};
use crate::plugins::board::Revised;
use crate::plugins::{BoardCamera, ClockCommand, FrameWanted, LifeBoard, Playback};

use crate::stderr;

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Any more on the opening's board are a drawing after all.
const MOST_PRACTICE_EDITS: usize = 8;

pub(crate) fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        let config = app.world().resource::<LifeBoard>().config().clone();
        let autosaves = Autosaves::new(AutosaveWriter::new(Folder::new(folder.clone()), config, storage::LARGEST_FILE));
        let writer = autosaves.writer.clone();
        system::before_leaving(move || _ = writer.carry_out());
        app.insert_resource(autosaves)
            .add_message::<AutosaveCommand>()
            .add_systems(OnEnter(Lifecycle::Quitting), try_again)
            .add_to_phase(Phase::Features, (restore, follow_revisions, write));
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
    /// A bookmark is gone, which may have been all that held the board on the screen.
    KeepBoardOfBookmark,
}

/// A revision that needs no autosave, since the player has it elsewhere.
struct Saved {
    revision: Revision,
    /// None for a link or a bookmark.
    file: Option<PathBuf>,
}

#[derive(Resource)]
pub(crate) struct Autosaves {
    writer: Arc<AutosaveWriter>,
    /// Of each board that has been drawn on.
    latest: BTreeMap<BoardId, Revision>,
    /// What was last saved of each board.
    saved: BTreeMap<BoardId, Saved>,
    /// The latest of the board on the screen, in case the file that holds it is written over.
    on_screen: Option<(Revision, Option<Place>)>,
    /// Where the camera was at each board's last edit.
    views: BTreeMap<BoardId, Rect>,

    /// A board that has been restored, until its first draft comes.
    restored: Option<BoardId>,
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
    fn new(writer: AutosaveWriter) -> Self {
        Self {
            practice: None,
            writer: Arc::new(writer),
            latest: BTreeMap::new(),
            saved: BTreeMap::new(),
            on_screen: None,
            views: BTreeMap::new(),

            restored: None,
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

    pub fn are_on_disk(&self) -> bool {
        self.writing_since.is_none() && self.writer.is_done()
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
            stderr::say(failure);
        }
    }
}

fn try_again(mut autosaves: ResMut<Autosaves>) {
    (autosaves.failure, autosaves.next_write) = (None, Duration::ZERO);
}

fn restore(
    mut autosaves: ResMut<Autosaves>,
    mut commands: MessageReader<AutosaveCommand>,
    board: Res<LifeBoard>,
    mut jobs: Jobs<OpenBoard>,
    (mut boards, mut clock): (MessageWriter<OpenBoard>, MessageWriter<ClockCommand>),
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
                    stored::read_or_set_aside(&path, &config, control)
                        .map(|place| OpenBoard::at(place, Origin::Autosave(path), false))
                });
                clock.write(ClockCommand::Set(Playback::Paused));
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
                if let Some((revision, Some(place))) = autosaves.on_screen.clone()
                    && autosaves.saved.get(&revision.board).is_some_and(|saved| saved.file.is_none())
                {
                    autosaves.saved.remove(&revision.board);
                    autosaves.writer.keep(revision.board, Some(place));
                }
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
    mut files: MessageReader<FileNews>,
) {
    let Autosaves { writer, latest, saved, on_screen, views, restored, practice, .. } = &mut *autosaves;
    let mut from_links = Vec::new();
    for BoardOpened { board, origin } in openings.read() {
        match origin {
            Origin::LinkOrBookmark => from_links.push(*board),
            Origin::Autosave(path) => {
                writer.change_file(FileChange::Adopt(*board, path.clone()));
                *restored = Some(*board);
            }
            Origin::Practice => *practice = Some(*board),
            Origin::New | Origin::File(_) => {}
        }
    }
    for draft in drafts.read() {
        let (revision, board) = (draft.revision, draft.revision.board);
        if from_links.extract_if(.., |from_link| *from_link == board).count() > 0 {
            saved.insert(board, Saved { revision, file: None });
        }
        // When undo brings another board back, the camera still shows a part of the one before.
        let was_on_screen = on_screen.as_ref().is_some_and(|(shown, _)| shown.board == board);
        if draft.recipe.is_some() && (was_on_screen || !views.contains_key(&board)) {
            views.insert(board, camera.framed());
        }
        let moment = Moment { generations: 0, view: views.get(&board).copied() };
        let is_drawing = |recipe: &Recipe| *practice != Some(board) || recipe.changes.len() > MOST_PRACTICE_EDITS;
        let place = draft.recipe.clone().filter(is_drawing).map(|recipe| Place { recipe, moment });
        if place.is_some() || latest.contains_key(&board) {
            latest.insert(board, revision);
            let is_saved = saved.get(&board).is_some_and(|saved| saved.revision == revision);
            // A board that has just been restored is in its file already. Writing it now would lose its view.
            if restored.take_if(|restored| *restored == board).is_none() {
                writer.keep(board, place.clone().filter(|_| !is_saved));
            }
        }
        *on_screen = Some((revision, place));
    }
    for news in files.read() {
        let FileNews::Saved(path, revision) = news else { continue };
        let path = path.canonicalize().unwrap_or_else(|_| path.clone());
        // What the file held before is gone, so the drawing on the screen may need its autosave again.
        for (board, overwritten) in saved.extract_if(.., |_, saved| saved.file.as_ref() == Some(&path)) {
            if let Some((_, place)) = on_screen.as_ref().filter(|(revision, _)| *revision == overwritten.revision) {
                writer.keep(board, place.clone());
            }
        }
        let Some(revision) = *revision else { continue };
        saved.insert(revision.board, Saved { revision, file: Some(path) });
        if latest.get(&revision.board) == Some(&revision) {
            writer.keep(revision.board, None);
        }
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
