//! The states of History and Super rules, as Golly defines them. Odd states are alive.

/// The state that never comes alive, and kills what it touches.
pub(crate) const BOUNDARY: u8 = 6;

/// A set of states, with a bit for each.
pub(crate) type StateSet = u32;

const LIVE: StateSet = 0x2aa_aaaa;
/// The live states that leave no trail.
const TRACELESS: StateSet = LIVE >> 13 << 13;

/// `around` has the states among the neighbours.
#[inline]
pub(crate) fn next(state: u8, lives: bool, around: StateSet) -> u8 {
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
fn inherited(parents: StateSet) -> u8 {
    let only = |ignored: StateSet, among: StateSet| {
        Some(parents & !ignored)
            .filter(|kinds| kinds.is_power_of_two() && kinds & among != 0)
            .map(|kind| kind.ilog2() as u8)
    };
    let leaves_no_trail = parents != 0 && parents & !(TRACELESS | 1 << 7) == 0;
    only(1 << 3, TRACELESS).or(only(1 << 7, 1 << 9 | 1 << 11)).unwrap_or(if leaves_no_trail { 13 } else { 1 })
}
