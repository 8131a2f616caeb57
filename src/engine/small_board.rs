//! A small board that is used again and again, for soups that are run by the million.
//!
//! It stands for the middle of the plane, and stops as soon as anything comes near its rim.

use super::block::bits;
use super::config::Config;
use super::geometry::{Point, Rect};
use super::kernel::Stepper;
use super::kernel::strips::{self, BANDS, GROUP, INNER_BANDS, INNER_STRIPS, STRIP_WIDTH, STRIPS, Strip, Strips};
use super::rule::Rule;

/// The small board advances by this many generations at a time.
pub(crate) const ROUND: u32 = strips::ROUND as u32;
const ROWS: usize = strips::ROUND;

const WHOLE: Rect = Rect::centred((STRIPS * STRIP_WIDTH) as i64, (BANDS * ROWS) as i64);
/// No cell in here can reach an outermost strip or band within a round.
pub(crate) const ROOM: Rect = Rect {
    left: WHOLE.left + (STRIP_WIDTH + ROWS) as i64,
    right: WHOLE.right - (STRIP_WIDTH + ROWS) as i64,
    ..WHOLE.grown(-2 * ROWS as i64)
};

pub(crate) struct SmallBoard {
    stepper: Stepper,
    board: Strips,
    /// Holds all cells, until the first whole round.
    loaded: Rect,
}

/// A cell's strip, band, row in the band, and bit.
fn locate(cell: Point) -> (usize, usize, usize, u32) {
    let (x, y) = ((cell.x - WHOLE.left) as usize, (cell.y - WHOLE.top) as usize);
    (x / STRIP_WIDTH, y / ROWS, y % ROWS, 1 << (x % STRIP_WIDTH + ROWS))
}

impl SmallBoard {
    pub fn new(rule: &Rule, config: &Config) -> Self {
        Self { stepper: Stepper::new(config.kernel, rule), board: Strips::new(), loaded: Rect::default() }
    }

    /// Starts afresh from cells that are all in [`ROOM`].
    pub fn load(&mut self, cells: impl Iterator<Item = Point>) {
        for Strip { rows, awake, populations, .. } in self.board.strips.iter_mut() {
            for (group, _) in std::mem::take(populations).into_iter().enumerate().filter(|&(_, cells)| cells != 0) {
                rows.iter_mut().for_each(|row| row[group * GROUP..][..GROUP].fill(0));
            }
            *awake = 0;
        }
        (self.board.awake, self.board.population, self.board.is_at_rim) = (0, 0, false);
        self.loaded = self.toggle(cells);
    }

    /// Toggles cells that are alive, or in [`ROOM`], and returns their bounds.
    pub fn toggle(&mut self, cells: impl Iterator<Item = Point>) -> Rect {
        let mut changed = Rect { left: i64::MAX, top: i64::MAX, right: i64::MIN, bottom: i64::MIN };
        for cell in cells {
            let (strip, band, row, bit) = locate(cell);
            let strip = &mut self.board.strips[strip];
            strip.rows[row][band] ^= bit;
            let change: i16 = if strip.rows[row][band] & bit != 0 { 1 } else { -1 };
            strip.populations[band / GROUP] = strip.populations[band / GROUP].strict_add_signed(change);
            self.board.population = self.board.population.strict_add_signed(change.into());
            changed = changed.union(Rect::at(cell, 1, 1));
        }
        if !changed.is_empty() {
            self.wake(changed.grown(ROUND.into()));
        }
        changed
    }

    fn wake(&mut self, rect: Rect) {
        let ((west, top, ..), (east, bottom, ..)) =
            (locate(rect.corner()), locate(Point::new(rect.right - 1, rect.bottom - 1)));
        for strip in west..=east {
            self.board.strips[strip].awake |= !0 >> (BANDS - 1 - bottom) & !0 << top;
            self.board.awake |= 1 << strip;
        }
    }

    /// From an even generation. Returns how many rounds were run: fewer only at the rim.
    pub fn advance(&mut self, rounds: u32) -> u32 {
        self.stepper.step_rounds(&mut self.board, rounds, 0..ROUND as usize)
    }

    /// One generation of this parity, just after [`Self::load`] or another such step. There must be room for it.
    pub fn step(&mut self, parity: usize) {
        self.stepper.step_rounds(&mut self.board, 1, parity..parity + 1);
        self.loaded = self.loaded.grown(1);
        self.wake(self.loaded.grown(ROUND.into()));
    }

    /// The same for the same shape anywhere, and seldom for another.
    pub fn fingerprint(&self) -> u64 {
        let cells = self.cells();
        let corner = Rect::around(&cells).corner();
        let number = |cell: &Point| ((cell.x - corner.x) * WHOLE.height() + cell.y - corner.y) as u64;
        cells.iter().map(number).fold(0, |sum, number| sum.wrapping_add(number * number * number))
    }

    /// Whether something may have left [`ROOM`].
    pub fn is_at_rim(&self) -> bool {
        self.board.is_at_rim
    }

    /// Lets it advance again. Every cell outside [`ROOM`] must have been removed.
    pub fn go_on(&mut self) {
        for (index, strip) in self.board.strips.iter_mut().enumerate() {
            strip.awake &= if INNER_STRIPS >> index & 1 != 0 { INNER_BANDS } else { 0 };
        }
        (self.board.awake, self.board.is_at_rim) = (self.board.awake & INNER_STRIPS, false);
    }

    /// Whether the last round left every cell as it was.
    pub fn is_asleep(&self) -> bool {
        self.board.awake == 0
    }

    pub fn population(&self) -> u32 {
        self.board.population
    }

    pub fn contains(&self, cell: Point) -> bool {
        WHOLE.contains(cell) && {
            let (strip, band, row, bit) = locate(cell);
            self.board.strips[strip].rows[row][band] & bit != 0
        }
    }

    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::with_capacity(self.population() as usize);
        for (index, strip) in self.board.strips.iter().enumerate().filter(|(_, strip)| strip.populations != [0; _]) {
            let groups = strip.populations.iter().enumerate().filter(|&(_, &cells)| cells != 0);
            groups.for_each(|(group, _)| self.list(index, group * GROUP..(group + 1) * GROUP, &mut cells));
        }
        cells
    }

    /// Every live cell that may change in the next round, and some near them.
    pub fn awake_cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        for strip in bits(self.board.awake) {
            let awake = self.board.strips[strip].awake;
            self.list(strip, bits(awake as u64).chain(bits((awake >> 64) as u64).map(|band| band + 64)), &mut cells);
        }
        cells
    }

    fn list(&self, strip: usize, bands: impl Iterator<Item = usize>, cells: &mut Vec<Point>) {
        let (rows, left) = (&self.board.strips[strip].rows, (strip * STRIP_WIDTH) as i64);
        for band in bands {
            let words = rows.iter().rev().fold(0, |words, row| words << 32 | u128::from(row[band] >> ROWS));
            for (half, word) in [words as u64, (words >> 64) as u64].into_iter().enumerate() {
                let corner = WHOLE.corner().offset(left, (band * ROWS + 2 * half) as i64);
                cells.extend(bits(word).map(|bit| corner.offset(bit as i64 % 32, bit as i64 / 32)));
            }
        }
    }
}
