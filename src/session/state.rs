//! The session: a command if one has its turn, else a picture if one is due, else some stepping.

use std::collections::VecDeque;
use std::time::Duration;

use super::answers::{self, Answerer};
use super::edits::{self, Plan};
use super::evolve::evolve;
use super::flooding::flood;
use super::goal::Goal;
use super::outcomes::OutcomeWatch;
use super::protocol::{Answer, Command, Destination, Event, Pace, Reply, Request, Setting, Ticket};
use super::publish::{Busyness, Publisher};
use super::questions::AnyAnswer;
use super::ripples::Rippler;
use super::tabs::BackgroundTabs;
use super::task::{Task, TaskKind, Turn};
use crate::analysis::settling::SAMPLE_EVERY;
use crate::engine::error::Result;
use crate::engine::{Blend, Cells, Config, Control, Error, Pattern, Rect, Universe};
use crate::format::ReadOptions;
use crate::history::{Change, Edit, History, Recipe, Revision};
use crate::picture::ColourMode;
use crate::picture::colouring::ViewRequest;

/// Keeps HashLife at unlimited speed from racing to the coordinate limit. Leaps go further.
const UNLIMITED_STRIDE: u128 = 4096;
/// The tiles need no power of two, and samples this far apart tell sooner that a board has settled.
const UNLIMITED_STRIDE_ON_TILES: u128 = 32 * SAMPLE_EVERY;

#[derive(Clone, Debug, Default)]
pub(crate) struct SessionOptions {
    pub config: Config,
    /// For what is pasted.
    pub reading: ReadOptions,
    /// Lowers the history's share of the memory budget.
    pub history_bytes: Option<u64>,
    /// Whether anyone wants an [`Event::Draft`] for each revision.
    pub sends_drafts: bool,
}

/// What a session will do with its next slice of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Work {
    Command(Task),
    Publish,
    /// Looking for landmarks.
    SearchLandmarks,
    /// Bringing the unedited board up to date.
    Ripple,
    /// Bringing the chart of when regions came to rest up to date.
    Chart,
    /// Towards the goal, which may be a task.
    Step(Option<Task>),
}

pub(crate) struct Session {
    /// Of the tab in front.
    history: History,
    background: BackgroundTabs,
    publisher: Publisher,
    outcome_watch: OutcomeWatch,
    queue: VecDeque<(Ticket, Command)>,
    events: Vec<Event>,
    goal: Option<Goal>,
    pace: Pace,
    is_held: bool,
    owed: u128,

    tasks_begun: u64,
    has_started: bool,
    reading: ReadOptions,
    sends_drafts: bool,
}

impl Session {
    /// Paused, on an empty plane.
    pub fn new(options: &SessionOptions) -> Result<Self> {
        let mut history = History::new(Pattern::default(), &options.config, &Control::new())?;
        let history_bytes = options.history_bytes.unwrap_or(u64::MAX);
        history.limit_to(history_bytes);
        Ok(Self {
            history,
            background: BackgroundTabs::new(options.config.max_memory, history_bytes),
            publisher: Publisher::default(),
            outcome_watch: OutcomeWatch::default(),
            queue: VecDeque::new(),
            events: Vec::new(),
            goal: None,
            pace: Pace::Paused,
            is_held: false,
            owed: 0,

            tasks_begun: 0,
            has_started: false,
            reading: options.reading.clone(),
            sends_drafts: options.sends_drafts,
        })
    }

    pub(super) fn universe(&self) -> &Universe {
        &self.history.universe
    }

    pub(super) fn submit(&mut self, request: Request) {
        match request {
            Request::Do(ticket, command) => self.queue.push_back((ticket, command)),
            Request::Set(Setting::Pace(pace)) => {
                (self.pace, self.owed) = (pace, 0);
                if pace == Pace::UntilSettled {
                    self.publisher.settling_watch.stop_sampling();
                }
                self.goal.take_if(|goal| goal.journey().is_none());
            }
            Request::Set(Setting::Owe { generations, most }) if self.pace() != Pace::Paused => {
                self.owed = self.owed.saturating_add(generations).min(most);
            }
            Request::Set(Setting::Owe { .. }) => {}
            Request::Set(Setting::View(view)) => {
                self.publisher.want(view);
                self.publisher.landmark_search.after_moving();
            }
            Request::Set(Setting::FindLandmarks(is_on)) => {
                self.publisher.landmark_search.switch(is_on, &mut self.events)
            }
            Request::Set(Setting::Hold(is_held)) => {
                (self.is_held, self.owed) = (is_held, 0);
                self.goal.take_if(|goal| goal.journey().is_none());
            }
            Request::Set(Setting::ShowRipples(is_on)) => {
                self.publisher.rippler = Rippler::new(is_on);
                self.publisher.after_recolouring();
            }
            Request::Set(Setting::Explain(explains)) => {
                self.publisher.explains = explains;
                self.publisher.after_recolouring();
            }
            Request::Set(Setting::FollowEdits(is_on)) => self.outcome_watch.is_on = is_on,
            Request::Set(Setting::CollectFinds) => self.publisher.landmark_search.collect(),
            Request::Set(Setting::PictureTaken) => self.publisher.picture_waits = false,
            Request::Set(Setting::WatchForSettling(watch)) => self.publisher.watches_for_settling = watch,
        }
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The journey or leap that is under way.
    pub(super) fn ongoing(&self) -> Option<Task> {
        self.goal.as_ref()?.task
    }

    /// None if there is nothing to do until the next request.
    pub(super) fn next_work(&mut self, now: Duration) -> Option<Work> {
        let journey = self.goal.as_ref().and_then(Goal::journey);
        // The steps of a short replay would only be a flicker.
        let is_in_transit = journey.is_some_and(|journey| !journey.is_long(now));
        // Otherwise one command that waits for a distant arrival would hold up the way out.
        let is_called_off = || self.queue.iter().any(|(_, command)| command.changes_course());
        let has_turn = |command: &Command| match command.turn() {
            _ if journey.is_none() => true,
            Turn::AtOnce => true,
            Turn::Soon => !is_in_transit,
            Turn::OnArrival => !is_in_transit && is_called_off(),
        };
        let needs_charting = self.publisher.needs_charting(&self.history, self.has_stepping(), now);
        if let Some(kind) = self.queue.front().filter(|(_, first)| has_turn(first)).map(|(_, first)| first.kind()) {
            Some(Work::Command(self.new_task(kind, now)))
        } else if journey.is_none() && self.publisher.rippler.is_behind(&self.history) {
            // A picture without its ripples would be a flicker, unless they are long in coming.
            let is_overdue = self.publisher.rippler.is_late(now) && self.publisher.is_due(Busyness::Waiting, now);
            Some(if is_overdue { Work::Publish } else { Work::Ripple })
        } else if !is_in_transit && self.publisher.is_due(self.busyness(), now) {
            Some(Work::Publish)
        } else if journey.is_none() && needs_charting {
            Some(Work::Chart)
        } else if journey.is_none() && self.publisher.landmark_search.is_due(self.busyness() == Busyness::Paused, now) {
            Some(Work::SearchLandmarks)
        } else {
            self.has_stepping().then(|| Work::Step(self.ongoing()))
        }
    }

    /// Does what [`Self::next_work`] has just named. Stepping ends at the control's deadline, and a
    /// task is given up if the control is stopped.
    pub(super) fn work(&mut self, work: Work, control: &Control) {
        match work {
            Work::Command(_) => self.take_command(&control.without_deadline()),
            Work::Publish => {
                let busyness = self.busyness();
                self.publisher.publish(&mut self.history, busyness, control, &mut self.events);
            }
            Work::Ripple => {
                self.publisher.rippler.catch_up(&self.history, control);
                if !self.publisher.rippler.is_behind(&self.history) {
                    self.publisher.after_recolouring();
                }
            }
            Work::Chart => match self.publisher.charting.catch_up(&self.history, control) {
                Ok(false) => {}
                Ok(true) => self.publisher.after_recolouring(),
                Err(error) => self.events.push(Event::Notice(format!("These colours need a second board: {error}"))),
            },
            Work::SearchLandmarks => {
                let (view, is_paused) = (self.publisher.view(), self.busyness() == Busyness::Paused);
                let Publisher { landmark_search, rippler, .. } = &mut self.publisher;
                landmark_search.search(&mut self.history, rippler, view, is_paused, control, &mut self.events);
            }
            Work::Step(_) => {
                let before = self.history.revision();
                let stepped = self.step(control);
                self.watch_for_settling(before);
                self.publisher.after_stepping(*stepped.as_ref().unwrap_or(&0));
                if let Err(error) = stepped {
                    (self.pace, self.owed) = (Pace::Paused, 0);
                    self.events.push(Event::Stalled(error));
                }
            }
        }
    }

    /// After anything that may have moved or changed the board, which had the revision `before`.
    fn watch_for_settling(&mut self, before: Revision) {
        if self.history.revision() != before {
            self.publisher.settling_watch = Default::default();
        }
        if let Some(fate) = self.publisher.settling_watch.follow(&self.history.universe)
            && self.pace == Pace::UntilSettled
        {
            (self.pace, self.goal) = (Pace::Paused, self.goal.take().filter(|goal| goal.journey().is_some()));
            self.events.push(Event::Fate(fate));
        }
    }

    fn new_task(&mut self, kind: TaskKind, since: Duration) -> Task {
        self.tasks_begun += 1;
        Task { kind, id: self.tasks_begun, since }
    }

    fn pace(&self) -> Pace {
        if self.is_held { Pace::Paused } else { self.pace }
    }

    fn has_stepping(&self) -> bool {
        let is_restless =
            self.pace() == Pace::UntilSettled || (self.pace() == Pace::Unlimited && !self.universe().is_asleep());
        self.goal.is_some() || self.owed > 0 || is_restless
    }

    fn busyness(&self) -> Busyness {
        let to = self.goal.as_ref().map_or(0, |goal| goal.to);
        let in_pairs =
            self.pace == Pace::Unlimited || self.goal.as_ref().is_some_and(|goal| to.saturating_sub(goal.from) > 1);
        match self.has_stepping() {
            false if self.pace == Pace::Paused => Busyness::Paused,
            false => Busyness::Waiting,
            true if in_pairs && (self.universe().generation() ^ to) & 1 == 1 => Busyness::MidPair,
            true => Busyness::Busy,
        }
    }

    /// The generation that the user is at, or has asked to go to.
    fn destination(&self) -> u128 {
        self.goal.as_ref().filter(|goal| goal.journey().is_some()).map_or(self.universe().generation(), |goal| goal.to)
    }

    fn head_for(&mut self, to: u128, kind: Option<TaskKind>, control: &Control) {
        let task = kind.map(|kind| self.new_task(kind, control.now()));
        self.goal = Some(Goal { from: self.universe().generation(), to, task });
    }

    /// Returns the number of generations stepped.
    fn step(&mut self, control: &Control) -> Result<u128> {
        if self.goal.is_none() {
            self.keep_pace(control)?;
        }
        let Some(goal) = self.goal.take() else { return Ok(0) };
        let now = self.universe().generation();
        if control.is_stopped() {
            return self.stop_here().map(|()| 0);
        }
        let mut stop = goal.to;
        // An envelope needs every generation, however the board gets there.
        let has_envelope = |view: &ViewRequest| view.mode == ColourMode::Envelope && self.universe().rule().is_plain();
        if let Some(view) = self.publisher.wanted.filter(|view| now < goal.to && has_envelope(view)) {
            self.publisher.colourist.observe(&self.history.universe, view)?;
            stop = now + 1;
        }
        if let Some(sample) =
            self.publisher.settling_watch.next_sample().filter(|&at| at > now && goal.journey().is_none())
        {
            stop = stop.min(sample);
        }
        if now < goal.to
            && let Some(next) = self.outcome_watch.follow(&self.history, control, &mut self.events)
        {
            stop = stop.min(next);
        }
        let stop = if now >= goal.to { goal.to } else { stop };
        if !self.history.advance(stop, &goal.rest(now, control))? || stop < goal.to {
            self.goal = Some(goal);
        }
        Ok(self.universe().generation() - now)
    }

    /// The changes made at this very generation belong to it.
    fn stop_here(&mut self) -> Result<()> {
        self.goal = None;
        self.history.advance(self.universe().generation(), &Control::new()).map(drop)
    }

    /// Turns the generations owed into a goal.
    fn keep_pace(&mut self, control: &Control) -> Result<()> {
        let (now, owed) = (self.universe().generation(), std::mem::take(&mut self.owed));
        let ahead = |generations: u128| now.checked_add(generations).ok_or(Error::GenerationLimit);
        let stride = match self.pace {
            Pace::Unlimited if self.universe().takes_leaps() => UNLIMITED_STRIDE,
            Pace::Unlimited => UNLIMITED_STRIDE_ON_TILES,
            _ if owed >= UNLIMITED_STRIDE => owed,
            _ => SAMPLE_EVERY,
        };
        let watch = &mut self.publisher.settling_watch;
        match self.pace {
            Pace::Backwards => watch.stop_sampling(),
            _ => watch.sample_every(stride, &self.history.universe),
        }
        let (to, kind) = match (self.pace, watch.next_sample()) {
            // Going back is a replay from further back, which a pause must not cut short.
            (Pace::Backwards, _) => (self.history.seek(now.saturating_sub(owed), control)?, Some(TaskKind::Travelling)),
            (Pace::Unlimited, _) => (ahead(stride)? & !1, None),
            (Pace::UntilSettled, Some(sample)) => (sample, None),
            _ => (ahead(owed)?, (owed > UNLIMITED_STRIDE).then_some(TaskKind::Leaping)),
        };
        self.head_for(to, kind, control);
        Ok(())
    }

    fn take_command(&mut self, control: &Control) {
        let Some((first, mut command)) = self.queue.pop_front() else { return };
        let mut tickets = vec![first];
        while let Some((ticket, _)) = self.queue.pop_front_if(|(_, next)| absorb(&mut command, next)) {
            tickets.push(ticket);
        }
        // A tab that comes back has had its draft.
        let sends_drafts = self.sends_drafts && !matches!(command, Command::ShowTab { .. });
        let before = self.history.revision();
        let result = self.carry_out(command, control);
        self.watch_for_settling(before);
        for ticket in tickets {
            self.events.push(Event::Reply(Reply { ticket, result: result.clone() }));
            self.publisher.after_command(ticket);
        }
        if sends_drafts {
            self.events.extend(self.history.drafts_since(before).into_iter().map(Event::Draft));
        }
    }

    fn carry_out(&mut self, command: Command, control: &Control) -> Result<Answer> {
        if command.turn() == Turn::OnArrival && self.goal.as_ref().and_then(Goal::journey).is_some() {
            self.stop_here()?;
        }

        let (now, mut answer) = (self.destination(), Answer::Done);
        let to = match command {
            Command::Ask(question) => {
                let mut answerer = Answerer {
                    history: &mut self.history,
                    publisher: &self.publisher,
                    reading: &self.reading,
                    control,
                };
                return question.put_to(&mut answerer).map(Answer::ToQuestion);
            }
            Command::SetEngine(engine) => {
                return self.history.universe.set_engine(engine, control).map(|()| Answer::Done);
            }
            Command::Start(recipe, generations) => {
                let to = destination_of(&recipe, generations);
                self.history.open(recipe, control)?;
                // The blank board that the session begins with is nothing to go back to.
                if !std::mem::replace(&mut self.has_started, true) {
                    self.history.forget_undo();
                }
                return Ok(self.started(to, control));
            }
            Command::StartTab(tab, recipe, generations) => {
                let to = destination_of(&recipe, generations);
                let history = self.background.start(tab, recipe, &self.history, control)?;
                self.bring_to_front(history, false);
                return Ok(self.started(to, control));
            }
            Command::ShowTab { tab, closes_front } => {
                let (history, to) =
                    self.background.take(tab, Some(&self.history).filter(|_| !closes_front), control)?;
                self.bring_to_front(history, closes_front);
                return Ok(self.started(to, control));
            }
            Command::CloseTab(tab) => return self.background.close(tab, &mut self.history).map(|()| Answer::Done),
            Command::Describe(description) => {
                self.history.describe(description);
                return Ok(Answer::Done);
            }
            Command::SetWorld(rule, board) => {
                let board = board.unwrap_or(self.universe().board());
                return self.carry_out_plan(edits::set_world(rule, board, self.universe())?, control);
            }
            Command::Edit { edit, gesture: None } => {
                return self.carry_out_plan(edits::whole_edit(edit, self.universe(), control)?, control);
            }
            Command::Edit { edit, gesture } => return self.change(Change::Edit(edit), gesture, control),
            Command::SetState { cell, state, gesture } => {
                return self.change(
                    Change::Edit(edits::set_state(cell, state, self.universe())?),
                    Some(gesture),
                    control,
                );
            }
            Command::Flood(cell, state) => {
                return self.carry_out_plan(Plan::of(flood(cell, state, self.universe(), control)?), control);
            }
            Command::PlacePattern(pattern, corner, mode) => {
                return self
                    .carry_out_plan(edits::place_pattern(&pattern, corner, mode, self.universe(), control)?, control);
            }
            Command::Place(stamp, cell, mode) => {
                return self.carry_out_plan(edits::place(stamp, cell, mode, self.universe(), control)?, control);
            }
            Command::Move { from, orientation, to } => {
                return self
                    .carry_out_move(edits::move_cells(from, orientation, to, self.universe(), control)?, control);
            }
            Command::TurnHexagons { rect, orientation, pivot } => {
                return self.carry_out_move(
                    edits::turn_hexagons(rect, orientation, pivot, self.universe(), control)?,
                    control,
                );
            }
            Command::Evolve(rect, evolution) => {
                return self.carry_out_move(evolve(rect, evolution, self.universe(), control)?, control);
            }
            Command::Cut(rect) => {
                let copied = answers::copy(self.universe(), rect, control)?;
                let plan = edits::whole_edit(Edit::Replace(rect, Cells::default()), self.universe(), control)?;
                return self.carry_out_plan(plan, control).and(Ok(Answer::ToQuestion(AnyAnswer::CopyCells(copied))));
            }
            Command::Undo if self.history.can_undo() => {
                answer = Answer::Undone(self.history.revision());
                self.history.undo(now, control)?
            }
            Command::Redo if self.history.can_redo() => {
                let to = self.history.redo(now, control)?;
                answer = Answer::Redone(self.history.revision());
                to
            }
            Command::Undo | Command::Redo => now,
            Command::GoTo(Destination::Generation(to) | Destination::Scrub(to)) => self.seek(to, control)?,
            Command::GoTo(Destination::Ahead(by)) => self.seek(now.saturating_add(by), control)?,
            Command::GoTo(Destination::Back(by)) => self.seek(now.saturating_sub(by), control)?,
        };
        self.head_for(to, Some(TaskKind::Travelling), control);
        Ok(answer)
    }

    fn carry_out_plan(&mut self, plan: Plan, control: &Control) -> Result<Answer> {
        let before = self.outcome_watch.before(&plan.changes, &self.history);
        self.history.change_together(plan.changes, control)?;
        self.outcome_watch.after(before, None, &self.history);
        self.goal = None;
        self.events.extend(plan.notices.into_iter().map(Event::Notice));
        Ok(Answer::Done)
    }

    fn carry_out_move(&mut self, (plan, rect): (Plan, Rect), control: &Control) -> Result<Answer> {
        self.carry_out_plan(plan, control)?;
        Ok(Answer::Moved(self.history.revision(), rect))
    }

    /// An envelope would have a gap if the way ahead were cut short by a checkpoint.
    fn seek(&mut self, to: u128, control: &Control) -> Result<u128> {
        let is_watched = self.publisher.wanted.is_some_and(|view| view.mode == ColourMode::Envelope);
        if is_watched && to >= self.universe().generation() { Ok(to) } else { self.history.seek(to, control) }
    }

    fn change(&mut self, change: Change, gesture: Option<u64>, control: &Control) -> Result<Answer> {
        let before = self.outcome_watch.before([&change], &self.history);
        self.history.change(change, gesture, control)?;
        self.outcome_watch.after(before, gesture, &self.history);
        self.goal = None;
        Ok(Answer::Done)
    }

    fn bring_to_front(&mut self, history: History, closes_front: bool) {
        let left = std::mem::replace(&mut self.history, history);
        if !closes_front {
            self.background.add(left, self.goal.as_ref().filter(|goal| goal.journey().is_some()).map(|goal| goal.to));
        }
        self.pace = Pace::Paused;
        self.publisher.rippler.forget_board();
    }

    fn started(&mut self, destination: Option<u128>, control: &Control) -> Answer {
        (self.goal, self.owed) = (None, 0);
        if let Some(to) = destination {
            self.head_for(to, Some(TaskKind::Travelling), control);
        }
        let pattern = self.history.start();
        Answer::Started {
            revision: self.history.revision(),
            frame: pattern.board.finite_rect().filter(|board| board.area() < 1 << 18).or_else(|| pattern.bounds()),
            is_soup: pattern.soup().is_some(),
            notice: pattern.description.notice.clone(),
        }
    }
}

/// None if the start is all that there is to it.
fn destination_of(recipe: &Recipe, generations: u128) -> Option<u128> {
    (generations > 0 || !recipe.changes.is_empty()).then(|| recipe.generation().saturating_add(generations))
}

/// Makes `command` do the work of `next` as well, if it can.
fn absorb(command: &mut Command, next: &mut Command) -> bool {
    if command.is_scrub() && next.is_scrub() {
        std::mem::swap(command, next);
        return true;
    }
    match (command, next) {
        (
            Command::Edit { edit: Edit::Blend(cells, blend @ (Blend::Or | Blend::Erase)), gesture: gesture @ Some(_) },
            Command::Edit { edit: Edit::Blend(more, next_blend), gesture: next_gesture },
        ) if (&*blend, &*gesture) == (next_blend, next_gesture) => {
            cells.blend(more, Blend::Or);
            true
        }
        _ => false,
    }
}
