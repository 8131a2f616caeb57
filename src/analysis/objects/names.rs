//! The common names of objects in Conway's Life, as the Life Lexicon and LifeWiki give them.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::engine::Rule;

pub(crate) static NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("../../../assets/names.txt").lines().filter_map(|line| line.split_once(' ')).collect()
});

/// The codes of the growths in Life that have a name. Charles Corderman found both.
const GROWTHS: [(&str, &str); 2] = [
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];

pub(crate) fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let growth = || GROWTHS.into_iter().find(|&(code, _)| code == apgcode).map(|(_, name)| name);
    NAMES.get(apgcode).copied().or_else(growth).filter(|_| rule.without_markings().is_conway())
}
