//! A collection in the order of a field guide.

use std::cmp::Reverse;

use super::{Collection, Kind};
use crate::analysis::objects::rarity::{Rarity, commonest_first};
use crate::engine::Rule;

/// The rarer is the lesser: by Life's rarities, then by the player's own count, and then by how remarkable it is.
pub(super) fn rank(apgcode: &str, rule: Rule, count: u64) -> impl Ord + use<> {
    let prefix = apgcode.split('_').next().unwrap_or_default();
    let (letters, number) = prefix.split_at_checked(2).unwrap_or_default();
    let class = ["yl", "xq", "xp", "xs"].iter().position(|&own| own == letters);
    (Rarity::of(apgcode, rule), count, class, Reverse(number.parse::<u64>().unwrap_or(0)))
}

impl Collection {
    pub fn rarest_first(&self, rule: Rule) -> Vec<(&str, &Kind)> {
        let kinds = self.kinds.get(&rule.to_string()).into_iter().flatten();
        let mut kinds: Vec<_> = kinds.map(|(apgcode, kind)| (apgcode.as_str(), kind)).collect();
        kinds.sort_by_cached_key(|(apgcode, kind)| rank(apgcode, rule, kind.times_seen()));
        kinds
    }

    /// The commonest first. Only Life has a list of what to expect.
    pub fn missing(&self, rule: Rule) -> impl Iterator<Item = &'static str> {
        let kinds = self.kinds.get(&rule.to_string());
        let expected = commonest_first().take_while(move |_| rule.is_conway());
        expected.filter(move |&apgcode| kinds.is_none_or(|kinds| !kinds.contains_key(apgcode)))
    }
}
