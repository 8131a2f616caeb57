//! One object, at the place and time at which it was seen.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::counting::sighting::{Sighting, SightingKind};
use crate::analysis::objects::period_finder::PeriodFinder;
use crate::analysis::objects::rarity::Rarity;
use crate::engine::error::Result;
use crate::engine::{Board, Config, Control, Point, Rect, Rule};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Specimen {
    pub apgcode: String,
    pub name: Option<String>,
    /// Still life, oscillator or spaceship.
    pub kind: String,
    pub period: u32,
    pub speed: Option<String>,
    pub rarity: Option<Rarity>,
    pub rule: Rule,
    pub generation: u128,
    pub bounds: Rect,
    /// In one period.
    displacement: Point,
    /// From the corner of the bounds.
    cells: Arc<[Point]>,
}

impl Specimen {
    /// None for what is no object.
    pub fn of(sighting: &Sighting, rule: Rule, generation: u128) -> Option<Self> {
        let SightingKind::Object(object) = &sighting.kind else { return None };
        Some(Self {
            apgcode: object.apgcode.clone(),
            name: object.name.map(Into::into),
            kind: object.kind().into(),
            period: object.period,
            speed: object.velocity(),
            rarity: Rarity::of(&object.apgcode, rule),
            rule: rule.without_markings(),
            generation,
            bounds: sighting.bounds,
            displacement: object.displacement,
            cells: sighting.cells.clone()?,
        })
    }

    /// Its name, or else a few words such as `14-cell still life`.
    pub fn title(&self) -> String {
        match (&self.name, self.period) {
            (Some(name), _) => name.clone(),
            (None, 1) => format!("{}-cell {}", self.population(), self.kind),
            (None, period) => format!("period-{period} {}", self.kind),
        }
    }

    pub fn population(&self) -> usize {
        self.cells.len()
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        self.cells.iter().map(|cell| cell.offset(self.bounds.left, self.bounds.top))
    }

    /// Of a spaceship, in cells a generation.
    pub fn velocity(&self) -> Option<[f64; 2]> {
        let Point { x, y } = self.displacement;
        ((x, y) != (0, 0)).then(|| [x, y].map(|cells| cells as f64 / f64::from(self.period)))
    }

    /// About where it is at another generation.
    pub fn bounds_at(&self, generation: u128, board: Board) -> Rect {
        let since = generation.wrapping_sub(self.generation) as i128 as f64;
        let [x, y] = self.velocity().unwrap_or_default().map(|speed| (speed * since).round().clamp(-1e18, 1e18) as i64);
        board.wrap_rect(self.bounds.shifted(x, y))
    }

    /// Its cells in each generation of a period. A spaceship's are kept on the spot.
    pub fn phases(&self, config: &Config, control: &Control) -> Result<Vec<Vec<Point>>> {
        let mut period_finder = PeriodFinder::new(self.rule, self.generation, config)?;
        let cycle = period_finder.cycle(&self.live_cells().collect(), self.period, control)?;
        let held_back = |(time, phase): (i64, Vec<Point>)| {
            let [x, y] =
                [self.displacement.x, self.displacement.y].map(|by| (-by * time).div_euclid(self.period.into()));
            phase.into_iter().map(|cell| cell.offset(x, y)).collect()
        };
        Ok((0..).zip(cycle.into_iter().flat_map(|cycle| cycle.phases)).map(held_back).collect())
    }
}
