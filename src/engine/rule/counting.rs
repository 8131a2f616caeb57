//! A rule as a player reads it: which cells it counts, and which counts give life.

use std::ops::RangeInclusive;

use super::{Family, Rule, cell};
use crate::engine::geometry::Point;

pub(crate) struct Counting {
    /// For a dead cell and for a live one: the numbers of live neighbours with which it can be alive next.
    pub living: [Vec<RangeInclusive<u32>>; 2],
    /// The same for the numbers at which that depends on how they are arranged.
    pub uncertain: [Vec<u32>; 2],
}

impl Rule {
    /// Whether some generations are shown inverted, or space fills, because of B0.
    pub(crate) fn has_b0(&self) -> bool {
        self.lives(0) || self.emulates_b0_in_a_range() || self.fills_space()
    }

    /// Whether a cell in this state counts as a live neighbour.
    pub(crate) fn counts_as_alive(&self, state: u8) -> bool {
        match self.family {
            Family::History | Family::Super => state % 2 == 1,
            Family::Table(_) => state != 0,
            _ => state == 1,
        }
    }

    /// Whether a cell's fate follows from its live neighbours, each of which counts as one.
    pub(crate) fn counts_neighbours(&self) -> bool {
        match self.family {
            Family::Table(_) | Family::Investigator => false,
            Family::Range(rule) => !rule.neighbours.are_weighted(),
            _ => true,
        }
    }

    /// The cells that one sees, itself among them, as stretches of rows. A triangle that points up sees them upside down.
    pub(crate) fn stretches_in_sight(&self) -> Vec<(i64, RangeInclusive<i64>)> {
        let range = i64::from(self.range());
        let sees = |x: i64, y: i64| match self.family {
            Family::Range(rule) => rule.neighbours.weight(Point::new(x, y)) != 0,
            _ => (self.neighbourhood.mask() | cell::CENTRE) >> (4 + 3 * y + x) & 1 != 0,
        };
        let stretches = |y: i64| -> Vec<_> {
            let columns: Vec<i64> = (-range..=range).filter(|&x| sees(x, y)).collect();
            columns.chunk_by(|a, b| a + 1 == *b).map(|run| (y, run[0]..=run[run.len() - 1])).collect()
        };
        (-range..=range).flat_map(stretches).collect()
    }

    /// None unless it [counts neighbours](Self::counts_neighbours).
    pub(crate) fn counting(&self) -> Option<Counting> {
        match self.family {
            _ if !self.counts_neighbours() => None,
            Family::Range(rule) => {
                let (birth, others) = (&rule.phases[0].birth, rule.phases[0].survival.shifted(-1, 0..=u32::MAX));
                Some(Counting { living: [birth.runs().into(), others.runs().into()], uncertain: Default::default() })
            }
            _ => {
                let mask = self.neighbourhood.mask();
                let counts_with = |centre: usize, lives: bool| -> Vec<u32> {
                    let is_found = |count: &u32| {
                        (0..512).any(|cells: usize| {
                            cells & !mask == centre
                                && (cells & mask).count_ones() == *count
                                && self.lives(cells) == lives
                        })
                    };
                    (0..=mask.count_ones()).filter(is_found).collect()
                };
                let [living, dying] =
                    [true, false].map(|lives| [0, cell::CENTRE].map(|centre| counts_with(centre, lives)));
                let runs = |counts: &[u32]| {
                    counts.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect()
                };
                Some(Counting {
                    living: [0, 1].map(|alive| runs(&living[alive])),
                    uncertain: [0, 1].map(|alive| {
                        living[alive].iter().copied().filter(|count| dying[alive].contains(count)).collect()
                    }),
                })
            }
        }
    }
}
