//! Says which objects a shape is made of, and remembers the answer.

use std::sync::Arc;

use hashbrown::HashMap;

use super::cycle::Cycle;
use super::object::Object;
use super::parts::parts;
use super::period_finder::PeriodFinder;
use super::scope::check_has_objects;
use super::small::{SHORT, ShortCycle, SmallStepper, points, rows_of};
use super::specimen::Specimen;
use super::split::split;
use crate::engine::error::Result;
use crate::engine::{Board, Cells, Config, Control, Point, Rect, Rule};

pub(crate) const LARGEST_SHAPE: usize = 20_000;
/// A remembered shape, and each of its parts, takes about this much besides its cells.
const BYTES_PER_SHAPE: u64 = 256;
const MOST_BYTES: u64 = 64 << 20;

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
    fn new(parts: Vec<Specimen>, cycle: &Cycle) -> Arc<Self> {
        let (period, displacement) = (cycle.phases.len() as u32, cycle.displacement);
        let populations = cycle.phases.iter().map(|phase| phase.len() as u32).collect();
        Arc::new(Self { parts, period, displacement, envelope: cycle.envelope(), populations })
    }
}

pub(crate) struct Classifier {
    period_finder: PeriodFinder,
    /// Only in a Life-like rule.
    small_stepper: Option<SmallStepper>,
    /// By the periods that were looked for: the rows of small shapes, or in a rule that is not Life-like, cells and states.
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
            small_stepper: Some(rule.without_markings())
                .filter(Rule::is_life_like)
                .map(|rule| SmallStepper::new(&rule, config)),
            shapes: Default::default(),
            objects: HashMap::new(),
            bytes: 0,
            most_bytes: MOST_BYTES.min(config.max_memory / 8 / config.threads as u64),
        })
    }

    /// Of the generation that the next shapes come from.
    pub fn set_parity(&mut self, parity: usize) {
        if std::mem::replace(&mut self.period_finder.parity, parity) != parity && self.period_finder.rule().alternates()
        {
            self.forget();
        }
    }

    fn forget(&mut self) {
        (self.shapes, self.objects, self.bytes) = Default::default();
    }

    /// For any rule. None if the cells do not repeat on their own. Also gives the corner that positions count from.
    pub fn classify_with_states(
        &mut self,
        cells: &[(Point, u8)],
        periods: Periods,
        control: &Control,
    ) -> Result<Option<(Arc<Assembly>, Point)>> {
        let places: Vec<Point> = cells.iter().map(|&(cell, _)| cell).collect();
        let bounds = Rect::around(&places);
        if self.small_stepper.is_some() {
            return Ok(self.classify(&places, periods, control)?.map(|assembly| (assembly, bounds.corner())));
        } else if cells.len() > LARGEST_SHAPE * self.period_finder.rule().range() as usize
            || bounds.width().max(bounds.height()) >> 24 != 0
        {
            return Ok(None);
        }
        // Triangles must stay the same way up.
        let corner =
            bounds.corner().offset(-i64::from(self.period_finder.rule().tiling().points_up(bounds.corner())), 0);
        let moved = || cells.iter().map(|&(cell, state)| (cell.offset(-corner.x, -corner.y), state));
        // A cell's row, column and state, side by side. The limit above lets them fit.
        let mut key: Box<[u64]> =
            moved().map(|(cell, state)| (cell.y << 36 | cell.x << 8) as u64 | u64::from(state)).collect();
        key.sort_unstable();
        if let Some(known) = self.shapes[periods as usize].get(&key) {
            return Ok(known.clone().map(|assembly| (assembly, corner)));
        } else if self.bytes > self.most_bytes {
            self.forget();
        }
        let cycle = self.period_finder.cycle(&Cells::with_states(moved()), periods.longest(), control)?;
        let assembly = cycle.map(|cycle| self.assemble_by_trial(&cycle, control)).transpose()?;
        self.bytes += BYTES_PER_SHAPE + 4 * size_of_val(&*key) as u64;
        self.shapes[periods as usize].insert(key, assembly.clone());
        Ok(assembly.map(|assembly| (assembly, corner)))
    }

    fn assemble_by_trial(&mut self, cycle: &Cycle, control: &Control) -> Result<Arc<Assembly>> {
        let (rule, mut specimens) = (self.period_finder.rule(), Vec::new());
        for cells in parts(cycle, &mut self.period_finder, control)? {
            let own = self.period_finder.cycle(&cells, cycle.phases.len() as u32, control)?;
            specimens.extend(own.map(|own| Specimen::of(&own, rule)));
        }
        Ok(Assembly::new(specimens, cycle))
    }

    /// For a Life-like rule. None if the cells do not repeat on their own. Positions count from the corner of their bounds.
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
            Some(cycle) => Some(match self.small_stepper.as_ref().and_then(|small| small.independent_groups(&cycle)) {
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
        self.small_stepper.as_ref()?.cycle(rows, self.period_finder.parity, limit as usize)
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
