//! Says which objects a shape in a Life-like rule is made of, and remembers the answer.

use std::sync::Arc;

use hashbrown::HashMap;

use super::assembly::{Assembly, Periods};
use super::cycle::Cycle;
use super::object::Object;
use super::period_finder::PeriodFinder;
use super::scope::check_has_objects;
use super::small::{SHORT, ShortCycle, SmallStepper, points, rows_of};
use super::specimen::Specimen;
use super::split::split;
use crate::engine::error::Result;
use crate::engine::{Board, Config, Control, Point, Rect, Rule};

pub(crate) const LARGEST_SHAPE: usize = 20_000;
/// A remembered shape, and each of its parts, takes about this much besides its cells.
pub(super) const BYTES_PER_SHAPE: u64 = 256;

/// For the shapes that one thread remembers.
pub(super) fn most_bytes(config: &Config) -> u64 {
    (config.max_memory / 8 / config.threads as u64).min(64 << 20)
}

pub(crate) struct Classifier {
    period_finder: PeriodFinder,
    small_stepper: SmallStepper,
    /// By the periods that were looked for, and the rows of a small shape.
    shapes: [HashMap<Box<[u64]>, Option<Arc<Assembly>>>; 4],
    /// Small parts of them.
    objects: HashMap<Vec<u64>, Arc<Object>>,
    bytes: u64,
    most_bytes: u64,
}

impl Classifier {
    pub fn new(rule: Rule, generation: u128, config: &Config) -> Result<Self> {
        check_has_objects(rule, Board::INFINITE)?;
        Ok(Self {
            period_finder: PeriodFinder::new(rule, generation, config)?,
            small_stepper: SmallStepper::new(&rule.without_markings(), config),
            shapes: Default::default(),
            objects: HashMap::new(),
            bytes: 0,
            most_bytes: most_bytes(config),
        })
    }

    /// Of the generation that the next shapes come from.
    pub fn set_parity(&mut self, parity: usize) {
        if self.period_finder.set_parity(parity) {
            self.forget();
        }
    }

    fn forget(&mut self) {
        (self.shapes, self.objects, self.bytes) = Default::default();
    }

    /// None if the cells do not repeat on their own. Positions count from the corner of their bounds.
    pub fn classify(&mut self, cells: &[Point], periods: Periods, control: &Control) -> Result<Option<Arc<Assembly>>> {
        let bounds = Rect::around(cells);
        match rows_of(cells, bounds) {
            Some(rows) => self.classify_small(&rows, periods, control),
            None if cells.len() > LARGEST_SHAPE => Ok(None),
            None => {
                let cells: Vec<Point> = cells.iter().map(|cell| cell.offset(-bounds.left, -bounds.top)).collect();
                let cycle = self.period_finder.unlikely_cycle(&cells, periods.longest(), control)?;
                cycle.map(|cycle| self.assemble(&cycle, periods, control)).transpose()
            }
        }
    }

    #[inline]
    pub fn classify_small(
        &mut self,
        rows: &[u64],
        periods: Periods,
        control: &Control,
    ) -> Result<Option<Arc<Assembly>>> {
        match self.shapes[periods as usize].get(rows) {
            Some(known) => Ok(known.clone()),
            None => self.learn(rows, periods, control),
        }
    }

    fn learn(&mut self, rows: &[u64], periods: Periods, control: &Control) -> Result<Option<Arc<Assembly>>> {
        if self.bytes > self.most_bytes {
            self.forget();
        }
        let assembly = match self.short_cycle(rows, periods.longest()) {
            Some(cycle) => Some(match self.small_stepper.independent_groups(&cycle) {
                Some(groups) => self.assemble_groups(&groups, &(&cycle).into(), periods, control)?,
                None => self.assemble(&(&cycle).into(), periods, control)?,
            }),
            None => {
                let cycle = self.long_cycle(rows, periods.longest(), control)?;
                cycle.map(|cycle| self.assemble(&cycle, periods, control)).transpose()?
            }
        };
        let population: u32 = rows.iter().map(|row| row.count_ones()).sum();
        // Most shapes that do not repeat are never seen again either.
        if assembly.is_some() || population <= 6 {
            self.shapes[periods as usize].insert(rows.into(), assembly.clone());
            let parts = assembly.as_ref().map_or(0, |assembly| assembly.parts.len() as u64);
            self.bytes += BYTES_PER_SHAPE * (1 + parts) + u64::from(population) * 2 * size_of::<Point>() as u64;
        }
        Ok(assembly)
    }

    fn short_cycle(&self, rows: &[u64], limit: u32) -> Option<ShortCycle> {
        self.small_stepper.cycle(rows, self.period_finder.parity, limit as usize)
    }

    /// Of a small shape that has no short period.
    fn long_cycle(&mut self, rows: &[u64], limit: u32, control: &Control) -> Result<Option<Cycle>> {
        match limit as usize {
            ..=SHORT => Ok(None),
            _ => self.period_finder.unlikely_cycle(&points(rows).collect::<Vec<_>>(), limit, control),
        }
    }

    /// The groups are probably known, which saves splitting the whole.
    fn assemble_groups(
        &mut self,
        groups: &[Vec<Point>],
        cycle: &Cycle,
        periods: Periods,
        control: &Control,
    ) -> Result<Arc<Assembly>> {
        let mut parts = Vec::new();
        for group in groups {
            let Some(known) = self.classify(group, periods, control)? else {
                return self.assemble(cycle, periods, control);
            };
            let corner = Rect::around(group).corner();
            parts.extend(known.parts.iter().map(|part| part.shifted(corner)));
        }
        Ok(Assembly::new(parts, cycle))
    }

    fn assemble(&mut self, cycle: &Cycle, periods: Periods, control: &Control) -> Result<Arc<Assembly>> {
        let (rule, mut parts) = (self.period_finder.rule(), Vec::new());
        for cells in split(cycle, rule) {
            // Like parts that trade places each period do not repeat on their own.
            let Some(object) = self.object(&cells, periods.longest(), control)? else {
                parts = vec![Specimen::of(cycle, rule)];
                break;
            };
            parts.push(Specimen::new(object, &cells));
        }
        Ok(Assembly::new(parts, cycle))
    }

    fn object(&mut self, cells: &[Point], limit: u32, control: &Control) -> Result<Option<Arc<Object>>> {
        let (rows, rule) = (rows_of(cells, Rect::around(cells)), self.period_finder.rule());
        let cycle = match &rows {
            None => self.period_finder.cycle(&cells.iter().copied().collect(), limit, control)?,
            Some(rows) => match self.objects.get(rows) {
                Some(known) => return Ok((known.period <= limit).then(|| known.clone())),
                None => match self.short_cycle(rows, limit) {
                    Some(cycle) => Some((&cycle).into()),
                    None => self.long_cycle(rows, limit, control)?,
                },
            },
        };
        let object = cycle.map(|cycle| Arc::new(Object::of(&cycle, rule)));
        self.objects.extend(rows.zip(object.clone()));
        self.bytes += BYTES_PER_SHAPE;
        Ok(object)
    }
}
