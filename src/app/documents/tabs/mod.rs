//! Several boards at once. The session keeps their histories, the camera their views and the editor their selections.

pub(crate) mod bar;
pub(crate) mod close_dialog;
mod closing;
mod keeping;
mod reload;
pub(crate) mod reopening;
mod state;
mod stored;
mod switching;
mod tracking;

use std::path::PathBuf;

use bevy::prelude::{App, Plugin};

pub(crate) use self::reload::ReloadNote;
pub(crate) use self::state::{Tab, TabClosed, TabCommand, Tabs};

/// It must come before the features that ask for a board.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((switching::plugin, closing::plugin));
}

/// Keeps the tabs in `folder` for the next launch, and offers those of the last.
pub(super) fn between_launches(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| _ = app.add_plugins((keeping::plugin(folder.clone()), reopening::plugin))
}
