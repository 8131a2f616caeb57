//! A fast, exact engine for Conway's Game of Life and its relatives.
//!
//! Depend on it with `default-features = false` to leave out the window and the command line.
//!
//! ```
//! use lifescope::Pattern;
//!
//! let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
//! let mut universe = acorn.start()?;
//! universe.step(5206)?;
//! assert_eq!(universe.population(), 633);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The longer forms of these calls, [`Universe::new`] and [`Universe::advance`], take a [`Config`] with the
//! engine, the threads and the memory budget, and a [`Control`] with which another thread can stop them.
//!
//! With the `bevy` feature, the `plugins` module puts a board into any Bevy game.

// These layers serve the window, the command line and the web's worker alike. Only the desktop game calls
// all of them, so that is the build in which their dead code is looked for.
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
mod analysis;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
#[cfg(feature = "cli")]
mod clips;
#[cfg(feature = "gui")]
mod collection;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
mod engine;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
mod format;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
#[cfg(any(feature = "bevy", feature = "cli"))]
#[cfg_attr(not(feature = "gui"), allow(unused_imports))]
mod history;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
#[cfg(any(feature = "gui", all(feature = "cli", target_family = "wasm")))]
mod jobs;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
mod picture;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
#[cfg(feature = "cli")]
mod places;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
#[cfg(feature = "bevy")]
pub mod plugins;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
mod presets;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
#[cfg(feature = "cli")]
mod search;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
#[cfg(any(feature = "bevy", all(feature = "cli", target_family = "wasm")))]
#[cfg_attr(not(feature = "gui"), allow(unused_imports))]
mod session;
#[cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
mod words;

#[cfg(feature = "gui")]
mod app;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod cli;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod signals;
#[cfg(any(feature = "gui", all(feature = "cli", not(target_family = "wasm"))))]
mod stderr;
#[cfg(test)]
mod testing;
#[cfg(all(feature = "cli", target_family = "wasm", not(feature = "gui")))]
mod worker;

pub use analysis::counting::census::Census;
pub use analysis::objects::object::Object;
pub use analysis::objects::specimen::Specimen;
#[cfg(all(target_family = "wasm", feature = "gui"))]
#[doc(hidden)]
pub use app::platform::launch::main;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
#[doc(hidden)]
pub use cli::main;
pub use engine::{
    Board, COORDINATE_LIMIT, Config, Control, Engine, Error, Kernel, Pattern, Point, Rect, Rule, Soup, Symmetry,
    Universe,
};
pub use format::{Format, FormatError, ReadOptions};
pub use picture::ColourMode;
pub use picture::theme::{Look, Theme};
#[cfg(all(feature = "cli", target_family = "wasm", not(feature = "gui")))]
#[doc(hidden)]
pub use worker::main;
