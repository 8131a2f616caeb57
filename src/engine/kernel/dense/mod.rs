//! Steps every cell of a wide region, and looks for no changes on the way.
//!
//! Tiles pay for their borders and for their search for changes, which is wasted where nothing sleeps. Here, 64 blocks
//! lie side by side in a layout that needs hardly any shifts. Read [`row`] for that layout, and then [`step`].

pub(super) mod compare;
pub(super) mod convert;
pub(super) mod row;
pub(super) mod step;

pub(in crate::engine) use self::row::{BlockRow, DenseRing, SLOTS};
pub(in crate::engine) use self::step::BAND;
