//! Finds where an object came from, in a job that replays the board.

use bevy::prelude::*;

use super::landmarks::{Explorer, LandmarkCommand, SURROUNDINGS};
use super::replay::{Replay, ReplayCommand};
use crate::analysis::objects::specimen::Specimen;
use crate::app::edit::clipboard::CopyText;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::jobs::trace::{Predecessor, Traced, Tracing};
use crate::plugins::question::OpenQuestion;
use crate::plugins::{FrameWanted, LifeBoard, Speed};
use crate::session::questions::Past;
use crate::words::{counted, grouped};

/// How many generations before the forming the watching begins.
const LEAD: u128 = 24;
/// And how many after it the watching ends.
const LINGER: u128 = 12;
const SLOWLY: Speed = Speed::Rate(8.0);
const PASSES: u32 = 3;

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Features, (begin, finish));
}

/// Of the object whose card is open.
#[derive(Clone, Copy, PartialEq)]
enum Trace {
    WatchItForm,
    CopyPredecessor,
}

struct Granted(Specimen, Trace, Traced);

fn begin(
    mut actions: MessageReader<Action>,
    explorer: Res<Explorer>,
    mut board: ResMut<LifeBoard>,
    mut jobs: Jobs<Granted>,
    mut question: Local<OpenQuestion<Past, Trace>>,
) {
    let wish_of = |action: &Action| match action {
        Action::WatchItForm => Some(Trace::WatchItForm),
        Action::CopyPredecessor => Some(Trace::CopyPredecessor),
        _ => None,
    };
    let (wish, answer) = (actions.read().filter_map(wish_of).last(), question.take_answer());
    let Some(specimen) = explorer.card().map(|card| card.specimen.clone()) else { return jobs.abandon() };
    if let Some(wish) = wish {
        jobs.abandon();
        question.ask(&mut board, Past {}, wish);
    } else if let Some((Ok(past), wish)) = answer {
        let tracing = Tracing { specimen: specimen.clone(), wants_predecessor: wish == Trace::CopyPredecessor, past };
        jobs.send("Tracing", tracing, board.config(), move |traced| Granted(specimen, wish, traced));
    }
}

fn finish(
    mut jobs: Jobs<Granted>,
    board: Res<LifeBoard>,
    mut replays: MessageWriter<ReplayCommand>,
    (mut cards, mut clipboard): (MessageWriter<LandmarkCommand>, MessageWriter<CopyText>),
    (mut notices, mut frames): (MessageWriter<Notice>, MessageWriter<FrameWanted>),
    mut answers: MessageWriter<NoticeAnswer>,
) {
    for result in jobs.finished() {
        answers.write(NoticeAnswer::Solved(Topic::Trace));
        frames.write(FrameWanted::NOW);
        let Granted(specimen, wish, Traced { formed, predecessor }) = match result {
            Ok(granted) => granted,
            Err(error) => {
                Notice::report_failure(&error, Topic::Trace, &mut notices);
                continue;
            }
        };
        let (status, when) = (board.status(), grouped(formed));
        cards.write(LandmarkCommand::Date(specimen.clone(), formed));
        let words = match (wish, predecessor) {
            _ if formed <= status.timeline.first => "It was there from the start.".into(),
            (Trace::WatchItForm, _) => {
                replays.write(ReplayCommand::Begin(Replay {
                    words: format!("It forms at generation {when}."),
                    generations: formed.saturating_sub(LEAD)..formed + LINGER,
                    view: specimen.bounds_at(formed, status.board).grown(SURROUNDINGS),
                    speed: SLOWLY,
                    passes: PASSES,
                }));
                continue;
            }
            (Trace::CopyPredecessor, Some(Predecessor { rle, cells, lead })) => {
                clipboard.write(CopyText(rle));
                format!("Copied {} that make it in {lead} generations.", counted(cells, "cell"))
            }
            (Trace::CopyPredecessor, None) => {
                format!(
                    "It formed at generation {when}, but no part of its past was found that makes it on an empty plane."
                )
            }
        };
        notices.write(Notice::tell(words));
    }
}
