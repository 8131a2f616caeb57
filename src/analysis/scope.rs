//! Where objects have a meaning.

use crate::engine::error::{Result, invalid};
use crate::engine::{Board, Rule};

/// Codes, names and the rules of separation all take two states, near neighbours, and a symmetric rule.
pub(crate) fn check_has_objects(rule: Rule, board: Board) -> Result<()> {
    if !rule.is_life_like() {
        let advice = if rule.has_markings() { format!(", such as {}", rule.without_markings()) } else { String::new() };
        invalid(format!("objects have no meaning in {rule}: a census needs a Life-like rule with two states{advice}"))
    } else if board.seam.is_some() {
        invalid(format!("objects have no meaning on {board}: a census needs the plane, a plain torus or dead edges"))
    } else {
        Ok(())
    }
}
