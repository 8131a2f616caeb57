//! Makes sure that an edit is seen: it lights up, and the board holds still until that has faded.

use std::time::Duration;

use crate::engine::{Blend, Cells, Rect};
use crate::plugins::board::LifeBoard;
use crate::session::protocol::{Command, Setting, Ticket};

const FADING: Duration = Duration::from_millis(350);

#[derive(Default)]
pub(crate) struct Flash {
    /// What was drawn or erased.
    pub cells: Cells,
    /// What was last changed as a whole.
    pub rect: Option<Rect>,
    /// From 1 down to 0.
    pub strength: f32,
    last_edit: Ticket,
    /// When the picture had every edit, and the button was up.
    fading_since: Option<Duration>,
    holds_board: bool,
}

impl Flash {
    pub(super) fn hold(&mut self, board: &mut LifeBoard) {
        if !std::mem::replace(&mut self.holds_board, true) {
            board.adjust(Setting::Hold(true));
        }
        self.fading_since = None;
    }

    /// Sends an edit of a whole rectangle.
    pub(super) fn send(&mut self, edit: Command, rect: Rect, board: &mut LifeBoard) -> Ticket {
        self.hold(board);
        (self.rect, self.last_edit) = (Some(rect), board.send(edit));
        self.last_edit
    }

    pub(super) fn send_stroke(&mut self, edit: Command, cells: &Cells, board: &mut LifeBoard) -> Ticket {
        if self.fading_since.is_some() {
            (self.cells, self.rect) = Default::default();
        }
        self.hold(board);
        self.cells.blend(cells, Blend::Or);
        self.last_edit = board.send(edit);
        self.last_edit
    }

    /// Returns whether it is fading, and so needs frames.
    pub(super) fn advance(&mut self, is_pressed: bool, now: Duration, board: &mut LifeBoard) -> bool {
        if !self.holds_board || is_pressed || self.last_edit > board.status().done {
            self.strength = f32::from(self.holds_board);
            return false;
        }
        self.strength = 1.0 - (now - *self.fading_since.get_or_insert(now)).div_duration_f32(FADING);
        if self.strength <= 0.0 {
            *self = Self::default();
            board.adjust(Setting::Hold(false));
        }
        true
    }
}
