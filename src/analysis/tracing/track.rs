//! Where an object would be at any generation, had it always run on its own.

use hashbrown::HashSet;

use crate::analysis::objects::cycle::Cycle;
use crate::analysis::objects::period_finder::PeriodFinder;
use crate::analysis::objects::specimen::Specimen;
use crate::engine::error::Result;
use crate::engine::{COORDINATE_LIMIT, Cells, Config, Control, Point, Rect, Universe};

/// How a board compares with the track.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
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
    /// None unless it does repeat on its own.
    pub fn of(specimen: &Specimen, config: &Config, control: &Control) -> Result<Option<Self>> {
        let mut period_finder = PeriodFinder::new(specimen.object.rule, specimen.generation, config)?;
        let rim = |phase: &Vec<Point>| {
            let near: HashSet<Point> = phase.iter().flat_map(|&cell| Rect::at(cell, 1, 1).grown(1).points()).collect();
            near.difference(&phase.iter().copied().collect()).copied().collect()
        };
        let cycle = period_finder.cycle(&Cells::with_states(specimen.cells()), specimen.object.period, control)?;
        Ok(cycle.map(|cycle| Self {
            rims: cycle.phases.iter().map(rim).collect(),
            cycle,
            generation: specimen.generation,
        }))
    }

    /// The phase, and how far it is from where the cycle has it.
    fn locate(&self, generation: u128) -> (usize, Point) {
        let (since, period) = (generation.wrapping_sub(self.generation) as i128, self.cycle.phases.len() as i128);
        let farthest = 2 * i128::from(COORDINATE_LIMIT);
        let moved =
            |each_lap: i64| since.div_euclid(period).saturating_mul(each_lap.into()).clamp(-farthest, farthest) as i64;
        (
            since.rem_euclid(period) as usize,
            Point::new(moved(self.cycle.displacement.x), moved(self.cycle.displacement.y)),
        )
    }

    /// With its rim.
    pub(crate) fn bounds(&self, generation: u128) -> Rect {
        let (phase, moved) = self.locate(generation);
        Rect::around(&self.rims[phase]).shifted(moved.x, moved.y)
    }

    /// `generation` is the track's, which the board need not share.
    pub(crate) fn presence(&self, universe: &Universe, generation: u128) -> Result<Presence> {
        let (phase, moved) = self.locate(generation);
        let bounds = self.bounds(generation);
        if !Rect::WORLD.covers(bounds) {
            return Ok(Presence::Broken);
        }
        let cells = universe.copy_live(bounds)?.shifted(-moved.x, -moved.y);
        if !self.cycle.cells_in(phase).all(|(cell, state)| cells.state(cell) == state) {
            return Ok(Presence::Broken);
        }
        Ok(if self.rims[phase].iter().any(|&cell| cells.contains(cell)) { Presence::Touched } else { Presence::Clear })
    }
}
