//! The histories of the tabs that are not in front. The one in front gets the memory that they leave.

use std::collections::BTreeMap;

use crate::engine::error::Result;
use crate::engine::{Control, Error, Pattern};
use crate::history::background::BackgroundHistory;
use crate::history::{History, Recipe, TabId};

/// The board in front is built again for a gain of one part in so many of the budget.
const PARTS_WORTH_A_REBUILD: u64 = 100;

struct BackgroundTab {
    history: BackgroundHistory,
    /// The generation that it was on its way to.
    destination: Option<u128>,
}

pub(super) struct BackgroundTabs {
    tabs: BTreeMap<TabId, BackgroundTab>,
    /// For all tabs together.
    max_memory: u64,
    /// The most that each keeps of its past.
    history_bytes: u64,
}

impl BackgroundTabs {
    pub fn new(max_memory: u64, history_bytes: u64) -> Self {
        Self { tabs: BTreeMap::new(), max_memory, history_bytes }
    }

    /// What is left for a tab. `leaving` is the history that is about to join the background.
    fn room_for(&self, tab: TabId, leaving: Option<&History>) -> u64 {
        let others = self.tabs.iter().filter(|(id, _)| **id != tab).map(|(_, other)| other.history.bytes());
        self.max_memory.saturating_sub(others.chain(leaving.map(History::bytes_in_background)).sum())
    }

    /// A history to take the place of `front`, with the same choice of engine.
    pub fn start(&self, tab: TabId, recipe: Recipe, front: &History, control: &Control) -> Result<History> {
        let config = front.universe.config().clone().with_max_memory(self.max_memory);
        let mut history = History::in_tab(tab, Pattern::default(), &config, control)?;
        history.limit_to(self.history_bytes);
        history.set_max_memory(self.room_for(tab, Some(front)))?;
        history.open(recipe, control)?;
        history.forget_undo();
        Ok(history)
    }

    /// With the generation that it was on its way to. On an error it stays in the background.
    pub fn take(
        &mut self,
        tab: TabId,
        leaving: Option<&History>,
        control: &Control,
    ) -> Result<(History, Option<u128>)> {
        let closed = || Error::Invalid("that tab has been closed".into());
        let universe =
            self.tabs.get(&tab).ok_or_else(closed)?.history.universe(self.room_for(tab, leaving), control)?;
        let BackgroundTab { history, destination } = self.tabs.remove(&tab).ok_or_else(closed)?;
        Ok((history.into_front(universe), destination))
    }

    pub fn add(&mut self, history: History, destination: Option<u128>) {
        let tab = history.revision().board.tab();
        self.tabs.insert(tab, BackgroundTab { history: history.into_background(), destination });
    }

    /// Gives its memory to `front`.
    pub fn close(&mut self, tab: TabId, front: &mut History) -> Result<()> {
        self.tabs.remove(&tab);
        let room = self.room_for(tab, None);
        let gain = room.saturating_sub(front.universe.config().max_memory);
        if gain > self.max_memory / PARTS_WORTH_A_REBUILD { front.set_max_memory(room) } else { Ok(()) }
    }
}
