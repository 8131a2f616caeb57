//! Two-state rules on the 3x3 neighbourhood.

pub(crate) mod hensel;
pub(crate) mod names;
mod notation;

pub(crate) use self::names::NAMED_RULES;

/// Bits of a 3x3 neighbourhood, row by row.
pub(crate) mod cell {
    pub const NW: usize = 1;
    pub const N: usize = 1 << 1;
    pub const NE: usize = 1 << 2;
    pub const W: usize = 1 << 3;
    pub const CENTRE: usize = 1 << 4;
    pub const E: usize = 1 << 5;
    pub const SW: usize = 1 << 6;
    pub const S: usize = 1 << 7;
    pub const SE: usize = 1 << 8;
    pub const ALL: usize = 511;
}

/// Which of the eight surrounding cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    /// A sheared hexagonal grid: all but north-east and south-west.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub fn mask(self) -> usize {
        use cell::*;
        match self {
            Self::Moore => ALL & !CENTRE,
            Self::Hexagonal => NW | N | W | E | S | SE,
            Self::VonNeumann => N | W | E | S,
        }
    }
}

/// A Life-like or isotropic non-totalistic rule. Parses from `B3/S23`, `23/3`, `B2-a/S12` and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rule {
    /// One bit for each of the 512 neighbourhoods: is the centre alive next?
    table: [u64; 8],
    pub(crate) neighbourhood: Neighbourhood,
}

impl Default for Rule {
    /// Conway's Life, B3/S23.
    fn default() -> Self {
        static CONWAY: std::sync::LazyLock<Rule> = std::sync::LazyLock::new(|| {
            Rule::from_fn(Neighbourhood::Moore, |cells| {
                cells.count_ones() == 3 || (cells.count_ones() == 4 && cells & cell::CENTRE != 0)
            })
        });
        *CONWAY
    }
}

impl Rule {
    fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(usize) -> bool) -> Self {
        let word = |word: usize| (0..64).fold(0, |bits, bit| bits | u64::from(lives(word * 64 + bit)) << bit);
        Self { table: std::array::from_fn(word), neighbourhood }
    }

    /// Whether the centre of a neighbourhood (see [`cell`]) is alive in the next generation.
    pub(crate) fn lives(&self, cells: usize) -> bool {
        self.table[cells / 64] >> (cells % 64) & 1 != 0
    }

    pub(crate) fn is_conway(&self) -> bool {
        *self == Self::default()
    }

    /// The rules that are really run from even and from odd generations.
    ///
    /// With B0 the background would come alive, so, as in Golly, generations in which it is alive
    /// are stored inverted. Neither of the returned rules has B0.
    pub(crate) fn phases(&self) -> [Self; 2] {
        let inverting =
            |before: usize, after: bool| Self::from_fn(self.neighbourhood, |cells| self.lives(cells ^ before) != after);
        match (self.lives(0), self.lives(cell::ALL)) {
            (false, _) => [*self; 2],
            (true, true) => [inverting(cell::ALL, true); 2],
            (true, false) => [inverting(0, true), inverting(cell::ALL, false)],
        }
    }

    /// Whether even and odd generations follow different rules.
    pub(crate) fn alternates(&self) -> bool {
        self.lives(0) && !self.lives(cell::ALL)
    }
}
