//! The library: the built-in patterns, the player's stamps, and the player's folders.

mod built_in;
pub(crate) mod dialog;
pub(crate) mod folder_dialog;
mod folders;
mod following;
mod row;
pub(crate) mod stamp_dialog;
mod stamps;

use std::path::PathBuf;

use bevy::prelude::{App, Plugin};

pub(super) fn plugin(data_folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| _ = app.add_plugins((folders::plugin, following::plugin, stamps::plugin(data_folder.clone())))
}
