//! Cells and how they advance. Knows nothing of files or windows.

pub(crate) mod as_bytes;
mod bit_tiles;
pub(crate) mod block;
pub(crate) mod board;
pub(crate) mod board_notation;
mod bulk;
mod byte_tiles;
pub(crate) mod cells;
mod chooser;
pub(crate) mod clock;
pub(crate) mod config;
mod control;
pub(crate) mod densities;
pub(crate) mod error;
pub(crate) mod geometry;
pub(crate) mod hashlife;
mod hashlife_forecast;
mod kernel;
pub(crate) mod near_future;
pub(crate) mod pattern;
pub(crate) mod raster;
pub(crate) mod rule;
pub(crate) mod seam;
mod setup;
mod shared;
pub(crate) mod sheet;
pub(crate) mod small_board;
pub(crate) mod soup;
mod store;
mod universe;

#[cfg(test)]
pub(crate) mod naive;
#[cfg(test)]
mod tests;

#[cfg(any(feature = "bevy", feature = "cli"))]
pub(crate) use bit_tiles::LONGEST_BATCH;
pub use board::Board;
pub(crate) use cells::{Blend, Cells};
pub use config::{Config, Engine};
pub use control::Control;
pub use error::Error;
#[cfg_attr(not(feature = "gui"), allow(unused_imports))]
pub(crate) use geometry::Orientation;
pub use geometry::{COORDINATE_LIMIT, Point, Rect};
pub use kernel::Kernel;
pub(crate) use kernel::Stepper;
pub(crate) use pattern::Overrides;
pub use pattern::Pattern;
pub(crate) use raster::{Raster, Reading};
pub use rule::Rule;
#[cfg(any(feature = "bevy", feature = "cli"))]
pub(crate) use shared::SharedPattern;
pub use soup::{Soup, Symmetry};
#[cfg(any(feature = "bevy", feature = "cli"))]
pub(crate) use universe::PopulationLog;
pub use universe::Universe;

pub(crate) use bit_tiles::BYTES_PER_CHUNK;

/// The memory that a soup of this size takes while it runs.
pub(crate) fn soup_bytes(width: u32, height: u32) -> u128 {
    bit_tiles::Tiles::bytes_for(width.into(), height.into())
}
