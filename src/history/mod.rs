//! One history for undo and for the timeline.
//!
//! Each change is an entry that names the entry it follows and its generation. The chain from a
//! start to the newest entry is the *line*. Any moment on the line is rebuilt exactly from the
//! nearest checkpoint before it, by stepping and replaying. Undo only picks another newest entry.

pub(crate) mod background;
mod change;
mod describing;
mod draft;
mod place;
mod populations;
mod recipe;
pub(crate) mod rerun;
mod thinning;
mod touched;
mod trace;
pub(crate) mod unedited;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::change::{Change, Edit};
pub use self::place::Place;
pub(crate) use self::place::{Moment, are_alike};
use self::populations::Populations;
pub use self::recipe::BoardId;
pub(crate) use self::recipe::{CopiedAt, Draft, MOST_BYTES_TO_SHARE, Recipe, Revision, TabId};
use crate::engine::error::Result;
use crate::engine::pattern::Description;
use crate::engine::{Config, Control, Pattern, PopulationLog, Rect, SharedPattern, Universe};

/// Stepping may go on for this long between checkpoints, which bounds the cost of a step back.
const CHECKPOINT_EVERY: Duration = Duration::from_millis(25);
/// And for this many times the cost of a checkpoint, which bounds the cost of recording.
const STEPPING_PER_CHECKPOINT: u32 = 20;
/// Copying more blocks than this would be felt as a stall. Such a board replays from its start.
const LARGEST_CHECKPOINT: u64 = 80 << 20;

type EntryId = u64;

#[derive(Clone)]
struct Entry {
    /// None for a start.
    parent: Option<EntryId>,
    generation: u128,
    change: Arc<Change>,
    board: BoardId,
    first_board: BoardId,
    /// None while it is the start's.
    description: Option<Arc<Description>>,
    /// Whether anything up to here was made by hand.
    is_drawn: bool,
    /// Entries of one gesture are undone together.
    gesture: Option<u64>,
    /// Where undoing this entry goes, and where redoing it does.
    before: u128,
    after: u128,
    /// The latest generation seen with this as the last change.
    reached: u128,
    checkpoints: BTreeMap<u128, SharedPattern>,
    populations: Populations,
}

/// The generations that a board has been through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timeline {
    /// The earliest that it can go back to.
    pub first: u128,
    /// The latest that it has reached.
    pub last: u128,
    /// Some generations in between, each with its population.
    pub populations: Vec<(u128, f64)>,
    /// Those at which it was edited.
    pub edits: Vec<u128>,
}

/// A universe with its past.
pub(crate) struct History {
    pub universe: Universe,
    tab: TabId,
    entries: BTreeMap<EntryId, Entry>,
    /// Never empty. Its last entry ends the line, and its first cannot be undone.
    done: Vec<EntryId>,
    undone: Vec<EntryId>,
    line: Vec<EntryId>,
    /// The place on the line of the last entry that the universe has taken in.
    applied: usize,
    budget: u64,
    until_checkpoint: Duration,
}

impl History {
    pub fn new(pattern: Pattern, config: &Config, control: &Control) -> Result<Self> {
        Self::in_tab(TabId::default(), pattern, config, control)
    }

    pub fn in_tab(tab: TabId, pattern: Pattern, config: &Config, control: &Control) -> Result<Self> {
        let universe = Universe::new(&pattern, config, control)?;
        let budget = (config.max_memory / 8).min(1 << 30);
        let generation = pattern.generation;
        let (entries, done, undone, line) = Default::default();
        let mut history =
            Self { universe, tab, entries, done, undone, line, applied: 0, budget, until_checkpoint: CHECKPOINT_EVERY };
        history.record(Change::Start(pattern.into()).into(), None, 0, generation);
        Ok(history)
    }

    /// Lowers the budget.
    pub fn limit_to(&mut self, bytes: u64) {
        self.budget = self.budget.min(bytes);
    }

    /// Makes a change now. In the past, that starts a new future. On an error nothing has changed.
    pub fn change(&mut self, change: Change, gesture: Option<u64>, control: &Control) -> Result<()> {
        let before = self.universe.generation();
        change.apply(&mut self.universe, control)?;
        self.record(change.into(), gesture, before, self.universe.generation());
        self.keep_within_budget();
        Ok(())
    }

    /// Makes changes that are undone together. On an error, those before it stay.
    pub fn change_together(&mut self, changes: Vec<Change>, control: &Control) -> Result<()> {
        let gesture = self.own_gesture();
        changes.into_iter().try_for_each(|change| self.change(change, Some(gesture), control))
    }

    /// Editors count their gestures up from 0.
    fn own_gesture(&self) -> u64 {
        u64::MAX - self.next_id()
    }

    /// Adds an entry after the last one that was applied, and counts it as applied too.
    fn record(&mut self, change: Arc<Change>, gesture: Option<u64>, before: u128, generation: u128) -> &mut Entry {
        let (id, is_start) = (self.next_id(), change.start().is_some());
        let latest = self.line.last().map(|id| &self.entries[id]).filter(|_| !is_start);
        let (first_board, description) =
            latest.map_or((BoardId(id), None), |latest| (latest.first_board, latest.description.clone()));
        self.forget_redo();
        let future = self.line.split_off(if is_start { 0 } else { self.applied + 1 });
        // A drawing whose future is replaced by another is no longer the same drawing.
        let forks = future.iter().any(|id| gesture.is_none() || self.entries[id].gesture != gesture);
        let parent = self.line.last().copied();
        let board = parent.filter(|_| !forks).map_or(BoardId(id), |parent| self.entries[&parent].board);
        self.applied = self.line.len();
        self.line.push(id);
        self.done.push(id);
        let first = parent.map_or(generation, |_| self.first_generation());
        self.entries.entry(id).or_insert(Entry {
            parent,
            generation,
            change,
            board,
            first_board,
            description,
            is_drawn: !is_start,
            gesture,
            before,
            after: generation,
            reached: generation,
            checkpoints: BTreeMap::new(),
            populations: Populations::since(first),
        })
    }

    /// The newest entry is dropped only for a newer one, so no id is used twice.
    fn next_id(&self) -> EntryId {
        self.entries.last_key_value().map_or(self.tab.first_entry(), |(id, _)| id + 1)
    }

    fn forget_redo(&mut self) {
        for id in self.undone.drain(..) {
            self.entries.remove(&id);
        }
    }

    pub fn forget_undo(&mut self) {
        self.done.drain(..self.done.len() - 1);
        self.drop_unreachable_entries();
    }

    pub fn can_undo(&self) -> bool {
        self.done.len() > 1
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back the last gesture, and returns the generation to [advance](Self::advance) to.
    /// `now` is the generation that the user is at, or on the way to.
    pub fn undo(&mut self, now: u128, control: &Control) -> Result<u128> {
        let count = self.gesture_length(self.done[1..].iter().rev());
        let Some(first) = self.done.get(self.done.len() - count) else { return Ok(now) };
        let goal = self.switch_line(self.done[self.done.len() - count - 1], self.entries[first].before, control)?;
        if let Some(last) = self.done.last().and_then(|last| self.entries.get_mut(last)) {
            last.after = now;
        }
        self.undone.extend(self.done.drain(self.done.len() - count..).rev());
        Ok(goal)
    }

    /// The opposite of [`Self::undo`].
    pub fn redo(&mut self, now: u128, control: &Control) -> Result<u128> {
        let count = self.gesture_length(self.undone.iter().rev());
        let Some(&last) = self.undone.get(self.undone.len() - count) else { return Ok(now) };
        let goal = self.switch_line(last, self.entries[&last].after, control)?;
        self.done.extend(self.undone.drain(self.undone.len() - count..).rev());
        Ok(goal)
    }

    fn gesture_length<'a>(&self, mut ids: impl Iterator<Item = &'a EntryId>) -> usize {
        let Some(first) = ids.next() else { return 0 };
        let gesture = self.entries[first].gesture;
        1 + ids.take_while(|id| gesture.is_some() && self.entries[id].gesture == gesture).count()
    }

    fn line_to(&self, end: EntryId) -> Vec<EntryId> {
        let mut line: Vec<_> = std::iter::successors(Some(end), |id| self.entries[id].parent).collect();
        line.reverse();
        line
    }

    /// Goes to `goal` or to a moment from which to [advance](Self::advance) to it. Returns the
    /// goal, which is moved up to the start if it lies before.
    pub fn seek(&mut self, goal: u128, control: &Control) -> Result<u128> {
        self.switch_line(self.line[self.line.len() - 1], goal, control)
    }

    fn switch_line(&mut self, end: EntryId, goal: u128, control: &Control) -> Result<u128> {
        let line = self.line_to(end);
        let goal = goal.max(self.entries[&line[0]].generation);
        let until = |place: usize| line.get(place + 1).map_or(goal, |next| self.entries[next].generation.min(goal));
        let stored = |(place, id): (usize, &EntryId)| {
            let entry = &self.entries[id];
            let checkpoint = entry.checkpoints.range(..=until(place)).next_back().map(|(_, pattern)| pattern);
            Some((place, checkpoint.or(entry.change.start())?))
        };
        let (place, pattern) = line.iter().enumerate().rev().find_map(stored).expect("a line begins with a start");
        let now = self.universe.generation();
        let is_on_the_way = line.get(self.applied) == Some(&self.line[self.applied]) && now <= until(self.applied);
        if !is_on_the_way || (self.applied, now) < (place, pattern.generation) {
            self.universe = Universe::new(pattern, self.universe.config(), control)?;
            (self.applied, self.until_checkpoint) = (place, CHECKPOINT_EVERY);
        }
        self.line = line;
        Ok(goal)
    }

    /// Steps towards `goal` until the control yields, replaying the changes on the way.
    /// Returns whether it has arrived.
    pub fn advance(&mut self, goal: u128, control: &Control) -> Result<bool> {
        loop {
            let now = self.universe.generation();
            let next = self
                .line
                .get(self.applied + 1)
                .map(|id| &self.entries[id])
                .filter(|next| next.generation <= goal.max(now));
            let stop = next.map_or(goal, |next| next.generation);
            let started = control.now();
            if let Some(next) = next.filter(|next| next.generation == now) {
                next.change.apply(&mut self.universe, &control.without_deadline())?;
                self.applied += 1;
                continue;
            } else if now >= goal {
                return Ok(true);
            }
            let entry = self.entries.get_mut(&self.line[self.applied]).expect("the line's entries are kept");
            entry.populations.suit(if self.universe.takes_leaps() {
                0
            } else {
                self.universe.block_count(Rect::WORLD)
            });
            let outcome = self.universe.advance_and_count(stop - now, control, &mut entry.populations);
            self.after_stepping(control.now() - started, control);
            if outcome? < stop - now {
                return Ok(false);
            }
        }
    }

    fn last_entry(&self) -> &Entry {
        &self.entries[&self.line[self.line.len() - 1]]
    }

    fn current_entry(&mut self) -> &mut Entry {
        self.entries.get_mut(&self.line[self.applied]).expect("the line's entries are kept")
    }

    fn after_stepping(&mut self, time: Duration, control: &Control) {
        let generation = self.universe.generation();
        let entry = self.current_entry();
        entry.reached = entry.reached.max(generation);
        self.until_checkpoint = self.until_checkpoint.saturating_sub(time);
        if self.until_checkpoint.is_zero() {
            self.checkpoint(control);
        }
    }

    fn checkpoint(&mut self, control: &Control) {
        let started = control.now();
        if self.universe.checkpoint_bytes() <= LARGEST_CHECKPOINT.min(self.budget / 2) {
            let pattern = self.universe.pattern();
            self.current_entry().checkpoints.insert(pattern.generation, pattern.into());
            self.keep_within_budget();
        }
        self.until_checkpoint = CHECKPOINT_EVERY.max((control.now() - started) * STEPPING_PER_CHECKPOINT);
    }

    /// Counts the population, and notes it for the timeline.
    pub fn sample_population(&mut self) -> u128 {
        let (generation, population) = (self.universe.generation(), self.universe.population());
        self.current_entry().populations.note(generation, population);
        population
    }

    pub fn timeline(&self) -> Timeline {
        let entries = || self.line.iter().map(|id| &self.entries[id]);
        let ends = entries().skip(1).map(|next| next.generation).chain([u128::MAX]);
        let populations = entries()
            .zip(ends)
            .flat_map(|(entry, end)| entry.populations.samples.iter().copied().take_while(move |&(at, _)| at < end));
        let mut edits: Vec<u128> = entries().skip(1).map(|entry| entry.generation).collect();
        edits.dedup();
        Timeline {
            first: self.first_generation(),
            last: entries().next_back().map_or(0, |last| last.reached),
            populations: populations.collect(),
            edits,
        }
    }

    pub fn first_generation(&self) -> u128 {
        self.entries[&self.line[0]].generation
    }

    /// The pattern that the line starts from.
    pub fn start(&self) -> &SharedPattern {
        self.entries[&self.line[0]].change.start().expect("a line begins with a start")
    }

    /// The board as it is now, with its name and comments.
    pub fn pattern(&self) -> Pattern {
        Pattern { description: self.description().clone(), ..self.universe.pattern() }
    }
}
