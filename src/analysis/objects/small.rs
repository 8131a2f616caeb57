//! Small shapes with short periods, which are nearly all there are. They need no board.

use super::cycle::Cycle;
use crate::engine::block::bits;
use crate::engine::{Config, Point, Rect, Rule, Stepper};

/// A shape is *small* if it fits in a square of this side. It is then given as a word for each row.
pub(crate) const SMALL: i64 = 48;
/// The longest short period.
pub(crate) const SHORT: usize = 4;

/// A small shape, with room to grow for a short period.
type Padded = [u64; SMALL as usize + 2 * SHORT];
const PADDING: i64 = SHORT as i64;

pub(crate) fn points(rows: &[u64]) -> impl Iterator<Item = Point> {
    (0..).zip(rows).flat_map(|(y, &row)| bits(row).map(move |x| Point::new(x as i64, y)))
}

/// The rows of a small shape, from the corner of its `bounds`.
pub(crate) fn rows_of(cells: &[Point], bounds: Rect) -> Option<Vec<u64>> {
    (bounds.width().max(bounds.height()) <= SMALL).then(|| {
        let mut rows = vec![0; bounds.height() as usize];
        cells.iter().for_each(|cell| rows[(cell.y - bounds.top) as usize] |= 1 << (cell.x - bounds.left));
        rows
    })
}

/// The corner of the cells, and the rows from the first to the last that has any.
fn trimmed(rows: &[u64]) -> Option<(Point, &[u64])> {
    let (top, last) = (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
    let left = rows.iter().fold(0, |any, row| any | row).trailing_zeros();
    Some((Point::new(left.into(), top as i64), &rows[top..=last]))
}

/// Every phase of a small shape with a short period.
pub(crate) struct ShortCycle {
    phases: [Padded; SHORT + 1],
    /// Of the padded rows.
    height: usize,
    parity: usize,
    period: usize,
    displacement: Point,
}

pub(crate) struct SmallStepper {
    stepper: Stepper,
    alternates: bool,
}

impl SmallStepper {
    pub fn new(rule: &Rule, config: &Config) -> Self {
        Self { stepper: Stepper::new(config.kernel, rule), alternates: rule.alternates() }
    }

    /// None unless exactly these cells come back within `limit` generations.
    pub fn cycle(&self, rows: &[u64], parity: usize, limit: usize) -> Option<ShortCycle> {
        let (start, shape) = trimmed(rows)?;
        let (mut phases, height) = ([[0; _]; SHORT + 1], rows.len() + 2 * SHORT);
        phases[0][SHORT..].iter_mut().zip(rows).for_each(|(padded, row)| *padded = row << SHORT);
        for period in 1..=limit.min(SHORT) {
            phases[period] = phases[period - 1];
            self.stepper
                .step_rows(&mut phases[period][SHORT - period..height - SHORT + period], (parity + period - 1) % 2);
            let (corner, now) = trimmed(&phases[period][..height])?;
            let is_same = |(now, then): (&u64, &u64)| now >> corner.x == then >> start.x;
            if now.len() == shape.len() && now.iter().zip(shape).all(is_same) && !(self.alternates && period % 2 == 1) {
                let displacement = corner.offset(-PADDING - start.x, -PADDING - start.y);
                return Some(ShortCycle { phases, height, parity, period, displacement });
            }
        }
        None
    }

    /// The first phase of each group of cells that never touches another, if there are several and
    /// each runs the same alone. That is how most constellations fall apart.
    pub fn independent_groups(&self, cycle: &ShortCycle) -> Option<Vec<Vec<Point>>> {
        let (phases, height) = (&cycle.phases[..=cycle.period], cycle.height);
        let mut left: Padded = std::array::from_fn(|y| phases.iter().fold(0, |ever, phase| ever | phase[y]));
        let mut groups = Vec::new();
        while let Some(top) = left[..height].iter().position(|&row| row != 0) {
            let group = take_touching(&mut left[..height], top);
            let within = |phase: &Padded| -> Padded { std::array::from_fn(|y| phase[y] & group[y]) };
            let runs_the_same = |time: usize| {
                let mut alone = within(&phases[time]);
                self.stepper.step_rows(&mut alone[..height], (cycle.parity + time) % 2);
                alone == within(&phases[time + 1])
            };
            if !(0..cycle.period).all(runs_the_same) {
                return None;
            }
            groups.push(unpadded(&within(&phases[0])[..height]));
        }
        (groups.len() > 1).then_some(groups)
    }
}

/// Removes and returns the first cell of row `top`, with all that touch it or each other.
fn take_touching(cells: &mut [u64], top: usize) -> Padded {
    let (mut group, mut is_growing) = ([0; _], true);
    group[top] = 1 << cells[top].trailing_zeros();
    while std::mem::take(&mut is_growing) {
        for y in top..cells.len() {
            let near = group[y.saturating_sub(1)] | group[y] | group.get(y + 1).unwrap_or(&0);
            let found = cells[y] & (near << 1 | near | near >> 1);
            (group[y], cells[y], is_growing) = (group[y] | found, cells[y] ^ found, is_growing | (found != 0));
        }
    }
    group
}

fn unpadded(rows: &[u64]) -> Vec<Point> {
    points(rows).map(|cell| cell.offset(-PADDING, -PADDING)).collect()
}

impl From<&ShortCycle> for Cycle {
    fn from(cycle: &ShortCycle) -> Self {
        let phases = cycle.phases[..cycle.period].iter().map(|phase| unpadded(&phase[..cycle.height])).collect();
        Self { phases, states: Vec::new(), displacement: cycle.displacement, parity: cycle.parity }
    }
}
