//! Makes one finger a pointer, and two a pinch.

use std::time::Duration;

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::*;

/// A finger that stays within this many points has only tapped.
pub(super) const TAP_SLOP: f32 = 9.0;
/// The fingers of a pinch do not land together. So one finger begins a drag only when it has gone so many points and
/// has been down for so long: either far and for a moment, or a little and for longer.
const DRAG_STARTS: [(f32, Duration); 2] =
    [(4.0 * TAP_SLOP, Duration::from_millis(150)), (TAP_SLOP, Duration::from_millis(500))];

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
    started_at: Duration,
    /// Where it has been since, until that is known to be a drag.
    path: Vec<Vec2>,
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

    fn reach(&self) -> f32 {
        self.path.iter().map(|at| at.distance(self.start)).fold(0.0, f32::max)
    }

    /// A press at the start, and the moves since unless it was only a tap.
    fn stroke_so_far(&self) -> Vec<Touch> {
        let path = if self.reach() < TAP_SLOP { &[] } else { &self.path[..] };
        [Touch::Move(self.start), Touch::Press].into_iter().chain(path.iter().copied().map(Touch::Move)).collect()
    }

    pub fn follow(&mut self, input: &TouchInput, now: Duration) -> Vec<Touch> {
        let (at, phase) = (input.position, self.phase);
        if input.phase == TouchPhase::Started {
            self.down.retain(|(id, _)| *id != input.id);
            match self.down.is_empty() {
                true => *self = Self { start: at, started_at: now, ..Self::default() },
                false => self.phase = Phase::Pinching,
            }
            self.down.push((input.id, at));
            return Vec::from_iter((phase == Phase::Dragging).then_some(Touch::Release));
        }
        let Some(finger) = self.down.iter().position(|(id, _)| *id == input.id) else { return Vec::new() };
        if input.phase != TouchPhase::Moved {
            self.down.remove(finger);
            return match phase {
                Phase::Undecided if input.phase == TouchPhase::Ended => {
                    [self.stroke_so_far(), vec![Touch::Release]].concat()
                }
                Phase::Dragging => vec![Touch::Release],
                _ => Vec::new(),
            };
        }
        let (from, before) = self.spread();
        self.down[finger].1 = at;
        match (phase, self.spread()) {
            (Phase::Undecided, _) => {
                self.path.push(at);
                if !DRAG_STARTS.iter().any(|&(points, time)| self.reach() >= points && now - self.started_at >= time) {
                    return Vec::new();
                }
                self.phase = Phase::Dragging;
                self.stroke_so_far()
            }
            (Phase::Dragging, _) => vec![Touch::Move(at)],
            (Phase::Pinching, (to, after)) => vec![Touch::Pinch { from, to, factor: after / before }],
        }
    }
}
