//! What a press, a drag and a release do with each tool.

use std::time::Duration;

use super::command::{EditorNews, Tool};
use super::state::{Awaited, Editor, Gesture, PendingStroke};
use crate::engine::{Blend, Cells, Orientation, Point, Rect};
use crate::history::Edit;
use crate::plugins::board::LifeBoard;
use crate::session::protocol::Command;
use crate::session::questions::Lift;

/// Further out, one twitch of the hand would draw thousands of cells that cannot be seen.
const FEWEST_PIXELS_TO_DRAW: f64 = 1.0 / 128.0;
const LONGEST_LINE: i64 = 1 << 19;
pub(super) const SPRAY_EVERY: Duration = Duration::from_millis(30);

/// The cells from `from` to `to`, each touching the one before, under a square brush.
fn stroke(from: Point, to: Point, brush: u32, is_hexagonal: bool) -> Cells {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    // Hexagons do not touch along the rising diagonal, so there each step is along one axis.
    let avoids_diagonals = is_hexagonal && dx.signum() * dy.signum() < 0;
    let steps = if avoids_diagonals { dx.abs() + dy.abs() } else { dx.abs().max(dy.abs()).max(1) };
    let along = |step: i64, distance: i64| {
        (2 * i128::from(step) * i128::from(distance) + i128::from(steps)).div_euclid(2 * i128::from(steps)) as i64
    };
    let tip = Rect::centred(brush.into(), brush.into());
    let mut cells = Cells::default();
    for step in 0..=steps.min(LONGEST_LINE) {
        let x = along(step, dx);
        let y = if avoids_diagonals { dy.signum() * (step - x.abs()) } else { along(step, dy) };
        cells.fill(tip.shifted(from.x + x, from.y + y));
    }
    cells
}

impl Editor {
    /// The state that is drawn under the board's rule.
    pub fn state_on(&self, board: &LifeBoard) -> u8 {
        self.state().min((board.status().rule.states() - 1) as u8)
    }

    fn stroke(&self, from: Point, to: Point, board: &LifeBoard) -> Cells {
        stroke(from, to, self.brush(), board.status().rule.is_hexagonal())
    }

    /// What the tool draws on a drag between two cells.
    pub(in crate::plugins) fn figure(&self, from: Point, to: Point, is_hexagonal: bool) -> Cells {
        let corners = [from, Point::new(to.x, from.y), to, Point::new(from.x, to.y), from];
        let mut cells = Cells::default();
        for side in if self.tool == Tool::Rectangle { corners.to_vec() } else { vec![from, to] }.windows(2) {
            cells.blend(&stroke(side[0], side[1], self.brush(), is_hexagonal), Blend::Or);
        }
        cells
    }

    fn paint(&mut self, cells: &Cells, alive: bool, board: &mut LifeBoard) {
        let cells = board.status().board.place(cells);
        if !cells.is_empty() {
            let state = if alive { self.state_on(board) } else { 0 };
            let edit = Edit::Blend(cells.clone().in_state(state.max(1)), if alive { Blend::Or } else { Blend::Erase });
            let ticket = self.flash.send_stroke(Command::Edit { edit, gesture: Some(self.gesture_id) }, &cells, board);
            self.pending.push(PendingStroke { ticket, cells, state });
        }
    }

    /// Whether it is in the state that is drawn.
    fn is_shown_alive(&self, cell: Point, board: &LifeBoard) -> Option<bool> {
        let cell = board.status().board.wrap(cell);
        let pending = self.pending.iter().rfind(|stroke| stroke.cells.contains(cell));
        pending.map(|stroke| stroke.state).or_else(|| board.shown(cell)).map(|state| state == self.state_on(board))
    }

    pub(super) fn press(&mut self, cell: Point, pixels_per_cell: f64, board: &mut LifeBoard) -> Option<EditorNews> {
        if let Some(stamp) = self.stamp.clone() {
            let cell = cell.offset(self.nudged.x, self.nudged.y);
            let rect = stamp.rect_at(cell);
            self.flash.send(Command::Place(stamp, cell, self.paste_mode), rect, board);
            return None;
        }
        (self.pointer, self.gesture_id) = (Some(cell), board.new_gesture());
        self.gesture = match (self.tool, self.selection) {
            (Tool::Select, Some(selection)) if selection.contains(cell) => {
                self.awaited.push_back(Awaited::Lifted(board.ask(Lift { rect: selection })));
                Some(Gesture::Move { from: cell, to: cell })
            }
            (Tool::Select, _) => {
                self.selection = None;
                Some(Gesture::Select { from: cell })
            }
            (Tool::Inspect | Tool::Hand, _) => None,
            _ if pixels_per_cell < FEWEST_PIXELS_TO_DRAW => return Some(EditorNews::TooFarToDraw),
            (Tool::Line | Tool::Rectangle, _) => Some(Gesture::Figure { from: cell, to: cell }),
            (Tool::Fill, _) => {
                self.flash.send(Command::Flood(cell, self.state_on(board)), Rect::at(cell, 1, 1), board);
                None
            }
            (Tool::Spray, _) => {
                self.spray(cell, board);
                Some(Gesture::Spray { next: Duration::ZERO })
            }
            (Tool::Draw | Tool::Erase, _) => Some(self.begin_stroke(cell, board)),
        };
        if self.gesture.is_some() {
            self.flash.hold(board);
        }
        None
    }

    /// As in Golly, a stroke that starts on a live cell erases.
    fn begin_stroke(&mut self, cell: Point, board: &mut LifeBoard) -> Gesture {
        let was_alive = match self.tool {
            Tool::Erase => Some(true),
            _ if self.brush() > 1 => Some(false),
            _ => self.is_shown_alive(cell, board),
        };
        let dab = self.stroke(cell, cell, board);
        match was_alive {
            Some(was_alive) => self.paint(&dab, !was_alive, board),
            None if board.status().rule.states() > 2 => self.paint(&dab, true, board),
            None => {
                let toggle =
                    Command::Edit { edit: Edit::Blend(dab.clone(), Blend::Xor), gesture: Some(self.gesture_id) };
                self.flash.send_stroke(toggle, &dab, board);
            }
        }
        Gesture::Paint { last: cell, alive: was_alive != Some(true) }
    }

    pub(super) fn hover(&mut self, cell: Option<Point>, board: &mut LifeBoard) {
        self.pointer = cell;
        let Some(cell) = cell else { return };
        match &mut self.gesture {
            Some(Gesture::Paint { last, alive }) if *last != cell => {
                let (from, alive) = (std::mem::replace(last, cell), *alive);
                self.paint(&self.stroke(from, cell, board), alive, board);
            }
            Some(Gesture::Figure { to, .. } | Gesture::Move { to, .. }) => *to = cell,
            &mut Some(Gesture::Select { from }) if from != cell || self.selection.is_some() => {
                let on_board = Rect::spanning(from, cell).intersection(board.status().board.rect());
                self.selection = Some(on_board).filter(|rect| !rect.is_empty());
            }
            _ => {}
        }
    }

    pub(super) fn release(&mut self, board: &mut LifeBoard) {
        self.lifted = None;
        match (self.gesture.take(), self.selection) {
            (Some(Gesture::Figure { from, to }), _) => {
                self.paint(&self.figure(from, to, board.status().rule.is_hexagonal()), true, board);
            }
            (Some(Gesture::Move { from, to }), Some(rect)) if from != to => {
                self.move_selection(rect, rect.shifted(to.x - from.x, to.y - from.y), Orientation::IDENTITY, board);
            }
            _ => {}
        }
    }

    /// Returns whether the spray is held.
    pub(super) fn keep_spraying(&mut self, now: Duration, board: &mut LifeBoard) -> bool {
        let (Some(Gesture::Spray { next }), Some(cell)) = (self.gesture, self.pointer) else { return false };
        if now >= next {
            self.gesture = Some(Gesture::Spray { next: now + SPRAY_EVERY });
            // The press itself has made the first burst.
            if !next.is_zero() {
                self.spray(cell, board);
            }
        }
        true
    }

    fn spray(&mut self, centre: Point, board: &mut LifeBoard) {
        let radius = 2 + i64::from(self.brush());
        let square = Rect::centred(2 * radius + 1, 2 * radius + 1).points();
        let drops =
            square.filter(|drop| drop.x * drop.x + drop.y * drop.y <= radius * radius && rand::random_bool(0.1));
        self.paint(&drops.map(|drop| centre.offset(drop.x, drop.y)).collect(), true, board);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_hexagons_has_no_gaps() {
        for end in Rect::centred(15, 15).points() {
            let mut left = stroke(Point::default(), end, 1, true);
            let (length, mut reached) = (left.population() as i64, vec![Point::default()]);
            assert!(
                left.contains(end) && length == 1 + end.x.abs().max(end.y.abs()).max((end.x - end.y).abs()),
                "{end:?}"
            );
            while let Some(cell) = reached.pop() {
                for (x, y) in [(0, 0), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)] {
                    left.drain(Rect::at(cell.offset(x, y), 1, 1), |near| reached.push(near));
                }
            }
            assert!(left.is_empty(), "{end:?}");
        }
    }
}
