//! The bit-sliced kernel, written once over a small vector trait.
//!
//! Read [`layout`] for where the cells lie, then [`tile`] for how they are stepped.
#![allow(unsafe_code)]

mod chunk;
mod circuit;
pub(super) mod dense;
mod dispatch;
mod edge;
mod instruction_set;
pub(super) mod layout;
mod leaf;
mod lookahead;
mod portable;
mod stepper;
pub(super) mod strips;
mod tile;
mod vector;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
mod x86_512;

pub(super) use chunk::SharedPlanes;
pub use instruction_set::Kernel;
pub(crate) use leaf::{Leaf, leaf_slot};
pub(super) use lookahead::fetch;
pub(crate) use stepper::Stepper;
