//! Keeps the chart of when regions came to rest up with the board, on a second board that replays its history.

use std::sync::Arc;
use std::time::Duration;

use super::throttle::Throttle;

use crate::engine::Control;
use crate::engine::error::Result;
use crate::history::rerun::Rerun;
use crate::history::{History, Revision};
use crate::picture::rest::RestChart;

#[derive(Default)]
pub(super) struct Charting {
    pub chart: Option<Arc<RestChart>>,
    /// The last change before each of the chart's looks.
    changes: Vec<u64>,
    replay: Option<Rerun>,
    revision: Revision,
    /// On this board.
    has_failed: bool,
    throttle: Throttle,
}

impl Charting {
    /// Drops what an edit or an undo has made untrue.
    pub fn follow(&mut self, history: &History) {
        let before = std::mem::replace(&mut self.revision, history.revision());
        if before == self.revision {
            return;
        }
        (self.replay, self.has_failed) = (None, self.has_failed && before.board == self.revision.board);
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

    /// A running board keeps half of the time.
    pub fn is_due(&self, history: &History, is_running: bool, now: Duration) -> bool {
        self.due(history).is_some() && (!is_running || self.throttle.is_due(now, 1, 0))
    }

    /// Returns whether the chart has changed. After an error it is left as it is.
    pub fn catch_up(&mut self, history: &History, control: &Control) -> Result<bool> {
        let mut throttle = Throttle::default();
        let outcome = throttle.run(control, || self.try_to_look(history, control));
        self.throttle = throttle;
        outcome.inspect_err(|_| (self.replay, self.has_failed) = (None, true))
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
