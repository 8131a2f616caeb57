//! One object, at the place and time at which it was seen.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cycle::Cycle;
use super::object::Object;
use super::period_finder::PeriodFinder;
use crate::engine::error::Result;
use crate::engine::{Board, Cells, Config, Control, Point, Rect, Rule};

/// One [`Object`], at the place and in the generation in which it was seen. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Specimen {
    pub(crate) object: Arc<Object>,
    pub(crate) generation: u128,
    pub(crate) bounds: Rect,
    /// From the corner of the bounds.
    cells: Arc<[Point]>,
    /// Theirs, in a rule of more than two.
    states: Option<Arc<[u8]>>,
}

impl Specimen {
    /// What it is.
    pub fn object(&self) -> &Object {
        &self.object
    }

    /// When it was seen.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// Where it was seen. On a torus this may run on past the edge.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The number of its live cells.
    pub fn population(&self) -> usize {
        self.cells.len()
    }

    /// Its cells that are not empty, which lie within its [bounds](Self::bounds).
    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        self.cells.iter().map(|cell| cell.offset(self.bounds.left, self.bounds.top))
    }

    /// Its name, or else a few words such as `14-cell still life 178b9ic`, which end with a part of its apgcode.
    pub fn title(&self) -> String {
        self.object.title()
    }

    /// Of a spaceship, in cells a generation.
    pub fn velocity(&self) -> Option<[f64; 2]> {
        let Point { x, y } = self.object.displacement;
        self.object.moves().then(|| [x, y].map(|cells| cells as f64 / f64::from(self.object.period)))
    }

    /// About where it is at another generation, if nothing disturbs it.
    pub fn bounds_at(&self, generation: u128, board: Board) -> Rect {
        let since = generation.wrapping_sub(self.generation) as i128 as f64;
        let [x, y] = self.velocity().unwrap_or_default().map(|speed| (speed * since).round().clamp(-1e18, 1e18) as i64);
        board.wrap_rect(self.bounds.shifted(x, y))
    }

    /// At generation 0.
    pub(crate) fn new(object: Arc<Object>, cells: &[Point]) -> Self {
        let bounds = Rect::around(cells);
        let cells = cells.iter().map(|cell| cell.offset(-bounds.left, -bounds.top)).collect();
        Self { object, generation: 0, bounds, cells, states: None }
    }

    /// In the first phase of a cycle, at generation 0.
    pub(crate) fn of(cycle: &Cycle, rule: Rule) -> Self {
        let states = cycle.states.first().map(|states| states[..].into());
        Self { states, ..Self::new(Object::of(cycle, rule).into(), &cycle.phases[0]) }
    }

    /// With their states.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Point, u8)> {
        self.live_cells().zip(self.states.iter().flat_map(|states| states.iter().copied()).chain(std::iter::repeat(1)))
    }

    /// The same cells in another place.
    pub(crate) fn shifted(&self, by: Point) -> Self {
        Self { bounds: self.bounds.shifted(by.x, by.y), ..self.clone() }
    }

    /// Its cells in each generation of a period. A spaceship's are kept on the spot.
    pub(crate) fn phases(&self, config: &Config, control: &Control) -> Result<Vec<Vec<Point>>> {
        let Object { rule, period, displacement, .. } = *self.object;
        let mut period_finder = PeriodFinder::new(rule, self.generation, config)?;
        let cycle = period_finder.cycle(&Cells::with_states(self.cells()), period, control)?;
        let held_back = |(time, phase): (i64, Vec<Point>)| {
            let [x, y] = [displacement.x, displacement.y].map(|by| (-by * time).div_euclid(period.into()));
            phase.into_iter().map(|cell| cell.offset(x, y)).collect()
        };
        Ok((0..).zip(cycle.into_iter().flat_map(|cycle| cycle.phases)).map(held_back).collect())
    }
}
