//! Plays a stretch of the past a few times, and then puts the board back as the player had it.

use std::ops::Range;

use bevy::prelude::*;

use crate::app::frame::{AddToPhase, Phase};
use crate::engine::Rect;
use crate::history::Revision;
use crate::plugins::{
    BoardCamera, BoardStarted, CameraCommand, ClockCommand, FrameWanted, LifeBoard, LifeClock, Playback, Speed,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Replayer>().add_message::<ReplayCommand>().add_to_phase(Phase::Features, run);
}

#[derive(Clone)]
pub(crate) struct Replay {
    /// What is being shown.
    pub words: String,
    pub generations: Range<u128>,
    pub view: Rect,
    pub speed: Speed,
    pub passes: u32,
}

#[derive(Message, Clone)]
pub(crate) enum ReplayCommand {
    Begin(Replay),
    /// Ends it early.
    Return,
    /// Ends it, and leaves the board where it is.
    Stay,
}

/// How the player had things before.
#[derive(Clone, Copy)]
struct Before {
    generation: u128,
    view: Rect,
    speed: Speed,
    playback: Playback,
    revision: Revision,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Rewinding,
    Playing,
    Returning,
}

#[derive(Resource, Default)]
pub(crate) struct Replayer {
    current: Option<(Replay, Before)>,
    stage: Stage,
}

impl Replayer {
    pub fn showing(&self) -> Option<&Replay> {
        self.current.as_ref().filter(|_| self.stage != Stage::Returning).map(|(replay, _)| replay)
    }

    /// Whether the board is not where the player left it, even if it is on its way back.
    pub fn is_away(&self) -> bool {
        self.current.is_some()
    }
}

fn rewind(replay: &Replay) -> [ClockCommand; 3] {
    [
        ClockCommand::GoTo(replay.generations.start),
        ClockCommand::SetSpeed(replay.speed),
        ClockCommand::Set(Playback::Forwards),
    ]
}

fn run(
    mut replayer: ResMut<Replayer>,
    (mut commands, mut starts): (MessageReader<ReplayCommand>, MessageReader<BoardStarted>),
    (board, clock, camera): (Res<LifeBoard>, Res<LifeClock>, Res<BoardCamera>),
    (mut time, mut moves): (MessageWriter<ClockCommand>, MessageWriter<CameraCommand>),
    mut frames: MessageWriter<FrameWanted>,
) {
    let Replayer { current, stage } = &mut *replayer;
    let (now, revision, command) = (board.generation(), board.status().revision, commands.read().last());
    let start = starts.read().last();
    if let Some(ReplayCommand::Begin(replay)) = command {
        let here = Before {
            generation: now,
            view: camera.framed(),
            speed: clock.speed(),
            playback: clock.playback(),
            revision,
        };
        *current = Some((replay.clone(), current.take().map_or(here, |(_, before)| before)));
        *stage = Stage::Rewinding;
        time.write_batch(rewind(replay));
        moves.write(CameraCommand::FlyTo(replay.view.intersection(Rect::WORLD)));
        frames.write(FrameWanted::NOW);
        return;
    }
    let Some((replay, before)) = current else { return };
    let is_at_end = *stage == Stage::Playing && now >= replay.generations.end;
    if start.and_then(|start| start.tab_change).is_some_and(|change| change.is_return) {
        // That tab has a speed of its own.
        *current = None;
    } else if start.is_some() || revision != before.revision || matches!(command, Some(ReplayCommand::Stay)) {
        time.write(ClockCommand::SetSpeed(before.speed));
        *current = None;
    } else if *stage == Stage::Returning {
        // The player may have called the way back off.
        let has_arrived = board.is_current() && board.running_tasks().is_empty();
        current.take_if(|_| has_arrived);
    } else if matches!(command, Some(ReplayCommand::Return)) || (is_at_end && replay.passes <= 1) {
        let Before { generation, view, speed, playback, .. } = *before;
        time.write_batch([ClockCommand::GoTo(generation), ClockCommand::SetSpeed(speed), ClockCommand::Set(playback)]);
        moves.write(CameraCommand::Show(view));
        *stage = Stage::Returning;
    } else if is_at_end {
        replay.passes -= 1;
        time.write_batch(rewind(replay));
        *stage = Stage::Rewinding;
    } else {
        // Where going back is slow, once is enough.
        if board.is_on_long_journey() {
            replay.passes = 1;
        }
        if replay.generations.contains(&now) {
            *stage = Stage::Playing;
        }
        return;
    }
    frames.write(FrameWanted::NOW);
}
