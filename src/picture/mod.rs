//! From a board to an image: views, themes, colour modes, PNG and GIF.

pub(crate) mod carried_link;
pub(crate) mod colouring;
mod day;
pub(crate) mod export;
pub(crate) mod exposure;
mod field;
pub(crate) mod gif_player;
pub(crate) mod gif_writer;
pub(crate) mod hexagon;
pub(crate) mod light;
mod marks;
mod mode;
pub(crate) mod night;
pub(crate) mod photo;
pub(crate) mod rest;
pub(crate) mod shot;
pub(crate) mod states;
pub(crate) mod theme;
pub(crate) mod thumbnail;
pub(crate) mod triangle;
pub(crate) mod view;

#[cfg(test)]
mod tests;

pub use self::mode::ColourMode;
