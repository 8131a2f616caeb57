//! Where objects have a meaning.

use crate::engine::error::{Result, invalid};
use crate::engine::{Board, Rule};

/// Codes, names and the rules of separation all take two states, near neighbours, and a symmetric rule.
/// Markings are left out.
pub(crate) fn check_has_objects(rule: Rule, board: Board) -> Result<()> {
    if !rule.without_markings().is_life_like() {
        invalid(format!("objects have no meaning in {rule}: a census needs a Life-like rule with two states"))
    } else if board.seam.is_some() {
        invalid(format!("objects have no meaning on {board}: a census needs the plane, a plain torus or dead edges"))
    } else {
        Ok(())
    }
}
