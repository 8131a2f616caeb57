//! One cell's next state, in any rule over the 3x3 neighbourhood.

use super::{Family, Rule, investigator, markings};
use crate::engine::block::bits;

/// A step of Generations, which with two states is an ordinary one.
#[inline(always)]
pub(crate) fn age(state: u8, lives: u8, highest: u8) -> u8 {
    let older = if state == 0 || state == highest { 0 } else { state.wrapping_add(1) };
    if state <= 1 && lives != 0 { 1 } else { older }
}

impl Rule {
    /// By the two-state table, from the 3x3 neighbourhood in reading order.
    #[inline]
    pub(super) fn lives_among(&self, cells: &[u8; 9], is_alive: impl Fn(u8) -> bool) -> bool {
        self.lives((0..9).map(|bit| usize::from(is_alive(cells[bit])) << bit).sum())
    }

    /// From the 3x3 neighbourhood in reading order. The rule must have no range.
    #[inline]
    pub(crate) fn next_state(&self, cells: &[u8; 9]) -> u8 {
        let around = || bits(self.neighbourhood.mask() as u64).fold(0, |around, bit| around | 1 << cells[bit]);
        match self.family {
            Family::Plain | Family::Generations(_) => {
                age(cells[4], self.lives_among(cells, |state| state == 1).into(), (self.states() - 1) as u8)
            }
            Family::History | Family::Super => {
                markings::next(cells[4], self.lives_among(cells, |state| state % 2 == 1), around())
            }
            Family::Investigator => investigator::next(self, cells, around()),
            Family::Table(table) => {
                let mut inputs = [0; 9];
                for (input, [x, y]) in inputs.iter_mut().zip(&table.inputs) {
                    *input = cells[(4 + 3 * y + x) as usize];
                }
                table.next(&inputs[..table.inputs.len()])
            }
            Family::Range(_) => unreachable!("a rule with a range has no table of 3x3 cells"),
        }
    }
}
