//! The board as a map at night: dim ash, and fires that glow.
//!
//! Where a texel is one cell, [`near`] tells what each cell is part of. Further out, [`far`] lights
//! each texel by how much is changing in it. Both give a region about the same amount of light, so
//! nothing jumps where one takes over from the other.

mod exposure;
mod far;
mod field;
mod near;

pub(crate) use self::exposure::Exposure;
pub(super) use self::far::paint as paint_far;
pub(super) use self::near::{Past, TRAIL, paint as paint_near};
