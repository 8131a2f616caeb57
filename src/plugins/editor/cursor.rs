//! Moving things by keys.

use super::state::Editor;
use crate::engine::{Orientation, Point, Rect};
use crate::plugins::board::LifeBoard;

impl Editor {
    fn move_cursor(&mut self, by: Point, board: Rect) {
        let axis = |at: i64, by: i64, first: i64, end: i64| at.saturating_add(by).clamp(first, end - 1);
        self.cursor = self.cursor.map(|Point { x, y }| {
            Point::new(axis(x, by.x, board.left, board.right), axis(y, by.y, board.top, board.bottom))
        });
    }

    pub(super) fn nudge(&mut self, by: Point, board: &mut LifeBoard) {
        if !Rect::WORLD.contains(by) {
            return;
        }
        self.anchor = None;
        self.move_cursor(by, board.status().board.rect());
        match (self.has_stamp(), self.selection) {
            (true, _) if self.cursor.is_none() && Rect::WORLD.contains(self.nudged) => {
                self.nudged = self.nudged.offset(by.x, by.y)
            }
            (false, Some(rect)) => self.move_selection(rect, rect.shifted(by.x, by.y), Orientation::IDENTITY, board),
            _ => {}
        }
    }

    pub(super) fn extend(&mut self, by: Point, board: &LifeBoard) {
        let (Some(from), whole) = (self.cursor, board.status().board.rect()) else { return };
        let anchor = self.anchor.filter(|_| self.selection.is_some()).unwrap_or(from);
        self.move_cursor(by, whole);
        self.anchor = Some(anchor);
        self.selection = self.cursor.map(|to| Rect::spanning(anchor, to).intersection(whole));
    }
}
