//! Counts the board while the census is open, and takes the camera to what was found.

use std::sync::Arc;

use bevy::prelude::*;

use super::frame::Frame;
use super::jobs::Jobs;
use super::notices::{Notice, NoticeAnswer, Topic};
use super::panels::{Dialog, Panels};
use crate::analysis::census::{Census, Tally};
use crate::analysis::rarity::Rarity;
use crate::analysis::survey::{READ_AROUND_REGION, Surveyor};
use crate::engine::{Point, Rect, Rule, Universe};
use crate::format::apgcode;
use crate::picture::thumbnail::Thumbnail;
use crate::plugins::board::Replied;
use crate::plugins::{BoardStarted, CameraCommand, ClockCommand, Editor, LifeBoard, LifeClock, Playback};
use crate::session::protocol::{Answer, Command, Query, Ticket};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Counter>()
        .add_message::<CensusCommand>()
        .add_systems(Update, (count, visit).chain().in_set(Frame::Census));
}

#[derive(Message, Clone, Copy, PartialEq)]
pub(super) enum CensusCommand {
    /// Counts the selection, or else the whole board.
    Count,
    /// Flies to the next instance of a row.
    Visit(usize),
}

pub(super) struct Row {
    pub title: &'static str,
    /// The apgcode and the picture. None for what is no object.
    pub object: Option<(String, Arc<Thumbnail>)>,
    pub rarity: Option<Rarity>,
    pub tally: Tally,
}

pub(super) struct Count {
    /// Commonest first, then what is no object.
    pub rows: Vec<Row>,
    /// The indices of the rows: the rarest object first, and at the end what is no object.
    pub by_rarity: Vec<usize>,
    pub generation: u128,
    pub is_of_selection: bool,
    /// The row and the instance that the camera last flew to.
    pub visiting: Option<(usize, usize)>,
}

impl Count {
    fn new(census: Census, rule: Rule, is_of_selection: bool) -> Self {
        let mut by_rarity = census.rarest_first(rule);
        let objects = census.objects.into_iter().map(|(object, tally)| {
            let thumbnail = Thumbnail::of_whole(&apgcode::decode(&object.apgcode).unwrap_or_default());
            Row {
                title: object.name.unwrap_or(object.kind()),
                object: Some((object.apgcode.clone(), thumbnail.into())),
                rarity: Rarity::of(&object.apgcode, rule),
                tally,
            }
        });
        let others = [("active regions", census.active), ("held by the edge", census.held_by_edge)];
        let others = others.into_iter().filter(|(_, tally)| tally.count > 0).map(|(title, tally)| Row {
            title,
            object: None,
            rarity: None,
            tally,
        });
        let rows: Vec<Row> = objects.chain(others).collect();
        by_rarity.extend(by_rarity.len()..rows.len());
        Self { rows, by_rarity, generation: census.generation, is_of_selection, visiting: None }
    }

    pub fn visited(&self) -> Option<Point> {
        self.visiting.map(|(row, instance)| self.rows[row].tally.places[instance].middle)
    }
}

#[derive(Resource, Default)]
pub(super) struct Counter {
    count: Option<Count>,
    /// The copy of the board that was asked for, with the selection at the time.
    asked: Option<(Ticket, Option<Rect>)>,
    is_counting: bool,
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
    (mut commands, mut replies, mut starts): (
        MessageReader<CensusCommand>,
        MessageReader<Replied>,
        MessageReader<BoardStarted>,
    ),
    mut jobs: Jobs<Count>,
    (mut notices, mut answers): (MessageWriter<Notice>, MessageWriter<NoticeAnswer>),
    mut was_open: Local<bool>,
) {
    for result in jobs.finished() {
        counter.is_counting = false;
        answers.write(NoticeAnswer::Solved(Topic::Census));
        match result {
            Ok(count) => counter.count = Some(count),
            Err(error) => _ = notices.write_batch(Notice::of_failure(&error, Topic::Census)),
        }
    }
    let is_open = panels.is_open(Dialog::Census);
    let has_opened = !std::mem::replace(&mut *was_open, is_open) && is_open;
    if starts.read().count() > 0 || !is_open {
        jobs.abandon();
        *counter = Counter::default();
    }
    if commands.read().filter(|command| **command == CensusCommand::Count).count() > 0 || has_opened {
        jobs.abandon();
        let selection = editor.selection();
        let ticket = board.send(Command::Ask(Query::Snapshot(selection.map(|rect| rect.grown(READ_AROUND_REGION)))));
        (counter.asked, counter.is_counting) = (Some((ticket, selection)), true);
    }
    for reply in replies.read() {
        let Some((_, selection)) = counter.asked.take_if(|(ticket, _)| *ticket == reply.ticket) else { continue };
        counter.is_counting = reply.result.is_ok();
        if let Ok(Answer::Snapshot(pattern, _)) = reply.result.clone() {
            let config = board.config().clone();
            jobs.start(Some("Counting"), move |control| {
                let universe = Universe::new(&pattern, &config, &control.quiet())?;
                let census = Census::take(&universe, selection, &Surveyor::of(&universe), control)?;
                Ok(Count::new(census, pattern.rule, selection.is_some()))
            });
        }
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
        camera.write_batch(count.visited().map(CameraCommand::Visit));
    }
}
