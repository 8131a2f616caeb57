//! A rule as a player reads it: which cells it counts, and which counts give life.

use std::ops::RangeInclusive;

use super::{Family, Rule, cell};

pub(crate) struct Counting {
    /// The columns that a cell sees in each row from the top, with its own.
    pub rows: Vec<RangeInclusive<i64>>,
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

    /// None for a rule table, which need not count.
    pub(crate) fn counting(&self) -> Option<Counting> {
        match self.family {
            Family::Table(_) => None,
            Family::Range(rule) => {
                let reach = |row: u32| i64::from(rule.reach(row.abs_diff(rule.range)));
                let others = rule.phases[0].survival.iter().filter(|counts| *counts.end() > 0);
                Some(Counting {
                    rows: (0..=2 * rule.range).map(|row| -reach(row)..=reach(row)).collect(),
                    living: [
                        rule.phases[0].birth.clone(),
                        others.map(|own| own.start().saturating_sub(1)..=own.end() - 1).collect(),
                    ],
                    uncertain: Default::default(),
                })
            }
            _ => {
                let mask = self.neighbourhood.mask();
                let row = |row: usize| -((mask >> (3 * row) & 1) as i64)..=(mask >> (3 * row + 2) & 1) as i64;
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
                    rows: (0..3).map(row).collect(),
                    living: [0, 1].map(|alive| runs(&living[alive])),
                    uncertain: [0, 1].map(|alive| {
                        living[alive].iter().copied().filter(|count| dying[alive].contains(count)).collect()
                    }),
                })
            }
        }
    }
}
