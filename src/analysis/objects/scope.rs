//! Where objects have a meaning.

use crate::engine::error::{Result, invalid};
use crate::engine::rule::Tiling;
use crate::engine::{Board, Rule};

/// An object is what repeats on its own, on the empty plane. Markings are left out.
pub(crate) fn check_has_objects(rule: Rule, board: Board) -> Result<()> {
    let has_whole_triangles =
        || rule.tiling_on(board) == Tiling::TRIANGLES && (board.width | board.height).is_multiple_of(2);
    if rule.fills_space() {
        invalid(format!("objects have no meaning in {rule}, where empty space comes alive"))
    } else if board.seam.is_some() {
        invalid(format!("objects have no meaning on {board}: a census needs the plane, a plain torus or dead edges"))
    } else if rule.tiling() == Tiling::TRIANGLES && !has_whole_triangles() {
        invalid(format!("objects have no meaning on {board}: among triangles, make its sides multiples of 4"))
    } else {
        Ok(())
    }
}

/// For `work` that follows cause and effect from cell to cell, a bit at a time.
pub(crate) fn check_is_life_like(work: &str, rule: Rule, board: Board) -> Result<()> {
    if rule.has_life_like_cells() {
        check_has_objects(rule, board)
    } else {
        invalid(format!("{work} needs a Life-like rule with two states, and {rule} is none"))
    }
}
