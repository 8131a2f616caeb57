//! Pieces of the interface that several features use.

pub(crate) mod basics;
pub(crate) mod buttons;
pub(crate) mod dialog;
pub(crate) mod fonts;
pub(crate) mod icons;
pub(crate) mod list_row;
pub(crate) mod photo;
pub(crate) mod side_panel;
pub(crate) mod style;
mod textures;
pub(crate) mod thumbnail;
