//! A shape that repeats as a whole, and the periods at which one is looked for.

use std::sync::Arc;

use super::cycle::Cycle;
use super::small::SHORT;
use super::specimen::Specimen;
use crate::engine::{Point, Rect};

/// The periods that are looked for.
#[derive(Clone, Copy)]
pub(crate) enum Periods {
    UpTo2,
    Short,
    Medium,
    Long,
}

impl Periods {
    pub const fn longest(self) -> u32 {
        [2, SHORT as u32, 16, 256][self as usize]
    }
}

/// A shape that repeats as a whole. Positions count from the corner that it was given with.
pub(crate) struct Assembly {
    pub parts: Vec<Specimen>,
    pub period: u32,
    pub displacement: Point,
    /// See [`Cycle::envelope`].
    pub envelope: Rect,
    /// Of each phase.
    pub populations: Vec<u32>,
}

impl Assembly {
    pub(super) fn new(parts: Vec<Specimen>, cycle: &Cycle) -> Arc<Self> {
        let (period, displacement) = (cycle.phases.len() as u32, cycle.displacement);
        let populations = cycle.phases.iter().map(|phase| phase.len() as u32).collect();
        Arc::new(Self { parts, period, displacement, envelope: cycle.envelope(), populations })
    }
}
