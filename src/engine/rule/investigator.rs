//! The states of Investigator rules, as Golly defines them. Only states 0 and 1 follow the base rule.

use super::Rule;

/// A set of states, with a bit for each.
type Kinds = u32;

/// Of states 2 to 20.
#[rustfmt::skip]
pub(super) const NAMES: [&str; 19] = [
    "killer, alive", "killer, dead", "always alive", "always dead", "blinking killer, alive", "blinking killer, dead",
    "egg, alive", "egg, dead", "blinking, alive", "blinking, dead", "blinking egg, alive", "blinking egg, dead",
    "inverter", "catalyst", "killing catalyst", "alive for births", "alive for survival", "blinking, alive for births",
    "blinking, alive for survival",
];

const fn kinds(states: &[u8]) -> Kinds {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | kinds(rest),
    }
}

const KILLERS: Kinds = kinds(&[2, 3, 6, 7, 14, 16]);
const EGGS: Kinds = kinds(&[8, 9, 12, 13, 14]);
/// Beside these, a birth needs a parent in state 1.
const CATALYSTS: Kinds = kinds(&[15, 16]);
const ALIVE: Kinds = kinds(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
/// The states that count as neighbours of a dead cell, and of a live one.
const COUNTED: [Kinds; 2] = [ALIVE | kinds(&[17, 19]), ALIVE | kinds(&[18, 20])];

/// `cells` are the 3x3 neighbourhood in reading order, and `around` has the states among the rule's neighbours.
#[inline]
pub(super) fn next(rule: &Rule, cells: &[u8; 9], around: Kinds) -> u8 {
    match cells[4] {
        state @ (6 | 10 | 12 | 19) => state + 1,
        state @ (7 | 11 | 13 | 20) => state - 1,
        state @ 2.. => state,
        1 if around & KILLERS != 0 => 0,
        0 if around & EGGS != 0 => 1,
        0 if around & CATALYSTS != 0 && around & kinds(&[1]) == 0 => 0,
        state => rule.lives_among(cells, |other| COUNTED[usize::from(state)] >> other & 1 != 0).into(),
    }
}
