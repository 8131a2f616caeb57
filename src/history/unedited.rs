//! The board as it would be had nobody edited it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::change::Change;
use super::{EntryId, History};
use crate::engine::error::{Result, afford};
use crate::engine::{Control, Universe};

pub(crate) struct Unedited {
    pub universe: Universe,
    /// The changes of rule or board that lie ahead.
    ahead: VecDeque<(u128, Arc<Change>)>,
    /// The entries that it depends on: all of the line's but the edits.
    entries: Vec<EntryId>,
}

impl Unedited {
    /// Steps towards `goal` until the control yields.
    pub fn advance(&mut self, goal: u128, control: &Control) -> Result<()> {
        loop {
            let now = self.universe.generation();
            while let Some((_, change)) = self.ahead.pop_front_if(|(generation, _)| *generation <= now) {
                change.apply(&mut self.universe, &control.without_deadline())?;
            }
            let stop = self.ahead.front().map_or(goal, |(generation, _)| goal.min(*generation));
            if now >= goal || self.universe.advance(stop - now, control)? < stop - now {
                return Ok(());
            }
        }
    }
}

impl History {
    fn is_edit(&self, id: &EntryId) -> bool {
        matches!(*self.entries[id].change, Change::Edit(_))
    }

    /// Whether the universe has taken in any edit.
    pub fn is_edited(&self) -> bool {
        self.line[..=self.applied].iter().any(|id| self.is_edit(id))
    }

    /// Changes whenever the universe does, other than by stepping.
    pub fn last_change(&self) -> u64 {
        self.line[self.applied]
    }

    /// Whether it can be advanced to the present.
    pub fn suits(&self, unedited: &Unedited) -> bool {
        unedited.universe.generation() <= self.universe.generation()
            && self.line.iter().filter(|id| !self.is_edit(id)).eq(&unedited.entries)
    }

    /// At or before the first edit. It gets the memory that the universe leaves.
    pub fn unedited(&self, control: &Control) -> Result<Unedited> {
        let (config, bytes) = (self.universe.config(), self.universe.bytes());
        // A second board, and a copy of the cells of both to compare.
        afford(3 * u128::from(bytes), config.max_memory)?;
        let first_edit = self.line.iter().position(|id| self.is_edit(id)).unwrap_or(self.line.len());
        let stored = |place: usize| {
            let entry = &self.entries[&self.line[place]];
            let until = self.line.get(place + 1).map_or(u128::MAX, |next| self.entries[next].generation);
            let checkpoint = entry.checkpoints.range(..=until.min(self.universe.generation())).next_back();
            Some((place, checkpoint.map(|(_, pattern)| pattern).or(entry.change.start())?))
        };
        let (place, pattern) = (0..first_edit).rev().find_map(stored).expect("a line begins with a start");
        let ahead = self.line[place + 1..].iter().filter(|id| !self.is_edit(id)).map(|id| &self.entries[id]);
        Ok(Unedited {
            universe: Universe::new(pattern, &config.clone().with_max_memory(config.max_memory - bytes), control)?,
            ahead: ahead.map(|entry| (entry.generation, entry.change.clone())).collect(),
            entries: self.line.iter().copied().filter(|id| !self.is_edit(id)).collect(),
        })
    }
}
