//! Changing cells: the tools, the clipboard, the library and ripples.

pub(crate) mod clipboard;
pub(crate) mod overlay;
pub(crate) mod ripples;
pub(crate) mod toolbar;

use bevy::prelude::App;

/// The clipboard needs a real window, so that adds it.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins(ripples::plugin);
}
