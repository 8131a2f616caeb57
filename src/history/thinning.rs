//! Keeps a history inside its memory budget.
//!
//! Checkpoints go first, since losing one only costs time. If the changes themselves are too much,
//! the oldest can no longer be undone, and at the very last the present becomes the start.

use hashbrown::HashSet;

use super::{Change, Entry, EntryId, History};
use crate::engine::SharedPattern;

const MOST_CHECKPOINTS: usize = 200;

impl Entry {
    fn log_bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&self.populations.samples[..])) as u64 + self.change.bytes()
    }
}

impl History {
    fn checkpoints(&self) -> impl Iterator<Item = &SharedPattern> {
        self.entries.values().flat_map(|entry| entry.checkpoints.values())
    }

    /// The line's own start is not counted: without it there would be no timeline at all.
    pub(super) fn bytes(&self) -> u64 {
        let log: u64 = self.entries.values().map(Entry::log_bytes).sum();
        log - self.start().bytes() + self.checkpoint_bytes()
    }

    pub(super) fn checkpoint_bytes(&self) -> u64 {
        self.checkpoints().map(|pattern| pattern.bytes()).sum()
    }

    pub(super) fn thin_checkpoints_to(&mut self, bytes: u64) {
        while self.checkpoint_bytes() > bytes && self.drop_a_checkpoint() {}
    }

    /// Returns whether there was one.
    fn drop_a_checkpoint(&mut self) -> bool {
        let least = self.least_useful_checkpoint();
        least.and_then(|(id, generation)| self.entries.get_mut(&id)?.checkpoints.remove(&generation)).is_some()
    }

    pub(super) fn keep_within_budget(&mut self) {
        while self.bytes() > self.budget || self.checkpoints().count() > MOST_CHECKPOINTS {
            if self.drop_a_checkpoint() {
                continue;
            }
            if self.done.len() > 2 {
                self.done.drain(..(self.done.len() - 1) / 2);
                self.drop_unreachable_entries();
            } else {
                // The last change stays undoable, whatever it costs, unless the line is the burden.
                let line_bytes: u64 =
                    self.line[1..self.line.len().max(2) - 1].iter().map(|id| self.entries[id].log_bytes()).sum();
                if line_bytes > self.budget && self.applied + 1 == self.line.len() {
                    let (revision, now) = (self.revision(), self.pattern());
                    let (generation, start) = (now.generation, Change::Start(now.into()));
                    let entry = self.record(start.into(), None, 0, generation);
                    (entry.board, entry.first_board, entry.is_drawn) = (revision.board, revision.first_board, true);
                    self.forget_undo();
                }
                return;
            }
        }
    }

    /// The one whose loss leaves the smallest gap for its distance from the present.
    fn least_useful_checkpoint(&self) -> Option<(EntryId, u128)> {
        let (now, on_line) = (self.universe.generation(), self.line.iter().collect::<HashSet<_>>());
        let scored = self.entries.iter().flat_map(|(id, entry)| {
            let generations = || entry.checkpoints.keys().copied();
            let (before, after) =
                ([entry.generation].into_iter().chain(generations()), generations().skip(1).chain([entry.reached]));
            let weight = if on_line.contains(id) { 1.0 } else { 0.01 };
            generations().zip(before.zip(after)).map(move |(at, (before, after))| {
                (weight * after.abs_diff(before) as f64 / (at.abs_diff(now) as f64 + 1.0), *id, at)
            })
        });
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id, generation)| (id, generation))
    }

    pub(super) fn drop_unreachable_entries(&mut self) {
        let mut kept = HashSet::new();
        for &end in self.done.iter().chain(&self.undone) {
            std::iter::successors(Some(end), |id| self.entries[id].parent).take_while(|&id| kept.insert(id)).count();
        }
        self.entries.retain(|id, _| kept.contains(id));
    }
}
