//! Runs cells on their own to find their period.

use super::cycle::Cycle;
use crate::engine::error::{Result, afford};
use crate::engine::small_board::{ROOM, ROUND, SmallBoard};
use crate::engine::{Blend, Cells, Config, Control, Engine, Pattern, Point, Rect, Rule, Universe};

/// What a cell of a cycle takes, with the tables that describe and split it.
const BYTES_PER_CELL: u128 = 160;

/// An empty plane on which to try live cells out. It makes no markings.
pub(crate) struct PeriodFinder {
    universe: Universe,
    small_board: Option<SmallBoard>,
    /// Of the generation that the cells come from.
    pub parity: usize,
}

impl PeriodFinder {
    pub fn new(rule: Rule, generation: u128, config: &Config) -> Result<Self> {
        let config = config.clone().with_engine(Engine::Tiles);
        Ok(Self {
            universe: Universe::new(&Pattern::default().with_rule(rule.without_markings()), &config, &Control::new())?,
            small_board: None,
            parity: (generation % 2) as usize,
        })
    }

    /// Returns whether shapes now run differently than before.
    pub fn set_parity(&mut self, parity: usize) -> bool {
        std::mem::replace(&mut self.parity, parity) != parity && self.rule().alternates()
    }

    pub fn rule(&self) -> Rule {
        self.universe.rule()
    }

    fn load(&mut self, cells: &Cells, control: &Control) -> Result<()> {
        self.universe.clear(Rect::WORLD);
        self.universe.advance((self.universe.generation() + self.parity as u128) % 2, control)?;
        self.universe.blend(cells, Blend::Or)
    }

    /// The period and displacement with which exactly these cells come back within `limit`.
    pub fn period(&mut self, cells: &Cells, limit: u32, control: &Control) -> Result<Option<(u32, Point)>> {
        let Some(start) = cells.bounds() else { return Ok(None) };
        self.load(cells, control)?;
        let (population, stride) = (cells.population(), if self.rule().alternates() { 2 } else { 1 });
        for period in (stride..=limit).step_by(stride as usize) {
            control.check()?;
            self.universe.advance(stride.into(), control)?;
            let now = self.universe.population();
            if now == 0 || now > most_cells(population, self.rule()).into() {
                break;
            }
            if now == population.into()
                && let Some(bounds) = self.universe.bounds()
                && (bounds.width(), bounds.height()) == (start.width(), start.height())
                && !self.rule().tiling().points_up(bounds.corner().offset(-start.left, -start.top))
                && self.universe.copy(bounds)?.shifted(start.left - bounds.left, start.top - bounds.top) == *cells
            {
                return Ok(Some((period, Point::new(bounds.left - start.left, bounds.top - start.top))));
            }
        }
        Ok(None)
    }

    pub fn cycle(&mut self, cells: &Cells, limit: u32, control: &Control) -> Result<Option<Cycle>> {
        let Some((period, displacement)) = self.period(cells, limit, control)? else { return Ok(None) };
        self.load(cells, control)?;
        let (mut total, mut states) = (0, Vec::new());
        let phase = |_| {
            control.check()?;
            total += self.universe.population();
            afford(total * BYTES_PER_CELL, self.universe.config().max_memory)?;
            let cells = self.universe.copy(Rect::WORLD)?;
            if self.rule().states() > 2 {
                states.push(cells.points().map(|cell| cells.state(cell)).collect());
            }
            self.universe.advance(1, control).map(|_| cells.points().collect())
        };
        let phases = (0..period).map(phase).collect::<Result<_>>()?;
        Ok(Some(Cycle { phases, states, displacement, parity: self.parity }))
    }

    /// The population of each phase, if `part` does alone just what it does in `whole`, and comes back with it.
    pub fn populations_within(
        &mut self,
        part: &Cells,
        whole: &[Cells],
        moved: Point,
        control: &Control,
    ) -> Result<Option<Vec<u64>>> {
        self.load(part, control)?;
        let mut populations = Vec::new();
        for phase in whole {
            let alone = self.universe.copy(Rect::WORLD)?;
            if alone.points().any(|cell| alone.state(cell) != phase.state(cell)) {
                return Ok(None);
            }
            populations.push(alone.population());
            self.universe.advance(1, control)?;
        }
        Ok((self.universe.copy(Rect::WORLD)?.shifted(-moved.x, -moved.y) == *part).then_some(populations))
    }

    /// The same as [`Self::cycle`] for what is most likely a fire.
    pub(crate) fn unlikely_cycle(&mut self, cells: &[Point], limit: u32, control: &Control) -> Result<Option<Cycle>> {
        if self.may_repeat(cells, limit) {
            self.cycle(&cells.iter().copied().collect(), limit, control)
        } else {
            Ok(None)
        }
    }

    /// A quick test on the small board, which shows only every fourth generation. If the cells repeat, one of
    /// those is one of the first four.
    fn may_repeat(&mut self, cells: &[Point], limit: u32) -> bool {
        let bounds = Rect::around(cells);
        let centred = |cell: &Point| cell.offset(-bounds.centre().x, -bounds.centre().y);
        let (rule, config) = (self.rule(), self.universe.config());
        if !ROOM.covers(Rect::centred(bounds.width(), bounds.height()).grown(3 * i64::from(ROUND))) || cells.is_empty()
        {
            return true;
        }
        let small_board = self.small_board.get_or_insert_with(|| SmallBoard::new(&rule, config));
        small_board.load(cells.iter().map(centred));
        let mut first_phases = Vec::new();
        for phase in 0..ROUND as usize + self.parity {
            first_phases.push((small_board.population(), small_board.fingerprint()));
            small_board.step((self.parity + phase) % 2);
        }
        for _ in 0..=limit.div_ceil(ROUND) {
            let (population, mut fingerprint) = (small_board.population(), None);
            if first_phases.iter().any(|&(then, print)| {
                then == population && print == *fingerprint.get_or_insert_with(|| small_board.fingerprint())
            }) {
                return true;
            } else if small_board.is_asleep() || u64::from(population) > most_cells(cells.len() as u64, rule) {
                return false;
            } else if small_board.advance(1) == 0 {
                return true;
            }
        }
        false
    }
}

/// What grows to more than this is taken not to come back.
fn most_cells(population: u64, rule: Rule) -> u64 {
    10 * population + 500 * u64::from(rule.range()).pow(2)
}
