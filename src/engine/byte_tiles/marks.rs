//! Steps the rules that add states to a rule of two: History, Super and Investigator.

use super::near::Judge;
use super::plane::each;
use super::window::Window;
use crate::engine::block::bits;
use crate::engine::cells::States;
use crate::engine::rule::markings::{StateSet, next};
use crate::engine::rule::{BOUNDARY, Rule};

#[inline(always)]
fn highest_state(window: &Window) -> u8 {
    let mut highest = [0; 64];
    for y in -1..=64 {
        let (west, east) = (window.row(-1, y), window.row(1, y));
        highest = each(|x| highest[x].max(west[x]).max(east[x]));
    }
    highest.iter().fold(0, |all, &state| state.max(all))
}

#[inline(always)]
pub(super) fn step_investigator(rule: &Rule, judge: &Judge, window: &Window, out: &mut States) {
    judge.step(window, out, |state| state & 1, |_, lives| lives & 1);
    if highest_state(window) <= 1 {
        return;
    }
    // Only the cells that see a further state differ from the base rule.
    for (y, out) in (0..).zip(out) {
        let rows: [_; 9] = std::array::from_fn(|place| window.row(place as isize % 3 - 1, y + place as isize / 3 - 1));
        let any = each(|x| rows.iter().fold(0, |any, row| any | row[x]));
        for x in (0..64).filter(|&x| any[x] > 1) {
            out[x] = rule.next_state(&rows.map(|row| row[x]));
        }
    }
}

#[inline(always)]
pub(super) fn step(rule: &Rule, judge: &Judge, window: &Window, out: &mut States) {
    // From the boundary on, a state depends on those around it.
    if highest_state(window) < BOUNDARY {
        return judge.step(window, out, |state| state & 1, simple);
    }
    judge.step(window, out, |state| state & 1, |_, lives| lives);
    for (y, out) in (0..).zip(out) {
        let mut around: [StateSet; 64] = [0; 64];
        for bit in bits(rule.neighbourhood.mask() as u64) {
            let neighbours = window.row(bit as isize % 3 - 1, y + bit as isize / 3 - 1);
            around = each(|x| around[x] | 1 << (neighbours[x] % 32));
        }
        *out = each(|x| next(window.row(0, y)[x], out[x] != 0, around[x]));
    }
}

/// Below the boundary: 1 leaves a trail of 2, and the marked 3 and 5 die into 4, which is born as 3.
#[inline(always)]
fn simple(state: u8, lives: u8) -> u8 {
    let living = if state == 4 {
        3
    } else if state == 2 {
        1
    } else {
        state | 1
    };
    let dead = (state + (state & 1)).min(4);
    living & lives | dead & !lives
}
