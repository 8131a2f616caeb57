//! What is in a pattern: objects, their apgcodes, and how many there are of each.

pub(crate) mod census;
mod clusters;
mod names;
pub(crate) mod object;
pub(crate) mod settling;
mod split;
pub(crate) mod survey;

#[cfg(test)]
mod tests;

pub(crate) use names::name_of;
