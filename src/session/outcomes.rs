//! Follows the latest edit as the board runs, and tells its outcome.

use super::protocol::Event;
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::ripples::difference::Running;
use crate::analysis::ripples::disturbance::{Disturbance, STRIDE, check_has_outcomes};
use crate::engine::error::Result;
use crate::engine::{Blend, Cells, Control, Rect};
use crate::history::{Change, History, Revision};

/// An edit of more cells than this is no disturbance, but another board.
const LARGEST_EDIT: u128 = 512 * 512;

struct Followed {
    disturbance: Disturbance,
    surveyor: Surveyor,
    revision: Revision,
    gesture: Option<u64>,
}

/// The cells that some changes may alter, as they were before.
pub(super) struct Before {
    area: Rect,
    cells: Cells,
    revision: Revision,
}

#[derive(Default)]
pub(super) struct OutcomeWatch {
    pub is_on: bool,
    followed: Option<Followed>,
}

impl OutcomeWatch {
    /// None unless the changes make an edit that can be followed.
    pub fn before<'a>(&self, changes: impl IntoIterator<Item = &'a Change>, history: &History) -> Option<Before> {
        check_has_outcomes(&history.universe).ok().filter(|()| self.is_on)?;
        let areas = changes.into_iter().map(|change| if let Change::Edit(edit) = change { edit.area() } else { None });
        let area = areas.reduce(|a, b| Some(a?.union(b?)))??;
        let board = history.universe.board().rect();
        // On a small torus it must not take in any cell twice.
        let area = Rect::at(area.corner(), area.width().min(board.width()), area.height().min(board.height()));
        let cells = (area.area() <= LARGEST_EDIT).then(|| history.universe.copy(area))?.ok()?;
        Some(Before { area, cells, revision: history.revision() })
    }

    /// The strokes of one gesture count as one edit.
    pub fn after(&mut self, before: Option<Before>, gesture: Option<u64>, history: &History) {
        let (earlier, universe) = (self.followed.take(), &history.universe);
        let Some(Before { area, cells: mut toggled, revision }) = before else { return };
        let Ok(now) = universe.copy(area) else { return };
        toggled.blend(&now, Blend::Xor);
        let earlier =
            earlier.filter(|earlier| gesture.is_some() && (earlier.gesture, earlier.revision) == (gesture, revision));
        if let Some(strokes) = earlier.and_then(|earlier| earlier.disturbance.into_fresh_edit()) {
            toggled.blend(&strokes, Blend::Xor);
        }
        self.followed = (!toggled.is_empty()).then(|| Followed {
            disturbance: Disturbance::new(toggled, universe, Running::Edited),
            surveyor: Surveyor::of(universe),
            revision: history.revision(),
            gesture,
        });
    }

    /// To be called before the board steps. Returns the generation at which it must be called again.
    pub fn follow(&mut self, history: &History, control: &Control, events: &mut Vec<Event>) -> Option<u128> {
        let now = history.universe.generation();
        self.followed.take_if(|own| own.revision != history.revision() || own.disturbance.generation() < now);
        let followed = self.followed.as_mut()?;
        if followed.disturbance.generation() == now
            && (followed.take_stride(history, control, events).is_err() || followed.disturbance.is_over())
        {
            self.followed = None;
        }
        self.followed.as_ref().map(|own| own.disturbance.generation()).filter(|&next| next > now)
    }
}

impl Followed {
    fn take_stride(&mut self, history: &History, control: &Control, events: &mut Vec<Event>) -> Result<()> {
        let lasted = |disturbance: &Disturbance| disturbance.outcome().map(|outcome| outcome.lasted);
        let told = lasted(&self.disturbance);
        self.disturbance.follow(&history.universe, STRIDE, &self.surveyor, &control.without_deadline().quiet())?;
        if lasted(&self.disturbance) != told {
            events.push(Event::Outcome(self.revision, self.disturbance.outcome().cloned()));
        }
        Ok(())
    }
}
