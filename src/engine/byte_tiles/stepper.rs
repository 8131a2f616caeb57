//! From a window to its tile's next generation, for each family of rules.

use super::marks;
use super::near::Judge;
use super::plane::Plane;
use super::range::Sums;
use super::table::Memo;
use super::window::Window;
use crate::engine::board::Board;
use crate::engine::kernel::Kernel;
use crate::engine::rule::next_state::age;
use crate::engine::rule::{Family, Rule, Tiling};

pub(super) struct Stepper {
    rule: Rule,
    /// Of the generations that it steps from.
    parity: usize,
    tiling: Tiling,
    judge: Judge,
    /// For a rule with a range. The narrowest counts that hold them are the quickest.
    highest_count: u32,
}

/// What a thread needs to step a tile.
pub(super) struct Scratch {
    pub window: Window,
    pub next: Plane,
    byte_sums: Sums<u8>,
    short_sums: Sums<u16>,
    long_sums: Sums<u32>,
    memo: Memo,
}

impl Stepper {
    pub fn for_phases(rule: Rule, board: Board) -> [Self; 2] {
        let highest_count = if let Family::Range(rule) = rule.family { rule.highest_count } else { 0 };
        let (phases, tiling) = (rule.phases(), rule.tiling_on(board));
        [0, 1].map(|parity| Self {
            rule: phases[parity],
            parity,
            tiling,
            judge: Judge::new(&phases[parity]),
            highest_count,
        })
    }

    /// The most that a [`Scratch`] grows to.
    pub fn scratch_bytes(&self, side: usize) -> u64 {
        let stride = side + 2 * self.rule.range() as usize;
        let of_family = match self.rule.family {
            Family::Range(_) if self.highest_count >= u16::MAX.into() => Sums::<u32>::bytes_for(stride),
            Family::Range(_) => Sums::<u16>::bytes_for(stride),
            Family::Table(_) => Memo::BYTES,
            _ => 0,
        };
        (stride.next_multiple_of(64).pow(2) + side * side + of_family) as u64
    }

    pub fn scratch(&self, side: usize) -> Scratch {
        let window = match self.rule.family {
            Family::Range(rule) => Window::wide(side, rule.neighbours.range as usize),
            _ => Window::near(),
        };
        Scratch {
            window,
            next: Plane::new(side),
            byte_sums: Sums::default(),
            short_sums: Sums::default(),
            long_sums: Sums::default(),
            memo: Memo::default(),
        }
    }

    /// Each family is compiled on its own for each kernel.
    pub fn step(&self, scratch: &mut Scratch, kernel: Kernel) {
        let Scratch { window, next, byte_sums, short_sums, long_sums, memo } = scratch;
        let highest = (self.rule.states() - 1) as u8;
        match self.rule.family {
            Family::Plain | Family::Generations(_) => kernel.run(
                #[inline(always)]
                || {
                    self.judge.step(
                        window,
                        &mut next.blocks_mut()[0],
                        |state| (state == 1).into(),
                        move |state, lives| age(state, lives, highest),
                    )
                },
            ),
            Family::History | Family::Super => kernel.run(
                #[inline(always)]
                || marks::step(&self.rule, &self.judge, window, &mut next.blocks_mut()[0]),
            ),
            Family::Investigator => kernel.run(
                #[inline(always)]
                || marks::step_investigator(&self.rule, &self.judge, window, &mut next.blocks_mut()[0]),
            ),
            Family::Range(rule) if self.highest_count < u8::MAX.into() => kernel.run(
                #[inline(always)]
                || byte_sums.step(rule, (self.parity, self.tiling), window, next),
            ),
            Family::Range(rule) if self.highest_count >= u16::MAX.into() => kernel.run(
                #[inline(always)]
                || long_sums.step(rule, (self.parity, self.tiling), window, next),
            ),
            Family::Range(rule) => kernel.run(
                #[inline(always)]
                || short_sums.step(rule, (self.parity, self.tiling), window, next),
            ),
            Family::Table(table) => kernel.run(
                #[inline(always)]
                || memo.step(table, window, &mut next.blocks_mut()[0]),
            ),
        }
    }
}
