//! The common names of objects in Conway's Life, as the Life Lexicon and LifeWiki give them.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::engine::Rule;

pub(super) static NAMES: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| include_str!("../../assets/names.txt").lines().filter_map(|line| line.split_once(' ')).collect());

pub(crate) fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    NAMES.get(apgcode).copied().filter(|_| rule.is_conway())
}
