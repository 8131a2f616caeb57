//! Steps rule tables and trees.

use super::plane::each;
use super::window::Window;
use crate::engine::cells::States;
use crate::engine::rule::table::Table;

const MEMO_BITS: u32 = 15;

/// The results for the neighbourhoods that were seen last.
#[derive(Default)]
pub(super) struct Memo(Vec<(u64, u8, u8)>);

impl Memo {
    pub const BYTES: usize = size_of::<(u64, u8, u8)>() << MEMO_BITS;

    #[inline(always)]
    pub fn step(&mut self, table: &Table, window: &Window, out: &mut States) {
        if let Some(results) = table.listed() {
            for (y, out) in (0..).zip(out) {
                let mut places = [0; 64];
                for states in table.inputs.iter().map(|&[x, down]| window.row(x, y + down)) {
                    places = each(|x| places[x] * u32::from(table.states) + u32::from(states[x]));
                }
                *out = each(|x| results[places[x] as usize]);
            }
            return;
        }
        let count = table.inputs.len();
        if self.0.is_empty() {
            self.0 = vec![(0, 0, table.next(&[0; 9][..count])); 1 << MEMO_BITS];
        }
        for (y, out) in (0..).zip(out) {
            let (firsts, mut others) = (window.row(table.inputs[0][0], y + table.inputs[0][1]), [0; 64]);
            for states in table.inputs[1..].iter().rev().map(|&[x, down]| window.row(x, y + down)) {
                others = each(|x| others[x] << 8 | u64::from(states[x]));
            }
            for ((out, &first), others) in out.iter_mut().zip(firsts).zip(others) {
                let hash = (others ^ u64::from(first).rotate_right(5)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let known = &mut self.0[(hash >> (64 - MEMO_BITS)) as usize];
                if (known.0, known.1) != (others, first) {
                    let mut cells = [first; 9];
                    cells[1..].copy_from_slice(&others.to_le_bytes());
                    *known = (others, first, table.next(&cells[..count]));
                }
                *out = known.2;
            }
        }
    }
}
