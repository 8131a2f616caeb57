//! How rare each object is in the ash of Life's random soups.
//!
//! `scripts/count-rarities` makes the table again.

use std::fmt;
use std::sync::LazyLock;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::engine::Rule;

static COUNTS: LazyLock<HashMap<&str, u64>> = LazyLock::new(|| rows().collect());
static TOTAL: LazyLock<u64> = LazyLock::new(|| COUNTS.values().sum());

fn rows() -> impl Iterator<Item = (&'static str, u64)> {
    let row =
        |line: &'static str| line.split_once(',').and_then(|(apgcode, count)| Some((apgcode, count.parse().ok()?)));
    include_str!("../../../assets/rarities.csv").lines().filter_map(row)
}

/// The apgcodes of all that has been seen.
pub(crate) fn commonest_first() -> impl Iterator<Item = &'static str> {
    rows().map(|(apgcode, _)| apgcode)
}

/// The rarer is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Rarity {
    pub(crate) seen: u64,
}

impl Rarity {
    /// None for a rule whose objects have not been counted.
    pub fn of(apgcode: &str, rule: Rule) -> Option<Self> {
        rule.without_markings().is_conway().then(|| Self { seen: COUNTS.get(apgcode).copied().unwrap_or(0) })
    }

    /// One object in how many is this one. None if it has never been seen.
    pub fn one_in(self) -> Option<u64> {
        (*TOTAL + self.seen / 2).checked_div(self.seen)
    }
}

impl fmt::Display for Rarity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seen {
            0 => write!(out, "not seen in {}", roughly(*TOTAL as f64, 1)),
            // A handful of sightings is good for one digit.
            seen => write!(out, "1 in {}", roughly(*TOTAL as f64 / seen as f64, if seen < 100 { 1 } else { 2 })),
        }
    }
}

/// With so many significant digits, and no fraction below a million.
pub(super) fn roughly(number: f64, digits: i32) -> String {
    let unit = 10f64.powi((number.log10() as i32 + 1 - digits).max(0));
    match ((number / unit).round() * unit) as u64 {
        number @ ..1000 => number.to_string(),
        number @ ..1_000_000 => format!("{},{:03}", number / 1000, number % 1000),
        number => format!("{} million", number as f64 / 1e6),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_for_people() {
        let cases = [(3.24, 2), (14.6, 2), (4567.0, 2), (996_000.0, 2), (2_540_000.0, 2), (218e6, 1)];
        let expected = ["3", "15", "4,600", "1 million", "2.5 million", "200 million"];
        assert_eq!(cases.map(|(number, digits)| roughly(number, digits)), expected);
    }

    #[test]
    fn a_snake_is_commoner_than_a_large_still_life() {
        let rarity = |apgcode| Rarity::of(apgcode, Rule::default()).unwrap();
        let order =
            ["xq7_3nw17862z6952", "xs18_rhe0ehr", "xs6_bd", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xs4_33"];
        assert!(rarity(order[0]) <= rarity(order[1]) && order[1..].is_sorted_by(|a, b| rarity(a) < rarity(b)));
        assert_eq!([order[0], order[4]].map(|code| rarity(code).to_string()), ["not seen in 200 million", "1 in 3"]);
        assert_eq!(Rarity::of("xs4_33", "B36/S23".parse().unwrap()), None);
    }
}
