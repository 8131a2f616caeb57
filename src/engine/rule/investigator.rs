//! The states of Investigator rules, as Golly defines them. Only states 0 and 1 follow the base rule.

use super::Rule;
use super::markings::StateSet;

/// Of states 2 to 20.
#[rustfmt::skip]
pub(super) const NAMES: [&str; 19] = [
    "killer, alive", "killer, dead", "always alive", "always dead", "blinking killer, alive", "blinking killer, dead",
    "egg, alive", "egg, dead", "blinking, alive", "blinking, dead", "blinking egg, alive", "blinking egg, dead",
    "inverter", "catalyst", "killing catalyst", "alive for births", "alive for survival", "blinking, alive for births",
    "blinking, alive for survival",
];

const fn set_of(states: &[u8]) -> StateSet {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set_of(rest),
    }
}

const KILLERS: StateSet = set_of(&[2, 3, 6, 7, 14, 16]);
const EGGS: StateSet = set_of(&[8, 9, 12, 13, 14]);
/// Beside these, a birth needs a parent in state 1.
const CATALYSTS: StateSet = set_of(&[15, 16]);
const ALIVE: StateSet = set_of(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
/// The states that count as neighbours of a dead cell, and of a live one.
const COUNTED: [StateSet; 2] = [ALIVE | set_of(&[17, 19]), ALIVE | set_of(&[18, 20])];

/// `cells` are the 3x3 neighbourhood in reading order, and `around` has the states among the rule's neighbours.
#[inline]
pub(super) fn next(rule: &Rule, cells: &[u8; 9], around: StateSet) -> u8 {
    match cells[4] {
        state @ (6 | 10 | 12 | 19) => state + 1,
        state @ (7 | 11 | 13 | 20) => state - 1,
        state @ 2.. => state,
        1 if around & KILLERS != 0 => 0,
        0 if around & EGGS != 0 => 1,
        0 if around & CATALYSTS != 0 && around & set_of(&[1]) == 0 => 0,
        state => rule.lives_among(cells, |other| COUNTED[usize::from(state)] >> other & 1 != 0).into(),
    }
}
