//! Keys, the pointer and touch, and the actions that they ask for.

pub(crate) mod actions;
pub(crate) mod availability;
pub(crate) mod controls;
pub(crate) mod cursor;
pub(crate) mod keys;
pub(crate) mod pointer;

pub(crate) mod typing;

use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        actions::plugin,
        keys::plugin,
        pointer::plugin,
        controls::plugin,
        cursor::plugin,
        availability::plugin,
    ));
}
