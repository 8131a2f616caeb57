//! Still lifes, oscillators, spaceships and growths: what a shape is, and what it is called.

pub(crate) mod any_rule_classifier;
pub(crate) mod assembly;
pub(crate) mod classifier;
pub(crate) mod cycle;
pub(crate) mod groups;
pub(crate) mod growth;
pub(crate) mod names;
pub(crate) mod object;
pub(crate) mod odds;
pub(crate) mod parts;
pub(crate) mod period_finder;
pub(crate) mod rarity;
pub(crate) mod replicator;
pub(crate) mod rule_span;
pub(crate) mod scope;
pub(crate) mod small;
pub(crate) mod specimen;
pub(crate) mod split;
