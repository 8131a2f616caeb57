//! Any rule that depends only on the number of neighbours.

use super::normal_form::NormalForm;
use super::pick::Pick;
use super::row::{Logic, Row, Sum};
use crate::engine::kernel::vector::Bits;
use crate::engine::rule::{Rule, cell};

/// How many of its `NEIGHBOURS` a cell has, in binary from the lowest bit.
#[inline(always)]
pub fn count<V: Bits, const NEIGHBOURS: u32>(above: &Row<V>, row: &Row<V>, below: &Row<V>) -> [V; 4] {
    let none = V::splat(0);
    let (upper, lower) = match NEIGHBOURS {
        8 => (above.all, below.all),
        6 => (Sum::of_two(above.west, above.centre), Sum::of_two(below.centre, below.east)),
        _ => (Sum { ones: above.centre, twos: none }, Sum { ones: below.centre, twos: none }),
    };
    let sides = Sum::of_two(row.west, row.east);
    let low = Sum::of_three(upper.ones, sides.ones, lower.ones);
    let high = Sum::of_three(upper.twos, sides.twos, lower.twos);
    let twos = Sum::of_two(high.ones, low.twos);
    let fours = Sum::of_two(high.twos, twos.twos);
    [low.ones, twos.ones, fours.ones, fours.twos]
}

#[derive(Clone, Debug)]
pub struct Totalistic<const NEIGHBOURS: u32> {
    /// Over the three low bits of the count. A value has bit 0 for birth, and bit 1 for survival.
    form: NormalForm<4>,
    /// How eight neighbours differ from none.
    eight: Pick<4>,
}

impl<const NEIGHBOURS: u32> Totalistic<NEIGHBOURS> {
    pub fn new(rule: &Rule) -> Self {
        Self::from_fn(|count, is_alive| {
            rule.lives(rule.some_neighbours(count as u32) | (usize::from(is_alive) * cell::CENTRE))
        })
    }

    /// `lives` is given the count and the centre.
    pub fn from_fn(lives: impl Fn(usize, bool) -> bool) -> Self {
        let outcome = |count: usize| usize::from(lives(count, false)) | usize::from(lives(count, true)) << 1;
        Self { form: NormalForm::new(outcome), eight: Pick::new(outcome(8) ^ outcome(0)) }
    }

    #[inline(always)]
    pub fn of_count<V: Bits>(&self, [ones, twos, fours, eights]: [V; 4], centre: V) -> V {
        let every = V::splat(!0);
        let terms = [V::splat(0), every.xor(centre), centre, every];
        self.form.evaluate(&terms, [ones, twos, fours]).xor(eights.and(self.eight.from(&terms)))
    }
}

impl<const NEIGHBOURS: u32> Logic for Totalistic<NEIGHBOURS> {
    const IS_SMALL: bool = true;

    #[inline(always)]
    fn next<V: Bits, const IS_UPPER: bool>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        self.of_count(count::<V, NEIGHBOURS>(above, row, below), row.centre)
    }
}
