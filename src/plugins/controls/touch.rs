//! Makes one finger a pointer, and two a pinch.

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::*;

/// A finger that stays within this many points has only tapped.
pub(super) const TAP_SLOP: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Touch {
    Move(Vec2),
    Press,
    Release,
    /// The fingers' middle has gone from one point to another, and they have spread by a factor.
    Pinch {
        from: Vec2,
        to: Vec2,
        factor: f32,
    },
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    /// Nothing is drawn yet, since a second finger may follow.
    #[default]
    Undecided,
    Dragging,
    /// Until all fingers are up.
    Pinching,
}

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<(u64, Vec2)>,
    /// Where the first one came down.
    start: Vec2,
    phase: Phase,
}

impl Fingers {
    pub fn start(&self) -> Vec2 {
        self.start
    }

    /// The middle of the first two, and their distance.
    fn spread(&self) -> (Vec2, f32) {
        let (first, second) = (self.down[0].1, self.down.get(1).unwrap_or(&self.down[0]).1);
        (first.midpoint(second), first.distance(second).max(TAP_SLOP))
    }

    pub fn follow(&mut self, input: &TouchInput) -> Vec<Touch> {
        let (at, phase) = (input.position, self.phase);
        if input.phase == TouchPhase::Started {
            self.down.retain(|(id, _)| *id != input.id);
            (self.start, self.phase) =
                if self.down.is_empty() { (at, Phase::Undecided) } else { (self.start, Phase::Pinching) };
            self.down.push((input.id, at));
            return Vec::from_iter((phase == Phase::Dragging).then_some(Touch::Release));
        }
        let Some(finger) = self.down.iter().position(|(id, _)| *id == input.id) else { return Vec::new() };
        if input.phase != TouchPhase::Moved {
            self.down.remove(finger);
            return match phase {
                Phase::Undecided if input.phase == TouchPhase::Ended => {
                    vec![Touch::Move(self.start), Touch::Press, Touch::Release]
                }
                Phase::Dragging => vec![Touch::Release],
                _ => Vec::new(),
            };
        }
        let (from, before) = self.spread();
        self.down[finger].1 = at;
        match (phase, self.spread()) {
            (Phase::Undecided, _) if at.distance(self.start) < TAP_SLOP => Vec::new(),
            (Phase::Undecided, _) => {
                self.phase = Phase::Dragging;
                vec![Touch::Move(self.start), Touch::Press, Touch::Move(at)]
            }
            (Phase::Dragging, _) => vec![Touch::Move(at)],
            (Phase::Pinching, (to, after)) => vec![Touch::Pinch { from, to, factor: after / before }],
        }
    }
}
