//! Helpers shared by the unit tests.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::engine::{Cells, Config, Control, Pattern, Universe};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const R_PENTOMINO: &str = "b2o$2o$bo!";
pub const ACORN: &str = "bo$3bo$2o2b3o!";
pub const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

pub fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

pub fn cells(text: &str) -> Cells {
    cells_of(&pattern(text))
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells(&Config::default(), &Control::new()).unwrap().into_owned()
}

pub fn start(pattern: &Pattern, config: &Config) -> Universe {
    Universe::new(pattern, config, &Control::new()).unwrap()
}

pub fn seeded(cases: u32, rng_seed: RngSeed) -> ProptestConfig {
    ProptestConfig { cases, rng_seed, failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() }
}
