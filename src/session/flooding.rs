//! Fills the area of like cells around one cell.

use crate::engine::error::{Result, invalid};
use crate::engine::{Blend, Cells, Control, Point, Rect, Universe};
use crate::history::Edit;

/// How far a fill may get from its cell.
const REACH: i64 = 1024;

/// An area that is in `state` already is emptied, as a click on one of its cells would be.
pub(super) fn flood(cell: Point, state: u8, universe: &Universe, control: &Control) -> Result<Edit> {
    universe.rule().check_state(state)?;
    let board = universe.board();
    let Some(cell) = board.carry(cell) else { return invalid("that cell is not on the board") };
    let near = Rect::at(cell, 1, 1).grown(REACH).intersection(board.rect());
    let fence = if board.is_plane() { near.intersection(universe.bounds().unwrap_or_default()) } else { near };
    let before = universe.copy(near)?;
    let (old, tiling) = (before.state(cell), universe.rule().tiling_on(board));
    let (mut area, mut reached) = (Cells::from_iter([cell]), vec![cell]);
    while let Some(from) = reached.pop() {
        control.check()?;
        if !fence.contains(from) {
            return invalid(format!("only an area that is closed within {REACH} cells can be filled"));
        }
        for next in tiling.beside(from).filter_map(|next| board.carry(next)) {
            if !area.contains(next) && (before.state(next) == old || !near.contains(next)) {
                area.insert(next);
                reached.push(next);
            }
        }
    }
    Ok(if old == state { Edit::Blend(area, Blend::Erase) } else { Edit::Blend(area.in_state(state), Blend::Or) })
}
