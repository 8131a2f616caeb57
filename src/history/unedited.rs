//! The board as it would be had nobody edited it.

use super::change::Change;
use super::rerun::Rerun;
use super::{EntryId, History};
use crate::engine::Control;
use crate::engine::error::{Result, afford};

pub(crate) struct Unedited {
    pub replay: Rerun,
    /// The entries that it depends on: all of the line's but the edits.
    entries: Vec<EntryId>,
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
        unedited.replay.universe.generation() <= self.universe.generation()
            && self.line.iter().filter(|id| !self.is_edit(id)).eq(&unedited.entries)
    }

    /// At or before the first edit.
    pub fn unedited(&self, control: &Control) -> Result<Unedited> {
        let (config, bytes) = (self.universe.config(), self.universe.bytes());
        // A second board, and a copy of the cells of both to compare.
        afford(3 * u128::from(bytes), config.max_memory)?;
        let first_edit = self.line.iter().position(|id| self.is_edit(id)).unwrap_or(self.line.len());
        let is_no_edit = |change: &Change| !matches!(change, Change::Edit(_));
        Ok(Unedited {
            replay: self.replay(first_edit, self.universe.generation(), is_no_edit, control)?,
            entries: self.line.iter().copied().filter(|id| !self.is_edit(id)).collect(),
        })
    }
}
