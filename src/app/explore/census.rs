//! Counts the board while the census is open, and takes the camera to what was found.

use bevy::prelude::*;

use crate::analysis::counting::survey::READ_AROUND_REGION;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::jobs::Jobs;
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::app::shell::panels::{Dialog, Panels};
use crate::engine::Rect;
use crate::history::Revision;
use crate::jobs::count::{Count, TakeCount};
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardStarted, CameraCommand, ClockCommand, Editor, LifeBoard, LifeClock, Playback};
use crate::session::questions::Snapshot;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Counter>().add_message::<CensusCommand>().add_to_phase(Phase::Features, (count, visit));
}

#[derive(Message, Clone, Copy, PartialEq)]
pub(crate) enum CensusCommand {
    /// Counts the selection, or else the whole board.
    Count,
    /// Flies to the next instance of a row.
    Visit(usize),
}

#[derive(Resource, Default)]
pub(crate) struct Counter {
    count: Option<Count>,
    /// With the selection at the time.
    snapshot: OpenQuestion<Snapshot, Option<Rect>>,
    is_counting: bool,
    /// The board and the selection of the last count that was begun.
    counted: Option<(Revision, Option<Rect>)>,
}

impl Counter {
    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    pub fn is_counting(&self) -> bool {
        self.is_counting
    }
}

fn count(
    mut counter: ResMut<Counter>,
    mut board: ResMut<LifeBoard>,
    (panels, editor): (Res<Panels>, Res<Editor>),
    (mut commands, mut starts): (MessageReader<CensusCommand>, MessageReader<BoardStarted>),
    mut jobs: Jobs<Count>,
    (mut notices, mut answers): (MessageWriter<Notice>, MessageWriter<NoticeAnswer>),
) {
    for result in jobs.finished() {
        counter.is_counting = false;
        answers.write(NoticeAnswer::Solved(Topic::Census));
        match result {
            Ok(count) => counter.count = Some(count),
            Err(error) => Notice::report_failure(&error, Topic::Census, &mut notices),
        }
    }
    let is_open = panels.is_open(Dialog::Census);

    if starts.read().count() > 0 || !is_open {
        jobs.abandon();
        *counter = Counter::default();
    }
    let revision = board.status().revision;
    let edited = counter.counted.filter(|(counted, _)| *counted != revision);
    if edited.is_some() {
        jobs.abandon();
        *counter = Counter { is_counting: true, counted: edited, ..Counter::default() };
    }
    let is_asked = commands.read().filter(|command| **command == CensusCommand::Count).count() > 0;
    let is_due = counter.counted.is_none() || (edited.is_some() && !editor.is_dragging());
    if is_open && (is_asked || is_due) {
        jobs.abandon();
        let selection = edited.filter(|_| !is_asked).map_or(editor.selection(), |(_, selection)| selection);
        counter.counted = Some((revision, selection));
        let part = selection.map(|rect| rect.grown(READ_AROUND_REGION));
        counter.snapshot.ask(&mut board, Snapshot { part }, selection);
        counter.is_counting = true;
    }
    match counter.snapshot.take_answer() {
        Some((Ok(pattern), selection)) => {
            jobs.send("Counting", TakeCount { pattern, selection }, board.config(), |count| count)
        }
        Some((Err(_), _)) => counter.is_counting = false,
        None => {}
    }
}

fn visit(
    mut counter: ResMut<Counter>,
    mut commands: MessageReader<CensusCommand>,
    (board, clock): (Res<LifeBoard>, Res<LifeClock>),
    mut camera: MessageWriter<CameraCommand>,
    mut travel: MessageWriter<ClockCommand>,
) {
    for &command in commands.read() {
        let (CensusCommand::Visit(row), Some(count)) = (command, &mut counter.count) else { continue };
        let Some(instances) = count.rows.get(row).map(|row| row.tally.places.len()) else { continue };
        let last = count.visiting.filter(|&(visited, _)| visited == row);
        count.visiting = Some((row, last.map_or(0, |(_, instance)| (instance + 1) % instances)));
        // Spaceships and fires are where they were only at the generation that was counted.
        if board.generation() != count.generation || clock.playback() != Playback::Paused {
            travel.write(ClockCommand::GoTo(count.generation));
        }
        if let Some(cell) = count.visited() {
            camera.write(CameraCommand::Visit(cell));
        }
    }
}
