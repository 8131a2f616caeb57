//! Runs the unedited board beside the edited one, and finds where they differ.

use std::sync::Arc;
use std::time::Duration;

use super::protocol::Ripples;
use super::task::LONG_TASK;
use crate::engine::error::Result;
use crate::engine::{Blend, Cells, Control, Error, Rect};
use crate::history::History;
use crate::history::unedited::Unedited;

struct Comparison {
    differences: Arc<Cells>,
    bounds: Option<Rect>,
    generation: u128,
    last_change: u64,
}

#[derive(Default)]
pub(super) struct Rippler {
    is_on: bool,
    unedited: Option<Unedited>,
    last: Option<Comparison>,
    failure: Option<Error>,
    /// When the second board fell behind.
    behind_since: Option<Duration>,
}

impl Rippler {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, ..Self::default() }
    }

    /// Frees its memory at once.
    pub fn forget_board(&mut self) {
        *self = Self::new(self.is_on);
    }

    fn is_needed(&self, history: &History) -> bool {
        self.is_on && self.failure.is_none() && history.is_edited()
    }

    /// Whether the second board has yet to get to where the first is.
    pub fn is_behind(&self, history: &History) -> bool {
        let is_level = |unedited: &Unedited| {
            unedited.replay.universe.generation() == history.universe.generation() && history.suits(unedited)
        };
        self.is_needed(history) && !self.unedited.as_ref().is_some_and(is_level)
    }

    /// Whether pictures have waited long enough for it.
    pub fn is_late(&self, now: Duration) -> bool {
        self.behind_since.is_some_and(|since| now.saturating_sub(since) > LONG_TASK)
    }

    pub fn catch_up(&mut self, history: &History, control: &Control) {
        let since = self.behind_since.unwrap_or_else(|| control.now());
        let kept = self.unedited.take().filter(|unedited| history.suits(unedited));
        self.last.take_if(|_| kept.is_none());
        let advanced =
            kept.map_or_else(|| history.unedited(&control.without_deadline()), Ok).and_then(|mut unedited| {
                unedited.replay.advance(history.universe.generation(), control)?;
                Ok(unedited)
            });
        match advanced {
            Ok(unedited) => self.unedited = Some(unedited),
            Err(error) => self.failure = Some(error),
        }
        self.behind_since = self.is_behind(history).then_some(since);
    }

    /// How things stand, with the cells that differ if those are known.
    pub fn compare(&mut self, history: &History) -> (Ripples, Option<Arc<Cells>>) {
        if !history.is_edited() {
            *self = Self::new(self.is_on);
        } else if self.is_needed(history) && !self.is_behind(history) {
            self.failure = self.update(history).err();
        }
        self.unedited.take_if(|_| self.failure.is_some());
        match (&self.failure, &self.last) {
            _ if !self.is_on => (Ripples::Off, None),
            (Some(error), _) => (Ripples::Failed(error.clone()), None),
            _ if self.is_behind(history) => (Ripples::CatchingUp, None),
            (_, Some(last)) => {
                (Ripples::Known(last.differences.population(), last.bounds), Some(last.differences.clone()))
            }
            (_, None) => (Ripples::Known(0, None), None),
        }
    }

    fn update(&mut self, history: &History) -> Result<()> {
        let (universe, Some(unedited)) = (&history.universe, &self.unedited) else { return Ok(()) };
        let (generation, last_change, board) = (universe.generation(), history.last_change(), universe.board().rect());
        // A difference spreads by at most the rule's range in a generation.
        let reach = |last: Comparison| {
            let since = i32::try_from(generation.checked_sub(last.generation)?).ok()?;
            Some(last.bounds.map(|bounds| bounds.grown(i64::from(since) * i64::from(universe.rule().range()))))
                .filter(|area| area.is_none_or(|area| board.covers(area)))
        };
        let mut differences = Cells::default();
        if let Some(area) =
            self.last.take().filter(|last| last.last_change == last_change).and_then(reach).unwrap_or(Some(board))
        {
            differences = universe.copy(area)?;
            differences.blend(&unedited.replay.universe.copy(area)?, Blend::Xor);
        }
        self.last =
            Some(Comparison { bounds: differences.bounds(), differences: differences.into(), generation, last_change });
        Ok(())
    }
}
