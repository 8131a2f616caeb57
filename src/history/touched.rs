//! How far the edits of a board can have spread.

use super::History;
use super::change::Change;
use crate::analysis::landmarks::tally::Touched;
use crate::engine::Rect;

impl History {
    /// Whether the board still runs by the rule that it started with, and has the same shape.
    pub fn keeps_its_world(&self) -> bool {
        !self.line[..=self.applied].iter().any(|id| matches!(*self.entries[id].change, Change::World(..)))
    }

    /// At one cell in a generation.
    pub fn reach_of_edits(&self) -> Touched {
        let (now, board) = (self.universe.generation(), self.universe.board());
        let reach = self.line[1..=self.applied].iter().map(|id| {
            let entry = &self.entries[id];
            let Change::Edit(edit) = &*entry.change else { return None };
            Some(edit.area()?.grown(i32::try_from(now - entry.generation).ok()?.into()))
        });
        match reach.reduce(|first, second| Some(Rect::union(first?, second?))) {
            None => Touched::Nothing,
            Some(Some(area)) if !board.wraps || board.rect().covers(area) => Touched::Within(area),
            Some(_) => Touched::Everything,
        }
    }
}
