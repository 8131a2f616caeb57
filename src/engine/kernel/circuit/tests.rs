//! Every circuit against its rule's table, with gates of two inputs and of three.

use super::*;
use crate::engine::kernel::vector::Bits;

#[derive(Clone, Copy)]
struct Cell<const GATES: bool>(u64);

impl<const GATES: bool> Bits for Cell<GATES> {
    const HAS_GATES_OF_THREE: bool = GATES;

    fn splat(word: u32) -> Self {
        Self(word.into())
    }
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
    fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

fn outcomes<const GATES: bool>(logic: &impl Logic, cells: usize) -> [bool; 2] {
    let cell = |bit: usize| Cell::<GATES>((cells >> bit & 1) as u64);
    let [above, row, below] = [0, 3, 6].map(|bit| Row::new(cell(bit), cell(bit + 1), cell(bit + 2)));
    [logic.next::<_, true>(&above, &row, &below), logic.next::<_, false>(&above, &row, &below)]
        .map(|next| next.0 & 1 != 0)
}

fn check(logic: &[impl Logic; 2], rule: &Rule) {
    for (logic, phase) in logic.iter().zip(rule.phases()) {
        for cells in 0..512 {
            let found = [outcomes::<false>(logic, cells), outcomes::<true>(logic, cells)];
            assert_eq!(found, [[phase.lives(cells); 2]; 2], "{rule} at {cells:09b}");
        }
    }
}

#[test]
fn circuits_follow_their_rules_in_all_neighbourhoods() {
    let rules = [
        "B3/S23",
        "B3678/S34678",
        "B08/S8",
        "B2/S34H",
        "B013/S012V",
        "B3/S2-i34q",
        "B2-a/S12",
        "B35y6i7c/S1e25-k6-a8",
        "B0124-k/S1c25",
        "B2cek3ijn4aqw5ry6ci/S1c2ak3eqy4cirt5ejk6n7e",
    ];
    for rule in rules.map(|rule| rule.parse::<Rule>().unwrap()) {
        match Circuit::new(&rule) {
            Circuit::Conway(logic) => check(&logic, &rule),
            Circuit::Moore(logic) => check(&logic, &rule),
            Circuit::Hexagonal(logic) => check(&logic, &rule),
            Circuit::VonNeumann(logic) => check(&logic, &rule),
            Circuit::NearlyTotalistic(logic) => check(&logic, &rule),
            Circuit::Isotropic(logic) => check(&logic, &rule),
        }
    }
}
