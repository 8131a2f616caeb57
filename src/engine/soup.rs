//! Random starting patterns.
//!
//! Seeds are shared and stored, so the cells that a recipe gives must never change. Each 64x64
//! block has its own xoshiro256++ stream, seeded here and not by `rand`, which makes a soup
//! independent of the thread count and of that crate's defaults.

use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::block::{self, Block};
use super::cells::{Blend, Cells};
use super::config::Config;
use super::control::Control;
use super::error::{Error, Result, afford, invalid};
use super::geometry::{Orientation, Point, Rect};
use super::rule::{Family, Rule};

/// The symmetry of a soup, about its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Symmetry {
    /// No symmetry.
    #[default]
    None,
    /// The right half mirrors the left.
    Mirror,
    /// Unchanged by a half turn.
    TwoFold,
    /// Unchanged by a quarter turn. The soup must be square.
    FourFold,
    /// Unchanged by every turn and reflection. The soup must be square.
    EightFold,
}

impl Symmetry {
    pub(crate) const ALL: [Self; 5] = [Self::None, Self::Mirror, Self::TwoFold, Self::FourFold, Self::EightFold];

    pub(crate) fn name(self) -> &'static str {
        ["none", "mirror", "2-fold", "4-fold", "8-fold"][self as usize]
    }

    pub(crate) fn needs_square(self) -> bool {
        matches!(self, Self::FourFold | Self::EightFold)
    }

    fn orientations(self) -> Vec<Orientation> {
        match self {
            Self::None => vec![Orientation::IDENTITY],
            Self::Mirror => vec![Orientation::IDENTITY, Orientation::FLIP_X],
            Self::TwoFold => vec![Orientation::IDENTITY, Orientation::HALF_TURN],
            Self::FourFold => {
                vec![Orientation::IDENTITY, Orientation::CLOCKWISE, Orientation::HALF_TURN, Orientation::ANTICLOCKWISE]
            }
            Self::EightFold => Orientation::all().collect(),
        }
    }

    /// The columns of row `y` that are chosen freely. The rest of the soup repeats them.
    fn free_columns(self, y: i64, width: i64, height: i64) -> std::ops::Range<i64> {
        let (half, is_upper, is_middle) = ((width + 1) / 2, y < height / 2, 2 * y + 1 == height);
        match self {
            _ if y >= height => 0..0,
            Self::None => 0..width,
            Self::Mirror => 0..half,
            _ if !is_upper && !is_middle => 0..0,
            Self::TwoFold => 0..if is_upper { width } else { half },
            Self::FourFold => (if is_upper { 0 } else { half - 1 })..half,
            Self::EightFold => 0..y + 1,
        }
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        (Self::ALL.into_iter().find(|symmetry| symmetry.name().eq_ignore_ascii_case(name))).ok_or_else(|| {
            Error::Invalid(format!("unknown symmetry '{name}': expected none, mirror, 2-fold, 4-fold or 8-fold"))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fill {
    Density(f64),
    Exactly(u64),
}

/// The recipe for a random rectangle, centred on the origin. It gives the same cells everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soup {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) seed: u64,
    pub(crate) fill: Fill,
    pub(crate) symmetry: Symmetry,
}

impl Soup {
    /// A soup in which each cell is alive with probability one half.
    pub fn new(width: u32, height: u32, seed: u64) -> Self {
        Self { width, height, seed, fill: Fill::Density(0.5), symmetry: Symmetry::None }
    }

    /// Each cell is alive with this probability.
    #[must_use]
    pub fn with_density(self, density: f64) -> Self {
        Self { fill: Fill::Density(density), ..self }
    }

    /// Exactly this many cells are alive.
    #[must_use]
    pub fn with_cells(self, cells: u64) -> Self {
        Self { fill: Fill::Exactly(cells), ..self }
    }

    /// The soup has this symmetry.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    pub(crate) fn rect(&self) -> Rect {
        Rect::centred(self.width.into(), self.height.into())
    }

    fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        match self.fill {
            _ if self.area() == 0 => invalid("a soup must be at least 1x1"),
            _ if self.symmetry.needs_square() && self.width != self.height => {
                invalid(format!("{} symmetry needs a square soup", self.symmetry.name()))
            }
            Fill::Density(density) if !(0.0..=1.0).contains(&density) => {
                invalid(format!("the density must be from 0 to 1, not {density}"))
            }
            Fill::Exactly(cells) if cells > self.area() => {
                invalid(format!("{cells} cells do not fit in a {}x{} soup", self.width, self.height))
            }
            _ => Ok(()),
        }
    }

    /// The density, if [`Self::free_block`] alone gives the whole soup.
    pub(crate) fn plain_density(&self) -> Option<f64> {
        match (self.fill, self.symmetry) {
            (Fill::Density(density), Symmetry::None) => Some(density),
            _ => None,
        }
    }

    /// The freely chosen cells of the block at `corner`, on the grid through the soup's corner.
    pub(crate) fn free_block(&self, corner: Point, density: f64) -> Block {
        let rect = self.rect();
        let (x, y) = (corner.x - rect.left, corner.y - rect.top);
        let mut random = stream(self.seed, (y as u64) << 32 | x as u64);
        let threshold = (density * (1u64 << 32) as f64).round() as u64;
        let mut rows: Block = std::array::from_fn(|_| word_below(&mut random, threshold));
        if self.symmetry != Symmetry::None || !rect.covers(block::rect(corner)) {
            for (y, row) in (y..).zip(&mut rows) {
                let columns = self.symmetry.free_columns(y, rect.width(), rect.height());
                *row &= block::span(columns.start - x, columns.end - x);
            }
        }
        rows
    }

    /// The same places under any rule. They are in state 1, but a table gives no state a special meaning,
    /// so there each cell has a random one.
    pub(crate) fn cells_in(&self, rule: Rule, config: &Config, control: &Control) -> Result<Cells> {
        let cells = self.cells(config, control)?;
        if !matches!(rule.family, Family::Table(_)) || rule.states() == 2 {
            return Ok(cells);
        }
        afford(u128::from(cells.bytes()) * 10, config.max_memory)?;
        let (rect, orientations) = (self.rect(), self.symmetry.orientations());
        let state = |cell: Point, _: u8| {
            let from_middle =
                Point::new(2 * cell.x + 1 - rect.left - rect.right, 2 * cell.y + 1 - rect.top - rect.bottom);
            let first = orientations.iter().map(|way| way.apply(from_middle)).fold(from_middle, Point::min);
            let mut random = stream(!self.seed, (first.y as u64) << 32 ^ u64::from(first.x as u32));
            1 + (random.next_u64() % u64::from(rule.states() - 1)) as u8
        };
        Ok(cells.recoloured(state))
    }

    pub(crate) fn cells(&self, config: &Config, control: &Control) -> Result<Cells> {
        self.validate()?;
        let bytes =
            self.rect().in_squares(self.rect().corner(), block::SHIFT).area() * u128::from(Cells::BYTES_PER_BLOCK);
        afford(bytes, config.max_memory)?;
        // Mirror images take a second bitmap, and so do the holes in a soup that is mostly full.
        let is_mostly_full = matches!(self.fill, Fill::Exactly(count) if count > self.area() / 2);
        config.afford_in_all(bytes * (1 + u128::from(self.symmetry != Symmetry::None) + u128::from(is_mostly_full)))?;
        match self.fill {
            Fill::Density(density) => self.at_density(density, config, control),
            // Adding cells at random is quick only while most are dead.
            Fill::Exactly(count) if count > self.area() / 2 => {
                let mut cells = self.at_density(1.0, config, control)?;
                cells.blend(&self.with_exactly(self.area() - count, config, control)?, Blend::Erase);
                Ok(cells)
            }
            Fill::Exactly(count) => self.with_exactly(count, config, control),
        }
    }

    /// What brings the soup back onto its rectangle after a turn about the cell (0, 0).
    fn shift_after(&self, orientation: Orientation) -> (i64, i64) {
        let (rect, turned) = (self.rect(), orientation.apply_to_rect(self.rect()));
        (rect.left - turned.left, rect.top - turned.top)
    }

    fn at_density(&self, density: f64, config: &Config, control: &Control) -> Result<Cells> {
        let rect = self.rect();
        let mut free = Cells::aligned_with(rect.corner());
        for top in (rect.top..rect.bottom).step_by(64) {
            control.check()?;
            control.report((top - rect.top) as f64, rect.height() as f64);
            let corners = (rect.left..rect.right).step_by(64).map(|left| Point::new(left, top)).collect();
            for (corner, rows) in config.map(corners, 128, |corner| (corner, self.free_block(corner, density))) {
                free.blend_block(corner, &rows, Blend::Or);
            }
        }
        if self.symmetry == Symmetry::None {
            return Ok(free);
        }
        let mut cells = Cells::aligned_with(rect.corner());
        for orientation in self.symmetry.orientations() {
            control.check()?;
            let (dx, dy) = self.shift_after(orientation);
            cells.blend(&free.oriented(orientation).shifted(dx, dy), Blend::Or);
        }
        Ok(cells)
    }

    /// Starts a little short, then sets cells, each with its mirror images, until the count is met.
    fn with_exactly(&self, count: u64, config: &Config, control: &Control) -> Result<Cells> {
        const ATTEMPTS_AT_THE_END: u32 = 100_000;
        let (rect, orientations) = (self.rect(), self.symmetry.orientations());
        let short = (count as f64 - 8.0 * (count as f64 * orientations.len() as f64).sqrt()).max(0.0);
        let mut cells = self.at_density(short / self.area() as f64, config, control)?;
        let mut random = stream(self.seed, u64::MAX);
        let mut below = |limit: i64| ((u128::from(random.next_u64()) * limit as u128) >> 64) as i64;
        let (mut missing, mut attempts) = (count as i64 - cells.population() as i64, 0);
        while missing != 0 {
            let mut cell = rect.corner().offset(below(rect.width()), below(rect.height()));
            // Fewer cells than a full set of images can come only from the axes and the centre.
            let is_remainder = missing.unsigned_abs() < orientations.len() as u64;
            if is_remainder {
                attempts += 1;
                let diagonal = Point::new(cell.x, rect.top + (cell.x - rect.left) % rect.height());
                cell = [cell, Point::new(rect.centre().x, cell.y), diagonal, rect.centre()][below(4) as usize];
            }
            if attempts > ATTEMPTS_AT_THE_END {
                return invalid(format!(
                    "{} symmetry on a {}x{} soup does not allow that number of cells",
                    self.symmetry.name(),
                    self.width,
                    self.height
                ));
            }
            if is_remainder || cells.contains(cell) == (missing < 0) {
                let image = |&orientation: &Orientation| {
                    let (dx, dy) = self.shift_after(orientation);
                    orientation.apply(cell).offset(dx, dy)
                };
                let mut images: Vec<Point> = orientations.iter().map(image).collect();
                images.sort_unstable();
                images.dedup();
                missing += images.len() as i64 * if cells.contains(cell) { 1 } else { -1 };
                images.into_iter().for_each(|image| cells.toggle(image));
            }
        }
        Ok(cells)
    }
}

impl fmt::Display for Soup {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{} soup, seed {}", self.width, self.height, self.seed)
    }
}

/// A seed that is short enough to read out.
pub(crate) fn random_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// The generator for one part of a soup, seeded through SplitMix64's mixing function.
fn stream(seed: u64, part: u64) -> Xoshiro256PlusPlus {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |word: u64| {
        let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    };
    let start = mix(seed.wrapping_add(GOLDEN)) ^ mix(mix(part).wrapping_sub(GOLDEN));
    let state = [1u64, 2, 3, 4].map(|index| mix(start.wrapping_add(index.wrapping_mul(GOLDEN))).to_le_bytes());
    Xoshiro256PlusPlus::from_seed(bytemuck::cast(state))
}

/// Compares 64 random 32-bit numbers with `threshold` at once, from the top bit down, and stops
/// as soon as all are decided.
#[inline]
fn word_below(random: &mut Xoshiro256PlusPlus, threshold: u64) -> u64 {
    if threshold >> 32 != 0 {
        return !0;
    }
    let (mut alive, mut undecided, mut rest) = (0, !0, threshold as u32);
    while rest != 0 && undecided != 0 {
        let decided = random.next_u64() & undecided;
        alive |= if rest >> 31 != 0 { decided } else { 0 };
        undecided &= !decided;
        rest <<= 1;
    }
    alive
}
