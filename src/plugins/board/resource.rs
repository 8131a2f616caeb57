//! What can be asked of the board.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::{Resource, default};

use super::pending::Pending;
use crate::engine::error::Result;
use crate::engine::pattern::Description;
use crate::engine::{Blend, Board, Cells, Config, Engine, Error, Pattern, Point, Raster, Rect, Rule, Universe};
use crate::history::{BoardId, Edit, Moment, Place, Revision, TabId};
use crate::picture::colouring::Picture;
use crate::picture::theme::Rgba;
use crate::session::protocol::{
    Answer, BoardStatus, Command, Destination, Landmarks, Overview, PasteMode, Setting, Ticket,
};
use crate::session::questions::Question;
use crate::session::{Host, RunningTask, TaskKind};

/// What the camera does when a board [opens](LifeBoard::open) at a place that has no view of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// It shows the new cells.
    Fit,
    /// It stays where it is.
    Stay,
}

/// A start that has not been answered.
pub(super) struct Start {
    pub ticket: Ticket,
    pub framing: Framing,
    pub view: Option<Rect>,
    pub is_return: bool,
}

/// Passes the reply to a command on to its [`Pending`].
type Delivery = Box<dyn FnOnce(Result<Answer>) + Send + Sync>;

/// A picture, with a number that is raised for each new one.
#[derive(Default)]
pub(crate) struct Latest<T> {
    pub value: T,
    pub number: u64,
}

impl<T> Latest<T> {
    pub(super) fn replace(&mut self, value: T) {
        *self = Self { value, number: self.number + 1 };
    }
}

/// The cells and their history. Changes are carried out in order, between generations.
#[derive(Resource)]
pub struct LifeBoard {
    pub(super) host: Host,
    config: Config,
    pub(super) status: BoardStatus,
    pub(super) picture: Latest<Picture>,
    pub(super) overview: Latest<Overview>,
    pub(super) landmarks: Landmarks,
    pub(super) answered: Ticket,
    pub(super) deliveries: VecDeque<(Ticket, Delivery)>,
    /// Of the last undo or redo.
    last_undo: Ticket,
    last_edit: Ticket,
    /// As of the latest reply.
    pub(super) front_tab: TabId,
    pub(super) starts: VecDeque<Start>,
    gestures: u64,
    /// The gesture of the cells that have been set since the last news.
    pub(super) open_gesture: Option<u64>,
    pub(super) has_told_of_settling: bool,
    pub(super) crash: Option<Error>,
}

impl LifeBoard {
    pub(super) fn new(host: Host, config: Config) -> Self {
        Self {
            host,
            config,
            status: default(),
            picture: default(),
            overview: default(),
            landmarks: default(),
            answered: default(),
            deliveries: default(),
            last_undo: default(),
            last_edit: default(),
            front_tab: default(),
            starts: default(),
            gestures: 0,
            open_gesture: None,
            has_told_of_settling: false,
            crash: None,
        }
    }

    /// Whether a cell is alive. See [`Self::read`].
    pub fn get(&self, cell: Point) -> bool {
        self.read(|universe| universe.get(cell))
    }

    /// A cell's state, which is 0 if it is dead. See [`Self::read`].
    pub fn state(&self, cell: Point) -> u8 {
        self.read(|universe| universe.state(cell))
    }

    /// Looks at the cells as they are now, with the changes made so far. Only a change that waits
    /// for the end of a journey through time is missing. If the board has a thread, this waits for
    /// the step in progress.
    ///
    /// # Panics
    ///
    /// If `look` calls this or [`Self::get`], which would wait for ever. Ask the universe instead.
    pub fn read<T>(&self, look: impl FnOnce(&Universe) -> T) -> T {
        self.host.read(look)
    }

    /// Sets a cell. On a torus the position wraps; beyond a dead edge nothing happens.
    pub fn set(&mut self, cell: Point, alive: bool) {
        self.set_all([cell], alive);
    }

    /// Sets many cells. Those beyond the coordinate limit are left out.
    pub fn set_all(&mut self, cells: impl IntoIterator<Item = Point>, alive: bool) {
        let cells: Cells = cells.into_iter().filter(|&cell| Rect::WORLD.contains(cell)).collect();
        let edit = Edit::Blend(cells, if alive { Blend::Or } else { Blend::Erase });
        let gesture = Some(self.gesture_for_cells());
        self.send(Command::Edit { edit, gesture });
    }

    /// Like [`Self::set`]. A state that the rule lacks is a [`BoardError`](super::BoardError).
    pub fn set_state(&mut self, cell: Point, state: u8) {
        let gesture = self.gesture_for_cells();
        self.send(Command::SetState { cell, state, gesture });
    }

    /// Adds a pattern's cells, with the top left corner of their bounds on `corner`.
    ///
    /// The board keeps its rule, unless the pattern has markings: then it takes the History or Super form of that rule.
    /// That is told in a [`BoardNotice`](super::BoardNotice). An empty pattern is a [`BoardError`](super::BoardError).
    pub fn place(&mut self, pattern: Pattern, corner: Point, mode: PasteMode) {
        self.send(Command::PlacePattern(pattern.into(), corner, mode));
    }

    /// Replaces the board, its rule and its shape, and points the camera at it.
    /// It can be undone, except the first time: undo goes no further back than to the first start.
    pub fn start(&mut self, pattern: Pattern) {
        self.open(pattern.into(), Framing::Fit);
    }

    /// Like [`Self::start`], and then goes on to the place's generation and view.
    /// The outcome tells that the board has started, and not yet that it has arrived there. Changes that you make
    /// meanwhile wait for the arrival.
    pub fn open(&mut self, place: Place, framing: Framing) -> Pending<BoardId> {
        let ticket = self.send_start(place, framing, None);
        self.reply_to(ticket, |answer| answer.into_started_revision().board)
    }

    /// Keeps the cells, and runs them by another rule from now on. It can be undone.
    pub fn set_rule(&mut self, rule: Rule) {
        self.send(Command::SetWorld(rule, None));
    }

    /// The same, on another board. Cells that do not fit on it are lost, with a [`BoardNotice`](super::BoardNotice).
    pub fn set_rule_and_board(&mut self, rule: Rule, board: Board) {
        self.send(Command::SetWorld(rule, Some(board)));
    }

    /// Steps by another method from now on, which gives the same cells.
    pub fn set_engine(&mut self, engine: Engine) {
        self.send(Command::SetEngine(engine));
    }

    /// Tints every cell that differs from the board as it would be without any edits. See [`BoardStatus::ripples`].
    pub fn show_ripples(&mut self, shows: bool) {
        self.adjust(Setting::ShowRipples(shows));
    }

    /// Spends time on looking ahead on a large board too, so that [`BoardSettled`](super::BoardSettled) comes sooner.
    pub fn watch_for_settling(&mut self, watches: bool) {
        self.adjust(Setting::WatchForSettling(watches));
    }

    /// The rule, the timeline and much else, as of the latest news.
    pub fn status(&self) -> &BoardStatus {
        &self.status
    }

    /// The rectangle around the live cells. While the board runs, it is a moment out of date.
    pub fn bounds(&self) -> Option<Rect> {
        self.overview.value.bounds
    }

    /// The engine, the threads and the memory budget that the board began with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// As of the latest news.
    pub fn generation(&self) -> u128 {
        self.status.generation
    }

    /// As of the latest news.
    pub fn population(&self) -> u128 {
        self.status.population
    }

    /// Whether the latest news includes every change that was asked for.
    pub fn is_current(&self) -> bool {
        self.crash.is_some() || self.status.done == self.host.last_ticket()
    }

    /// Whether the board has been on its way to another generation for long enough to offer a way out.
    pub fn is_on_long_journey(&self) -> bool {
        self.running_tasks().iter().any(|task| task.kind == TaskKind::Travelling && task.is_long)
    }

    pub(in crate::plugins) fn send(&mut self, command: Command) -> Ticket {
        let (is_undo, is_edit) = (matches!(command, Command::Undo | Command::Redo), command.is_edit());
        let ticket = self.host.send(command);
        if is_undo {
            self.last_undo = ticket;
        }
        if is_undo || is_edit {
            self.last_edit = ticket;
        }
        ticket
    }

    pub(in crate::plugins) fn ask<Q: Question>(&mut self, question: Q) -> Pending<Q::Answer> {
        let ticket = self.send(Command::Ask(question.into()));
        self.reply_to(ticket, Answer::into_answer_to::<Q>)
    }

    /// For the command that was sent last.
    pub(in crate::plugins) fn reply_to<T: Send + 'static>(
        &mut self,
        ticket: Ticket,
        read: fn(Answer) -> T,
    ) -> Pending<T> {
        let (pending, deliver) = Pending::new();
        self.deliveries.push_back((ticket, Box::new(move |reply| deliver(reply.map(read)))));
        pending
    }

    /// Like [`Self::open`]. With a number that has not been used, it is in a new tab, which is paused.
    pub(crate) fn open_in_tab(&mut self, place: Place, framing: Framing, new_tab: Option<TabId>) -> Pending<Revision> {
        let ticket = self.send_start(place, framing, new_tab);
        self.reply_to(ticket, Answer::into_started_revision)
    }

    fn send_start(&mut self, place: Place, framing: Framing, new_tab: Option<TabId>) -> Ticket {
        let Place { recipe, moment: Moment { generations, view } } = place;
        let ticket = match new_tab {
            Some(tab) => self.send(Command::StartTab(tab, recipe, generations)),
            None => {
                self.host.interrupt();
                self.send(Command::Start(recipe, generations))
            }
        };
        self.starts.push_back(Start { ticket, framing, view, is_return: false });
        ticket
    }

    /// Brings a tab to the front. It is paused until the clock is next set.
    pub(crate) fn show_tab(&mut self, tab: TabId, closes_front: bool) -> Pending<Revision> {
        let ticket = self.send(Command::ShowTab { tab, closes_front });
        self.starts.push_back(Start { ticket, framing: Framing::Stay, view: None, is_return: true });
        self.reply_to(ticket, Answer::into_started_revision)
    }

    /// One that is not in front.
    pub(crate) fn close_tab(&mut self, tab: TabId) {
        self.send(Command::CloseTab(tab));
    }

    /// Replaces the name, the author and the comments. It can be undone.
    pub(crate) fn describe(&mut self, description: Description) {
        self.send(Command::Describe(description));
    }

    /// Whether an edit, an undo or a redo has yet to be answered.
    pub(crate) fn is_being_edited(&self) -> bool {
        self.answered < self.last_edit
    }

    /// Looks for rare objects, which are then in [`Self::landmarks`].
    pub(crate) fn find_landmarks(&mut self, finds: bool) {
        self.adjust(Setting::FindLandmarks(finds));
    }

    /// Has close pictures come with what will become of each cell.
    pub(crate) fn explain(&mut self, explains: bool) {
        self.adjust(Setting::Explain(explains));
    }

    /// Goes to a generation first.
    pub(crate) fn toggle_at(&mut self, generation: u128, cells: Cells) {
        self.send(Command::GoTo(Destination::Generation(generation)));
        self.send(Command::Edit { edit: Edit::Blend(cells, Blend::Xor), gesture: None });
    }

    /// Tells what each soup makes from now on.
    pub(crate) fn collect_finds(&mut self) {
        self.adjust(Setting::CollectFinds);
    }

    /// Tells the outcome of each edit from now on.
    pub(crate) fn follow_edits(&mut self, follows: bool) {
        self.adjust(Setting::FollowEdits(follows));
    }

    /// Whether an undo or a redo has yet to be answered.
    pub(in crate::plugins) fn is_undoing(&self) -> bool {
        self.answered < self.last_undo
    }

    pub(in crate::plugins) fn adjust(&mut self, setting: Setting) {
        self.host.set(setting);
    }

    pub(in crate::plugins) fn interrupt(&mut self) {
        self.host.interrupt();
    }

    pub(in crate::plugins) fn new_gesture(&mut self) -> u64 {
        self.gestures += 1;
        self.gestures
    }

    /// Cells that are set between two news are undone together.
    fn gesture_for_cells(&mut self) -> u64 {
        let gesture = self.open_gesture.unwrap_or_else(|| self.new_gesture());
        *self.open_gesture.insert(gesture)
    }

    pub(crate) fn picture(&self) -> &Latest<Picture> {
        &self.picture
    }

    /// Takes the colours out of the picture: a copy would be a large part of a frame's time.
    pub(in crate::plugins) fn take_colours(&mut self) -> Raster<Rgba> {
        let texels = std::mem::take(&mut self.picture.value.raster.texels);
        self.picture.value.raster.with_texels(texels)
    }

    pub(crate) fn overview(&self) -> &Latest<Overview> {
        &self.overview
    }

    pub(crate) fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    /// A cell's state as the player sees it, if the picture is fine enough to tell.
    pub(crate) fn shown(&self, cell: Point) -> Option<u8> {
        self.picture.value.state(cell)
    }

    pub(crate) fn running_tasks(&self) -> Vec<RunningTask> {
        self.host.running_tasks()
    }

    pub(crate) fn has_answered_all(&self) -> bool {
        self.answered == self.host.last_ticket()
    }

    pub(in crate::plugins) fn is_starting(&self) -> bool {
        !self.starts.is_empty()
    }

    pub(crate) fn has_crashed(&self) -> bool {
        self.crash.is_some()
    }

    pub(crate) fn longest_wait(&self) -> Duration {
        self.host.longest_wait()
    }
}
