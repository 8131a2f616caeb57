//! Steps some cells while the rest of the board, and its generation, stand still.

use super::alone::{phase_before, run_alone, stride};
use super::edits::{Plan, beyond_seam, lift};
use super::protocol::Evolution;
use crate::engine::error::Result;
use crate::engine::{Blend, Control, Rect, Universe};
use crate::history::Edit;

/// The plan that does it to the cells in `rect`, and the rectangle that they are in afterwards.
pub(super) fn evolve(rect: Rect, evolution: Evolution, universe: &Universe, control: &Control) -> Result<(Plan, Rect)> {
    let (rule, board) = (universe.rule(), universe.board().rect());
    let (stride, lifted) = (stride(rule), lift(rect, universe, control)?);
    let cells = match evolution {
        Evolution::NextPhase | Evolution::Inside => run_alone(&lifted, rule, stride, universe, control)?,
        Evolution::PreviousPhase => phase_before(&lifted, rule, universe, control)?,
        Evolution::Outside => {
            let mut rest = universe.twin(control)?;
            clear_selection(&mut rest, rect, control)?;
            let mut changes = rest.copy(board)?;
            rest.advance(stride.into(), control)?;
            control.check()?;
            clear_selection(&mut rest, rect, control)?;
            changes.blend(&rest.copy(board)?, Blend::Xor);
            return Ok((Plan::of(Edit::Blend(changes, Blend::Xor)), rect));
        }
    };
    let cells = if evolution == Evolution::Inside { cells.within(rect) } else { cells };
    let after = cells.bounds().filter(|&bounds| !rect.covers(bounds)).unwrap_or(rect);
    Ok((Plan::replace(lifted, rect, cells, universe.board()), after))
}

fn clear_selection(universe: &mut Universe, rect: Rect, control: &Control) -> Result<()> {
    universe.blend(&beyond_seam(rect, universe, control)?, Blend::Erase)?;
    universe.clear(rect);
    Ok(())
}
