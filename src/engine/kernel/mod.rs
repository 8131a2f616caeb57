//! The bit-sliced kernel, written once over a small vector trait.
#![allow(unsafe_code)]

mod dispatch;
mod instruction_set;
pub(super) mod layout;
mod leaf;
mod logic;
mod lookahead;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod tile;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use dispatch::Stepper;
pub use instruction_set::Kernel;
pub(crate) use leaf::{Leaf, leaf_slot};
pub(super) use lookahead::fetch;
pub(super) use tile::SharedPlanes;
