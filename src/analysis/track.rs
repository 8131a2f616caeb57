//! Where an object would be at any generation, had it always run on its own.

use hashbrown::HashSet;

use super::cycle::Cycle;
use super::lab::Lab;
use super::sighting::{Finding, Sighting};
use crate::engine::error::Result;
use crate::engine::{Control, Point, Rect, Universe};

/// How a board compares with the track.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Presence {
    /// Some of the object's cells are dead.
    Broken,
    /// They are all alive, but so is a cell beside them.
    Touched,
    Clear,
}

pub(crate) struct Track {
    cycle: Cycle,
    /// For each phase, the dead cells beside it.
    rims: Vec<Vec<Point>>,
    /// Of the cycle's first phase.
    generation: u128,
}

impl Track {
    /// None unless `sighting` is of an object on `universe` as it is now.
    pub fn of(sighting: &Sighting, universe: &Universe, control: &Control) -> Result<Option<Self>> {
        let Finding::Object(object) = &sighting.finding else { return Ok(None) };
        let mut lab = Lab::new(universe.rule(), universe.generation(), universe.config())?;
        let rim = |phase: &Vec<Point>| {
            let near: HashSet<Point> = phase.iter().flat_map(|&cell| Rect::at(cell, 1, 1).grown(1).points()).collect();
            near.difference(&phase.iter().copied().collect()).copied().collect()
        };
        let cycle = lab.cycle(&sighting.live_cells().collect(), object.period, control)?;
        Ok(cycle.map(|cycle| Self {
            rims: cycle.phases.iter().map(rim).collect(),
            cycle,
            generation: universe.generation(),
        }))
    }

    /// The phase, and how far it is from where the cycle has it.
    fn locate(&self, generation: u128) -> (usize, Point) {
        let (since, period) = (generation.wrapping_sub(self.generation) as i64, self.cycle.phases.len() as i64);
        let (laps, Point { x, y }) = (since.div_euclid(period), self.cycle.displacement);
        (since.rem_euclid(period) as usize, Point::new(laps * x, laps * y))
    }

    /// With its rim.
    pub(super) fn bounds(&self, generation: u128) -> Rect {
        let (phase, moved) = self.locate(generation);
        Rect::around(&self.rims[phase]).shifted(moved.x, moved.y)
    }

    /// `generation` is the track's, which the board need not share.
    pub(super) fn presence(&self, universe: &Universe, generation: u128) -> Result<Presence> {
        let (phase, moved) = self.locate(generation);
        let cells = universe.copy(self.bounds(generation))?.shifted(-moved.x, -moved.y);
        if !self.cycle.phases[phase].iter().all(|&cell| cells.contains(cell)) {
            return Ok(Presence::Broken);
        }
        Ok(if self.rims[phase].iter().any(|&cell| cells.contains(cell)) { Presence::Touched } else { Presence::Clear })
    }
}
