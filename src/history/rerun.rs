//! A second board that goes through the history again, while the first stays where it is.

use std::collections::VecDeque;
use std::sync::Arc;

use super::History;
use super::change::Change;
use crate::engine::error::{Result, afford};
use crate::engine::{Control, Universe};

pub(crate) struct Rerun {
    pub universe: Universe,
    ahead: VecDeque<(u128, Arc<Change>)>,
}

impl Rerun {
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
    /// Names the last change on the line that is not after `generation`.
    pub fn last_change_by(&self, generation: u128) -> Option<u64> {
        self.line[..self.line.partition_point(|id| self.entries[id].generation <= generation)].last().copied()
    }

    /// At or before `generation`, which is not before the first.
    pub fn replay_from(&self, generation: u128, control: &Control) -> Result<Rerun> {
        afford(2 * u128::from(self.universe.bytes()), self.universe.config().max_memory)?;
        self.replay(self.line.len(), generation, |_| true, control)
    }

    /// From within the first `entries` of the line, with the later changes that are wanted. It gets the memory that the
    /// universe leaves.
    pub(super) fn replay(
        &self,
        entries: usize,
        generation: u128,
        is_wanted: fn(&Change) -> bool,
        control: &Control,
    ) -> Result<Rerun> {
        let stored = |place: usize| {
            let entry = &self.entries[&self.line[place]];
            let until = self.line.get(place + 1).map_or(u128::MAX, |next| self.entries[next].generation);
            let checkpoint = entry.checkpoints.range(..=until.min(generation)).next_back();
            Some((place, checkpoint.map(|(_, pattern)| pattern).or(entry.change.start())?))
        };
        let (place, pattern) = (0..entries).rev().find_map(stored).expect("a line begins with a start");
        let ahead = self.line[place + 1..].iter().map(|id| &self.entries[id]).filter(|entry| is_wanted(&entry.change));
        let config = self.universe.config();
        let config = config.clone().with_max_memory(config.max_memory - self.universe.bytes());
        Ok(Rerun {
            universe: Universe::new(pattern, &config, control)?,
            ahead: ahead.map(|entry| (entry.generation, entry.change.clone())).collect(),
        })
    }
}
