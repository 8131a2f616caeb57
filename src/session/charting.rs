//! Keeps the chart of when regions came to rest up with the board, on a second board that replays its history.

use std::sync::Arc;

use crate::engine::Control;
use crate::engine::error::Result;
use crate::history::replay::Replay;
use crate::history::{History, Revision};
use crate::picture::rest::RestChart;

#[derive(Default)]
pub(super) struct Charter {
    pub chart: Option<Arc<RestChart>>,
    /// The last change before each of the chart's looks.
    changes: Vec<u64>,
    replay: Option<Replay>,
    revision: Revision,
    has_failed: bool,
}

impl Charter {
    /// Drops what an edit or an undo has made untrue.
    pub fn follow(&mut self, history: &History) {
        if std::mem::replace(&mut self.revision, history.revision()) == self.revision {
            return;
        }
        self.replay = None;
        let Some(chart) = &mut self.chart else { return };
        let holds = |&(look, change): &(u32, &u64)| history.last_change_by(chart.generation_of(look)) == Some(*change);
        match (0..).zip(&self.changes).take_while(holds).count() {
            0 => *self = Self { revision: self.revision, ..Self::default() },
            kept if kept < self.changes.len() => {
                Arc::make_mut(chart).go_back_to(kept as u32);
                self.changes.truncate(kept);
            }
            _ => {}
        }
    }

    /// The generation that is to be looked at next, if the board has been there.
    fn due(&self, history: &History) -> Option<u128> {
        let (first, now) = (history.first_generation(), history.universe.generation());
        let next = self.chart.as_ref().map_or((now > first).then_some(first), |chart| chart.next_look());
        next.filter(|&next| next <= now && !self.has_failed)
    }

    pub fn is_behind(&self, history: &History) -> bool {
        self.due(history).is_some()
    }

    /// Returns whether the chart has changed. After an error it is left as it is.
    pub fn catch_up(&mut self, history: &History, control: &Control) -> Result<bool> {
        self.try_to_look(history, control).inspect_err(|_| (self.replay, self.has_failed) = (None, true))
    }

    fn try_to_look(&mut self, history: &History, control: &Control) -> Result<bool> {
        let Some(due) = self.due(history) else { return Ok(false) };
        let kept = self.replay.take().map_or_else(|| history.replay_from(due, &control.without_deadline()), Ok)?;
        let replay = self.replay.insert(kept);
        replay.advance(due, control)?;
        if replay.universe.generation() < due {
            return Ok(false);
        }
        let chart = Arc::make_mut(self.chart.get_or_insert_with(|| RestChart::new(&replay.universe).into()));
        chart.look_if_due(&replay.universe);
        self.changes.truncate(chart.looks() as usize - 1);
        self.changes.extend(history.last_change_by(due));
        self.replay.take_if(|_| chart.next_look().is_none());
        Ok(true)
    }
}
