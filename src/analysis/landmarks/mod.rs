//! Places worth a visit on a running board: rare objects, and fires.

pub(crate) mod fires;
pub(crate) mod landmark;
pub(crate) mod regions;
pub(crate) mod tally;
pub(crate) mod tracker;
