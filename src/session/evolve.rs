//! Steps some cells while the rest of the board, and its generation, stand still.

use super::alone::{phase_before, run_alone, stride};
use super::protocol::Evolution;
use crate::engine::error::Result;
use crate::engine::{Blend, Control, Rect, Universe};
use crate::history::Edit;

/// The edit that does it to the cells in `rect`, and the rectangle that they are in afterwards.
pub(super) fn evolve(rect: Rect, evolution: Evolution, universe: &Universe, control: &Control) -> Result<(Edit, Rect)> {
    let (stride, board) = (stride(universe), universe.board().rect());
    let cells = match evolution {
        Evolution::NextPhase | Evolution::Inside => run_alone(&universe.copy(rect)?, stride, universe, control)?,
        Evolution::PreviousPhase => phase_before(&universe.copy(rect)?, universe, control)?,
        Evolution::Outside => {
            let mut rest = universe.twin(control)?;
            rest.clear(rect);
            let mut changes = rest.copy(board)?;
            rest.advance(stride.into(), control)?;
            control.check()?;
            rest.clear(rect);
            changes.blend(&rest.copy(board)?, Blend::Xor);
            return Ok((Edit::Blend(changes, Blend::Xor), rect));
        }
    };
    Ok(match evolution {
        Evolution::Inside => (Edit::Replace(rect, cells.within(rect)), rect),
        _ => {
            let bounds = cells.bounds().unwrap_or(rect);
            (Edit::Replace(rect, cells), if rect.covers(bounds) { rect } else { bounds })
        }
    })
}
