//! Changing cells: the tools, the clipboard, the library and ripples.

pub(crate) mod clipboard;
pub(crate) mod library;
pub(crate) mod overlay;
pub(crate) mod ripples;
pub(crate) mod toolbar;
