//! Says which objects a shape is made of, whatever its rule's states and range, and remembers the answer.

use std::sync::Arc;

use hashbrown::HashMap;

use super::assembly::{Assembly, Periods};
use super::classifier::{BYTES_PER_SHAPE, LARGEST_SHAPE, most_bytes};
use super::cycle::Cycle;
use super::parts::parts;
use super::period_finder::PeriodFinder;
use super::specimen::Specimen;
use crate::engine::error::Result;
use crate::engine::{Cells, Config, Control, Point, Rect, Rule};

pub(crate) struct AnyRuleClassifier {
    period_finder: PeriodFinder,
    /// By the periods that were looked for, and each cell's row, column and state.
    shapes: [HashMap<Box<[u64]>, Option<Arc<Assembly>>>; 4],
    bytes: u64,
    most_bytes: u64,
}

impl AnyRuleClassifier {
    pub fn new(rule: Rule, config: &Config) -> Result<Self> {
        let period_finder = PeriodFinder::new(rule, 0, config)?;
        Ok(Self { period_finder, shapes: Default::default(), bytes: 0, most_bytes: most_bytes(config) })
    }

    /// Of the generation that the next shapes come from.
    pub fn set_parity(&mut self, parity: usize) {
        if self.period_finder.set_parity(parity) {
            self.forget();
        }
    }

    fn forget(&mut self) {
        (self.shapes, self.bytes) = Default::default();
    }

    /// None if the cells do not repeat on their own. Also gives the corner that positions count from.
    pub fn classify(
        &mut self,
        cells: &[(Point, u8)],
        periods: Periods,
        control: &Control,
    ) -> Result<Option<(Arc<Assembly>, Point)>> {
        let places: Vec<Point> = cells.iter().map(|&(cell, _)| cell).collect();
        let (bounds, rule) = (Rect::around(&places), self.period_finder.rule());
        if cells.len() > LARGEST_SHAPE * rule.range() as usize || bounds.width().max(bounds.height()) >> 24 != 0 {
            return Ok(None);
        }
        let corner = rule.tiling().origin_near(bounds.corner());
        let moved = || cells.iter().map(|&(cell, state)| (cell.offset(-corner.x, -corner.y), state));
        // The limit above lets the three fit side by side.
        let mut key: Box<[u64]> =
            moved().map(|(cell, state)| (cell.y << 36 | cell.x << 8) as u64 | u64::from(state)).collect();
        key.sort_unstable();
        if let Some(known) = self.shapes[periods as usize].get(&key) {
            return Ok(known.clone().map(|assembly| (assembly, corner)));
        } else if self.bytes > self.most_bytes {
            self.forget();
        }
        let cycle = self.period_finder.cycle(&Cells::with_states(moved()), periods.longest(), control)?;
        let assembly = cycle.map(|cycle| self.assemble(&cycle, control)).transpose()?;
        self.bytes += BYTES_PER_SHAPE + 4 * size_of_val(&*key) as u64;
        self.shapes[periods as usize].insert(key, assembly.clone());
        Ok(assembly.map(|assembly| (assembly, corner)))
    }

    fn assemble(&mut self, cycle: &Cycle, control: &Control) -> Result<Arc<Assembly>> {
        let (rule, mut specimens) = (self.period_finder.rule(), Vec::new());
        for cells in parts(cycle, &mut self.period_finder, control)? {
            let own = self.period_finder.cycle(&cells, cycle.phases.len() as u32, control)?;
            specimens.extend(own.map(|own| Specimen::of(&own, rule)));
        }
        Ok(Assembly::new(specimens, cycle))
    }
}
