//! What a search has found so far, and which of that joins the collection.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::guide::rank;
use super::{Find, FirstSeen, is_collectable};
use crate::analysis::name_of;
use crate::engine::Soup;
use crate::format::options::soup_options;
use crate::places::options::fragment;
use crate::search::{KindCount, Search};

/// The rarest kinds are listed, and join the collection.
const BEST: usize = 30;
/// So do the commonest. A symmetric search makes thousands of nameless still lifes in between, which would bury the rest.
const COMMONEST: usize = 500;

struct Tally {
    count: u64,
    /// How many of them have joined the collection.
    collected: u64,
    seed: u64,
}

pub(crate) struct SearchTally {
    pub search: Search,
    pub soups: u64,
    /// The rarest first, each with its count and its soup.
    pub best: Vec<Find>,
    kinds: BTreeMap<String, Tally>,
}

impl SearchTally {
    pub fn new(search: Search) -> Self {
        Self { search, soups: 0, best: Vec::new(), kinds: BTreeMap::new() }
    }

    pub fn kinds(&self) -> usize {
        self.kinds.len()
    }

    /// Returns what is to be added to the collection.
    pub fn add(&mut self, soups: u64, counts: Vec<KindCount>) -> Vec<Find> {
        self.soups += soups;
        for KindCount { apgcode, count, seed } in counts.into_iter().filter(|row| is_collectable(&row.apgcode)) {
            self.kinds.entry(apgcode).or_insert(Tally { count: 0, collected: 0, seed }).count += count;
        }
        let Search { soup, rule, board, .. } = self.search;
        let find = |apgcode: &str, count: u64, seed: u64| {
            let options =
                [soup_options(&Soup { seed, ..soup }, rule, board), vec![("seed", seed.to_string())]].concat();
            Find { rule, apgcode: apgcode.into(), count, first: FirstSeen { link: fragment(&options), cell: None } }
        };
        let mut kinds: Vec<_> = self.kinds.iter_mut().collect();
        let least_common = nth_highest(kinds.iter().map(|(_, tally)| tally.count).collect(), COMMONEST);
        kinds.sort_by_cached_key(|(apgcode, tally)| rank(apgcode, rule, tally.count));
        self.best = kinds.iter().take(BEST).map(|(apgcode, tally)| find(apgcode, tally.count, tally.seed)).collect();
        let joins = |place: usize, apgcode: &str, tally: &Tally| {
            place < BEST || tally.collected > 0 || tally.count > least_common || name_of(apgcode, rule).is_some()
        };
        let mut finds = Vec::new();
        for (place, (apgcode, tally)) in kinds.into_iter().enumerate() {
            if tally.count > tally.collected && joins(place, apgcode, tally) {
                finds.push(find(apgcode, tally.count - tally.collected, tally.seed));
                tally.collected = tally.count;
            }
        }
        finds
    }
}

/// Counted from 0. It is 0 if there are not so many.
fn nth_highest(mut counts: Vec<u64>, n: usize) -> u64 {
    counts.sort_unstable_by_key(|&count| Reverse(count));
    counts.get(n).copied().unwrap_or(0)
}
