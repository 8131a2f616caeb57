//! Colours that run evenly through the states of a rule.

pub(super) type Colour = [u8; 3];

pub(super) const RED: Colour = [255, 0, 0];
pub(super) const YELLOW: Colour = [255, 255, 0];
/// For each state. State 0 is black.
pub(super) fn gradient(from: Colour, to: Colour, states: u16) -> Vec<Colour> {
    let last = i32::from(states - 2).max(1);
    let at = |step: i32| {
        [0, 1, 2]
            .map(|part| (i32::from(from[part]) + (i32::from(to[part]) - i32::from(from[part])) * step / last) as u8)
    };
    [[0; 3]].into_iter().chain((0..i32::from(states) - 1).map(at)).collect()
}

pub(super) fn usual(states: u16) -> Vec<Colour> {
    gradient(RED, YELLOW, states)
}
