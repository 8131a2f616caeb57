//! The states of History and Super rules, as Golly defines them. Odd states are alive.

use super::near::Judge;
use super::plane::each;
use super::window::Window;
use crate::engine::block::bits;
use crate::engine::cells::States;
use crate::engine::rule::{BOUNDARY, Rule};

/// A set of states, with a bit for each.
type Kinds = u32;

const LIVE: Kinds = 0x2aa_aaaa;
/// The live states that leave no trail.
const TRACELESS: Kinds = LIVE >> 13 << 13;

#[inline(always)]
pub(super) fn step(rule: &Rule, judge: &Judge, window: &Window, out: &mut States) {
    let mut highest = [0; 64];
    for y in -1..=64 {
        let (west, east) = (window.row(-1, y), window.row(1, y));
        highest = each(|x| highest[x].max(west[x]).max(east[x]));
    }
    // From the boundary on, a state depends on those around it.
    if highest.iter().fold(0, |all, &state| state.max(all)) < BOUNDARY {
        return judge.step(window, out, |state| state & 1, simple);
    }
    judge.step(window, out, |state| state & 1, |_, lives| lives);
    for (y, out) in (0..).zip(out) {
        let mut around: [Kinds; 64] = [0; 64];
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

fn next(state: u8, lives: bool, around: Kinds) -> u8 {
    let (touches, is_alive) = (|other: u8| around >> other & 1 != 0, state % 2 == 1);
    match state {
        7 | 8 | 13.. if touches(BOUNDARY) => 0,
        _ if is_alive && lives && !touches(BOUNDARY) => state,
        5 => 4,
        ..13 if is_alive => state + 1,
        _ if is_alive => 0,
        BOUNDARY => BOUNDARY,
        4 | 8 if lives => state - 1,
        _ if lives => inherited(around & LIVE),
        // Labels: they vanish, spread, or appear.
        14 => 0,
        16 if around & LIVE != 0 || touches(14) => 14,
        18 if touches(22) => 22,
        20 if touches(18) => 18,
        22 if touches(20) => 20,
        24 if around & LIVE != 0 || touches(14) || touches(18) => 18,
        _ => state,
    }
}

/// A newborn takes its parents' state if they agree. Marked parents of the opposite kind have no say.
fn inherited(parents: Kinds) -> u8 {
    let only = |ignored: Kinds, among: Kinds| {
        Some(parents & !ignored)
            .filter(|kinds| kinds.is_power_of_two() && kinds & among != 0)
            .map(|kind| kind.ilog2() as u8)
    };
    let leaves_no_trail = parents != 0 && parents & !(TRACELESS | 1 << 7) == 0;
    only(1 << 3, TRACELESS).or(only(1 << 7, 1 << 9 | 1 << 11)).unwrap_or(if leaves_no_trail { 13 } else { 1 })
}
