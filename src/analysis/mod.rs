//! What is in a pattern: objects, their apgcodes, and how many there are of each.

pub(crate) mod calm;
pub(crate) mod census;
pub(crate) mod classifier;
mod clusters;
mod cycle;
mod find;
pub(crate) mod fires;
mod fragment;
pub(crate) mod growth;
pub(crate) mod inspection;
pub(crate) mod lab;
mod names;
pub(crate) mod object;
pub(crate) mod origin;
mod patch;
mod peace;
pub(crate) mod predecessor;
pub(crate) mod rarity;
mod regions;
pub(crate) mod scope;
pub(crate) mod scout;
pub(crate) mod settling;
pub(crate) mod sighting;
mod small;
pub(crate) mod specimen;
mod split;
pub(crate) mod survey;
pub(crate) mod track;

#[cfg(test)]
mod tests;

pub(crate) use names::name_of;
