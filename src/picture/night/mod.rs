//! The board as a map at night: dim ash, and fires that glow.
//!
//! Where a texel is one cell, [`near`] tells what each cell is part of. Further out, [`far`] lights each texel by how
//! much burns in it. Both look only at the cells and their future, so a picture does not depend on those before it.

mod far;
mod near;
mod ships;

pub(super) use self::far::paint as paint_far;
pub(super) use self::near::paint as paint_near;
