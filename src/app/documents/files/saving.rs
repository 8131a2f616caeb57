//! Copies the board, and has a job write the file.

use std::path::PathBuf;

use bevy::prelude::*;

use super::messages::{AskedAbout, FileCommand, FileNews, SaveBytes};
use super::purpose::Purpose;
use super::replacing::SaveQuestion;
use crate::app::documents::autosave::Autosaves;
use crate::app::documents::export::Export;
use crate::app::documents::settings::Preference;
use crate::app::documents::tabs::Tabs;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::platform::system;
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::engine::error::Result;
use crate::format::Format;
use crate::history::BoardId;
use crate::jobs::save::{Save, Saved, Target};
use crate::jobs::write::WriteBytes;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{Editor, FrameWanted, LifeBoard};
use crate::session::questions::{Capture, Captured, Subject};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Saves>()
        .add_message::<SaveQuestion>()
        .add_message::<AskedAbout>()
        .add_to_phase(Phase::Features, copy_board)
        // After the features that have a file ready.
        .add_to_phase(Phase::Keeping, (write, report));
}

struct Intent {
    purpose: Purpose,
    target: Target,
    /// Whether the player has not chosen the file, but only asked for *Save*.
    is_to_current_file: bool,
    /// The first board of the one that the player means.
    board: Option<BoardId>,
}

/// The saves that are under way.
#[derive(Resource, Default)]
pub(crate) struct Saves {
    /// Those that wait for their copy of the board.
    waiting: Vec<OpenQuestion<Capture, Intent>>,
    writing: usize,
}

impl Saves {
    pub fn are_done(&self) -> bool {
        self.waiting.is_empty() && self.writing == 0
    }
}

struct Written {
    purpose: Purpose,
    path: PathBuf,
    saved: Saved,
}

fn copy_board(
    (mut saves, mut board): (ResMut<Saves>, ResMut<LifeBoard>),
    (mut commands, mut actions): (MessageReader<FileCommand>, MessageReader<Action>),
    (export, editor, tabs): (Res<Export>, Res<Editor>, Res<Tabs>),
    mut notices: MessageWriter<Notice>,
    (mut subjects, mut asked_about): (MessageReader<AskedAbout>, Local<Option<BoardId>>),
) {
    *asked_about = subjects.read().last().map(|subject| subject.0).or(*asked_about);
    let is_asked = actions.read().filter(|action| **action == Action::Save).count() > 0;
    let current = tabs.front().file().filter(|file| is_asked && file.can_be_written());
    let chosen = commands.read().filter_map(|command| match command {
        FileCommand::Save(purpose, path) => Some((*purpose, path.clone(), false)),
        FileCommand::Open { .. } => None,
    });
    for (purpose, path, is_to_current_file) in
        chosen.chain(current.map(|file| (Purpose::Save, file.path.clone(), true)))
    {
        if let (Purpose::Save | Purpose::Selection, Err(error)) = (purpose, Format::of_path(&path)) {
            notices.write(Notice::warn(format!("cannot save {}: {error}", path.display())).about(Topic::Save));
            continue;
        }
        let (shot, film, usual_film) = (export.shot(), export.framing.film, export.usual_film);
        let subject = match purpose {
            Purpose::Picture => Subject::Picture(shot, export.view),
            Purpose::Gif => Subject::Film(export.view),
            Purpose::Selection => Subject::Cells(editor.selection()),
            Purpose::Save => Subject::Cells(None),
            Purpose::Open | Purpose::Import | Purpose::Clip | Purpose::Collection => continue,
        };
        let meant = match is_to_current_file {
            true => Some(tabs.front().revision().first_board),
            false => asked_about.take_if(|_| purpose == Purpose::Save),
        };
        let intent =
            Intent { purpose, target: Target { path, shot, film, usual_film }, is_to_current_file, board: meant };
        saves.waiting.push_mut(OpenQuestion::default()).ask(&mut board, Capture { subject }, intent);
    }
}

enum Obstacle {
    /// An undo, a new board or another tab has come between the request and the copy.
    OtherBoard,
    Question(Box<SaveQuestion>),
}

fn obstacle_to(intent: &Intent, captured: &Result<Captured>, tabs: &Tabs) -> Option<Obstacle> {
    let Ok(Captured::Cells(_, Some(copied_at))) = captured else { return None };
    if intent.board.is_some_and(|meant| meant != copied_at.revision.first_board) {
        return Some(Obstacle::OtherBoard);
    }
    let file = tabs.file_of(copied_at.revision).filter(|_| intent.is_to_current_file)?;
    let question = SaveQuestion::about(file, *copied_at)?;
    let is_in_front = !tabs.is_changing() && tabs.front().id == copied_at.revision.board.tab();
    Some(if is_in_front { Obstacle::Question(question.into()) } else { Obstacle::OtherBoard })
}

fn write(
    (mut saves, board, tabs): (ResMut<Saves>, Res<LifeBoard>, Res<Tabs>),
    (mut ready, mut jobs): (MessageReader<SaveBytes>, Jobs<Written>),
    (mut questions, mut subjects): (MessageWriter<SaveQuestion>, MessageWriter<AskedAbout>),
    (mut news, mut notices, mut frames): (MessageWriter<FileNews>, MessageWriter<Notice>, MessageWriter<FrameWanted>),
) {
    for &SaveBytes { purpose, ref path, ref bytes } in ready.read() {
        saves.writing += 1;
        let (job, path) = (WriteBytes { path: path.clone(), bytes: bytes.clone() }, path.clone());
        jobs.send("Saving", job, board.config(), move |()| Written { purpose, path, saved: Saved::default() });
        frames.write(FrameWanted::NOW);
    }
    for (captured, intent) in OpenQuestion::take_answers(&mut saves.waiting) {
        frames.write(FrameWanted::NOW);
        let (obstacle, Intent { purpose, target, .. }) = (obstacle_to(&intent, &captured, &tabs), intent);
        let path = target.path.clone();
        match (obstacle, captured) {
            (Some(Obstacle::Question(question)), _) => {
                subjects.write(AskedAbout(question.revision.first_board));
                questions.write(*question);
                news.write(FileNews::NotSaved);
            }
            (Some(Obstacle::OtherBoard), _) => {
                let text =
                    format!("the file {} was not saved, since another board has come to the front", path.display());
                notices.write(Notice::warn(text).about(Topic::Save));
                news.write(FileNews::NotSaved);
            }
            (None, Ok(captured)) => {
                saves.writing += 1;
                jobs.send("Saving", Save { target, captured }, board.config(), move |saved| Written {
                    purpose,
                    path,
                    saved,
                });
            }
            (None, Err(error)) => {
                saves.writing += 1;
                jobs.start(None, move |_| {
                    Err(anyhow::Error::new(error).context(format!("cannot save {}", path.display())))
                });
            }
        }
    }
}

fn report(
    (mut saves, mut jobs, autosaves): (ResMut<Saves>, Jobs<Written>, Res<Autosaves>),
    (mut news, mut notices, mut frames): (MessageWriter<FileNews>, MessageWriter<Notice>, MessageWriter<FrameWanted>),
    (mut preferences, mut answers): (MessageWriter<Preference>, MessageWriter<NoticeAnswer>),
) {
    for result in jobs.finished() {
        saves.writing -= 1;
        frames.write(FrameWanted::NOW);
        match result.map_err(|error| Notice::of_failure(&error, Topic::Save)) {
            Ok(Written { purpose, path, saved: Saved { copied_at, lacks_place } }) => {
                let verb = if system::CONFIRMS_SAVES { "Saved" } else { "Downloading" };
                let remark = match copied_at {
                    _ if lacks_place => ". The board is too large for the picture to carry it.",
                    Some(at) if !at.is_as_drawn() && autosaves.has_drawing(at.revision.board) => {
                        ". That is another generation than you drew, so your drawing also stays under Unsaved drawings."
                    }
                    _ => "",
                };
                notices.write(Notice::tell(format!("{verb} {}{remark}", path.display())));
                answers.write(NoticeAnswer::Solved(Topic::Save));
                news.write(FileNews::Saved(path.clone(), copied_at));
                if purpose == Purpose::Save {
                    preferences.write(Preference::Recent(path));
                }
            }
            Err(Some(failure)) => {
                notices.write(failure);
                news.write(FileNews::NotSaved);
            }
            Err(None) => {}
        }
    }
}
