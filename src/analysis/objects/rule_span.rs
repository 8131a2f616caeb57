//! The rules in which a pattern of two states runs the same: those that agree on every neighbourhood that it has.

use hashbrown::HashMap;

use crate::engine::rule::cell;
use crate::engine::{Point, Rect, Rule};

/// The 3x3 neighbourhoods that occur while a pattern runs.
pub(crate) struct NeighbourhoodsUsed {
    rule: Rule,
    occurs: [bool; 512],
}

impl NeighbourhoodsUsed {
    /// In so many generations of a Life-like rule, from one of this parity.
    pub fn during(generations: u32, mut cells: Vec<Point>, rule: Rule, parity: usize) -> Self {
        let (phases, mut occurs) = (rule.phases(), [false; 512]);
        for parity in (parity..).take(generations as usize).map(|generation| generation % 2) {
            let mut seen: HashMap<Point, usize> = HashMap::new();
            for (bit, step) in Rect::centred(3, 3).points().enumerate() {
                cells.iter().for_each(|cell| *seen.entry(cell.offset(-step.x, -step.y)).or_default() |= 1 << bit);
            }
            // Under B0, a generation with a live background is stored inverted.
            let background = if rule.lives(0) && (parity == 1 || !rule.alternates()) { cell::ALL } else { 0 };
            seen.values().chain([&0]).for_each(|around| occurs[around ^ background] = true);
            cells =
                seen.into_iter().filter(|&(_, around)| phases[parity].lives(around)).map(|(cell, _)| cell).collect();
        }
        if rule.lives(0) {
            // They decide what the background does.
            (occurs[0], occurs[cell::ALL]) = (true, true);
        }
        Self { rule, occurs }
    }

    pub fn run_the_same_in(&self, other: &Rule) -> bool {
        (0..512).all(|cells| !self.occurs[cells] || self.rule.lives(cells) == other.lives(cells))
    }

    /// Among the rules that tell arrangements of neighbours apart, or else among those that only count them. None for
    /// the latter if no such rule will do.
    pub fn least_and_greatest(&self, tells_arrangements: bool) -> Option<[Rule; 2]> {
        let class = |cells: usize| self.rule.class_of(cells, tells_arrangements);
        let mut needed: HashMap<usize, bool> = HashMap::new();
        for cells in (0..512).filter(|&cells| self.occurs[cells]) {
            if *needed.entry(class(cells)).or_insert(self.rule.lives(cells)) != self.rule.lives(cells) {
                return None;
            }
        }
        Some(
            [false, true]
                .map(|free| self.rule.on_same_grid(|cells| needed.get(&class(cells)).copied().unwrap_or(free))),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_glider_runs_in_the_rules_that_the_lifewiki_gives() {
        let glider = crate::testing::cells(crate::testing::GLIDER).points().collect();
        let occurring = NeighbourhoodsUsed::during(4, glider, Rule::default(), 0);
        let spelt = |by_arrangement| occurring.least_and_greatest(by_arrangement).unwrap().map(|rule| rule.to_string());
        assert_eq!(spelt(false), ["B3/S23", "B3678/S0235678"]);
        assert_eq!(spelt(true)[0], "B3aijn/S2ae3jnr");
    }

    #[test]
    fn both_ends_have_the_background_of_a_rule_with_b0() {
        let glider = crate::testing::cells(crate::testing::GLIDER).points().collect();
        let used = NeighbourhoodsUsed::during(4, glider, "InverseLife".parse().unwrap(), 0);
        assert!(used.least_and_greatest(false).unwrap().iter().all(|rule| rule.lives(0) && rule.lives(cell::ALL)));
    }
}
