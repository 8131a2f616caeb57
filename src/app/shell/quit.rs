//! Quitting waits until every edit and every save is on the disk, and is called off if one fails.

use std::time::Duration;

use bevy::prelude::*;

use super::notices::Notice;
use crate::app::documents::autosave::Autosaves;
use crate::app::documents::files::{FileNews, Saves};
use crate::app::frame::{AddToPhase, Lifecycle, Phase};
use crate::app::input::actions::Action;
use crate::plugins::{ClockCommand, FrameWanted, LifeBoard};
use crate::stderr;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<QuitAnswer>().add_to_phase(Phase::Features, (begin, finish));
}

/// To the question of [`Lifecycle::Stuck`].
#[derive(Message, Clone, Copy)]
pub(crate) enum QuitAnswer {
    QuitAnyway,
    Stay,
}

fn begin(
    (mut actions, mut answers): (MessageReader<Action>, MessageReader<QuitAnswer>),
    saves: Res<Saves>,
    mut next: ResMut<NextState<Lifecycle>>,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
) {
    for _ in actions.read().filter(|action| **action == Action::Quit) {
        next.set(Lifecycle::Quitting);
        if !saves.are_done() {
            notices.write(Notice::tell("Lifescope will close as soon as the file is saved."));
        }
    }
    for answer in answers.read() {
        match answer {
            QuitAnswer::QuitAnyway => _ = exit.write(AppExit::Success),
            QuitAnswer::Stay => next.set(Lifecycle::Open),
        }
    }
}

fn finish(
    (state, mut next): (Res<State<Lifecycle>>, ResMut<NextState<Lifecycle>>),
    (saves, autosaves, board): (Res<Saves>, Res<Autosaves>, Res<LifeBoard>),
    mut files: MessageReader<FileNews>,
    mut clock: MessageWriter<ClockCommand>,
    mut exit: MessageWriter<AppExit>,
    mut frames: MessageWriter<FrameWanted>,
) {
    let save_has_failed = files.read().filter(|news| matches!(news, FileNews::NotSaved)).count() > 0;
    match (state.get(), autosaves.failure()) {
        // A window that closed now would take the message with it.
        _ if save_has_failed => next.set(Lifecycle::Open),
        (Lifecycle::Stuck, None) if matches!(*next, NextState::Unchanged) => next.set(Lifecycle::Open),
        (Lifecycle::Open | Lifecycle::Stuck, _) => return,
        (Lifecycle::Quitting, _) if !saves.are_done() => {}
        // Edits may be waiting for the end of a journey.
        (Lifecycle::Quitting, _) if !board.has_answered_all() => _ = clock.write(ClockCommand::Halt),
        (Lifecycle::Quitting, Some(failure)) => {
            stderr::say(format!("{failure}. Save the drawing, or quit anyway."));
            next.set(Lifecycle::Stuck);
        }
        (Lifecycle::Quitting, None) if autosaves.are_on_disk() => {
            exit.write(if board.has_crashed() { AppExit::error() } else { AppExit::Success });
        }
        (Lifecycle::Quitting, None) => {}
    }
    frames.write(FrameWanted(Duration::from_millis(20)));
}
