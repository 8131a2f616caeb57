//! Finds every object on a board or in a region, for a census or for the inspector.

mod any_rule;
pub(crate) mod census;
pub(crate) mod clusters;
pub(crate) mod fragment;
pub(crate) mod inspection;
pub(crate) mod patch;
pub(crate) mod sighting;
pub(crate) mod survey;
pub(crate) mod undisturbed;
