//! Finds the most explosive cell in view, and offers to toggle it.

use bevy::prelude::*;

use crate::analysis::ripples::explosive::check_view;
use crate::analysis::ripples::outcome::Outcome;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::engine::Rect;
use crate::history::Revision;
use crate::jobs::explosive::FindExplosive;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, ClockCommand, FrameWanted, LifeBoard, Playback};
use crate::session::questions::Snapshot;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Explosive>().add_message::<ExplosiveAnswer>().add_to_phase(Phase::Features, (begin, finish));
}

#[derive(Message, PartialEq)]
pub(crate) enum ExplosiveAnswer {
    Toggle,
    Dismiss,
}

/// The outcome that the cell would have, on this revision of the board.
#[derive(Resource, Default)]
pub(crate) struct Explosive(Option<(Outcome, Revision)>);

impl Explosive {
    pub fn offered(&self) -> Option<&Outcome> {
        self.0.as_ref().map(|(outcome, _)| outcome)
    }
}

fn begin(
    mut actions: MessageReader<Action>,
    (mut board, camera): (ResMut<LifeBoard>, Res<BoardCamera>),
    mut jobs: Jobs<Explosive>,
    (mut clock, mut notices): (MessageWriter<ClockCommand>, MessageWriter<Notice>),
    mut answers: MessageWriter<NoticeAnswer>,
    mut question: Local<OpenQuestion<Snapshot, Rect>>,
) {
    if actions.read().filter(|action| **action == Action::FindExplosive).count() > 0 {
        let view = camera.cells_in_sight().intersection(Rect::WORLD);
        if let Err(error) = check_view(view) {
            notices.write(Notice::tell(format!("{error}.")));
            return;
        }
        jobs.abandon();
        answers.write(NoticeAnswer::Solved(Topic::Explosive));
        clock.write(ClockCommand::Set(Playback::Paused));
        question.ask(&mut board, Snapshot { part: Some(FindExplosive::surroundings(view)) }, view);
    } else if let Some((Ok(cells), view)) = question.take_answer() {
        let revision = board.status().revision;
        jobs.send("Trying every cell in view", FindExplosive { cells, view }, board.config(), move |best| {
            Explosive(best.map(|outcome| (outcome, revision)))
        });
    }
}

fn finish(
    mut explosive: ResMut<Explosive>,
    mut jobs: Jobs<Explosive>,
    mut answers: MessageReader<ExplosiveAnswer>,
    mut board: ResMut<LifeBoard>,
    (mut clock, mut notices): (MessageWriter<ClockCommand>, MessageWriter<Notice>),
    mut frames: MessageWriter<FrameWanted>,
) {
    for result in jobs.finished() {
        frames.write(FrameWanted::NOW);
        match result {
            Ok(Explosive(None)) => _ = notices.write(Notice::tell("Nothing is alive in view, so no cell would burn.")),
            Ok(Explosive(Some((_, revision)))) if revision != board.status().revision => {
                notices.write(Notice::tell("The board was changed while its cells were being tried."));
            }
            Ok(found) => *explosive = found,
            Err(error) => Notice::report_failure(&error, Topic::Explosive, &mut notices),
        }
    }
    explosive.0.take_if(|(_, revision)| *revision != board.status().revision);
    let Some(answer) = answers.read().last() else { return };
    if let Some((outcome, _)) = explosive.0.take().filter(|_| *answer == ExplosiveAnswer::Toggle) {
        // The cell is explosive at that very generation.
        board.toggle_at(outcome.start, outcome.toggled);
        clock.write(ClockCommand::Set(Playback::Forwards));
    }
}
