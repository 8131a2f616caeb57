//! Asks before *Save* takes something out of the current file that the player may want to keep.

use bevy::prelude::{Local, Message, MessageReader, MessageWriter, Res};

use super::messages::FileCommand;
use super::purpose::Purpose;
use crate::app::documents::current_file::CurrentFile;
use crate::app::documents::tabs::Tabs;
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::panels::Dialog;
use crate::app::widgets::dialog::{DialogWindow, answers};
use crate::history::{CopiedAt, Revision};
use crate::plugins::{ClockCommand, FrameWanted};
use crate::words::grouped;

#[derive(Message, Clone)]
pub(crate) struct SaveQuestion {
    pub(super) revision: Revision,
    file: CurrentFile,
    reasons: Vec<String>,
    generation: u128,
    /// The earliest that holds all that the file and the edits do, if that is another.
    better_generation: Option<u128>,
}

impl SaveQuestion {
    /// None if the file can be replaced without a question.
    pub(super) fn about(file: &CurrentFile, board: CopiedAt) -> Option<Self> {
        // What is not on the disk, such as a download, is not replaced.
        file.version?;
        let (name, now, mut reasons) = (file.name(), grouped(board.generation), Vec::new());
        if file.newer_version().is_some() {
            reasons.push(format!("The file {name} has changed on the disk since it was opened or saved here."));
        }
        if let Some(notice) = &file.notice {
            reasons.push(format!("The file {name} was not read just as it is: {notice}."));
        }
        if !board.has_all_changes {
            let last = grouped(board.last_change);
            reasons.push(format!("The board is at generation {now}, before your edit in generation {last}."));
        } else if board.generation != file.generation {
            let (then, way) =
                (grouped(file.generation), if board.generation > file.generation { "run on" } else { "gone back" });
            reasons.push(format!("The file {name} holds generation {then}, and the board has {way} to {now}."));
        }
        let best = board.last_change.max(file.generation.min(board.generation));
        let better_generation = (best != board.generation).then_some(best);
        (!reasons.is_empty()).then(|| Self {
            revision: board.revision,
            file: file.clone(),
            reasons,
            generation: board.generation,
            better_generation,
        })
    }
}

#[derive(Clone, Copy)]
enum Answer {
    SaveGeneration(u128),
    SaveAs,
}

/// The first is the one that loses least.
fn choices(question: &SaveQuestion) -> Vec<(String, Answer)> {
    let save =
        |generation: u128| (format!("Save generation {}", grouped(generation)), Answer::SaveGeneration(generation));
    let save_as = ("Save as…".to_owned(), Answer::SaveAs);
    let is_file_at_stake = question.file.notice.is_some() || question.file.newer_version().is_some();
    match question.better_generation {
        Some(better) if is_file_at_stake => vec![save_as, save(better), save(question.generation)],
        Some(better) => vec![save(better), save(question.generation), save_as],
        None => vec![save_as, ("Replace the file".into(), Answer::SaveGeneration(question.generation))],
    }
}

pub(crate) fn show(
    (mut window, tabs): (DialogWindow, Res<Tabs>),
    (mut questions, mut open_question): (MessageReader<SaveQuestion>, Local<Option<SaveQuestion>>),
    mut files: MessageWriter<FileCommand>,
    (mut clock, mut asked, mut frames): (MessageWriter<ClockCommand>, MessageWriter<Asked>, MessageWriter<FrameWanted>),
) {
    if let Some(question) = questions.read().last() {
        *open_question = Some(question.clone());
        window.open(Dialog::Replace);
        // This also pauses it, so that the question stays true.
        clock.write(ClockCommand::GoTo(question.generation));
        frames.write(FrameWanted::NOW);
    }
    let Some(question) = &*open_question else { return };
    window.show(Dialog::Replace, "Replace what the file holds?", 460.0, |ui, showing| {
        if tabs.front().revision() != question.revision {
            return showing.is_done = true;
        }
        for reason in &question.reasons {
            ui.label(reason);
        }
        let choices = choices(question);
        let labels: Vec<&str> = choices.iter().map(|(label, _)| label.as_str()).collect();
        match answers(ui, showing, &labels).map(|index| choices[index].1) {
            Some(Answer::SaveGeneration(generation)) => {
                clock.write(ClockCommand::GoTo(generation));
                files.write(FileCommand::Save(Purpose::Save, question.file.path.clone()));
            }
            Some(Answer::SaveAs) => _ = asked.write(Asked(Action::SaveAs)),
            None => {}
        }
    });
}
