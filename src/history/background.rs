//! A history whose tab is not in front. It keeps its cells as a checkpoint does, without an engine's working memory.

use super::History;
use crate::engine::error::Result;
use crate::engine::{Control, Pattern, Universe};

/// In the background, checkpoints get this much less room.
const LESS_ROOM: u64 = 16;

pub(crate) struct BackgroundHistory {
    /// Its universe is empty.
    history: History,
    cells: Pattern,
}

impl History {
    /// About what it would take in the background.
    pub fn bytes_in_background(&self) -> u64 {
        let dropped = self.checkpoint_bytes().saturating_sub(self.budget / LESS_ROOM);
        self.universe.checkpoint_bytes() + self.start().bytes() + self.bytes() - dropped
    }

    pub fn into_background(mut self) -> BackgroundHistory {
        let (cells, config) = (self.universe.pattern(), self.universe.config().clone().with_max_memory(1 << 20));
        self.universe =
            Universe::new(&Pattern::default(), &config, &Control::new()).expect("an empty board can be made");
        self.thin_checkpoints_to(self.budget / LESS_ROOM);
        BackgroundHistory { history: self, cells }
    }

    /// Builds the universe again, since an engine sets its room aside when it starts. On an error nothing has changed.
    pub fn set_max_memory(&mut self, bytes: u64) -> Result<()> {
        let config = self.universe.config().clone().with_max_memory(bytes);
        self.universe = Universe::new(&self.universe.pattern(), &config, &Control::new())?;
        Ok(())
    }
}

impl BackgroundHistory {
    pub fn bytes(&self) -> u64 {
        self.cells.bytes() + self.history.start().bytes() + self.history.bytes()
    }

    /// Its board, ready to run, for [`Self::into_front`]. This is the part that can fail.
    pub fn universe(&self, max_memory: u64, control: &Control) -> Result<Universe> {
        Universe::new(&self.cells, &self.history.universe.config().clone().with_max_memory(max_memory), control)
    }

    pub fn into_front(self, universe: Universe) -> History {
        History { universe, ..self.history }
    }
}
