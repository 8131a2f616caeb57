//! What the player keeps or shares: tabs, files, pictures, clips, autosaves, bookmarks, the collection, settings and links.

mod address;
pub(crate) mod autosave;
pub(crate) mod autosave_dialog;
pub(crate) mod bookmarks;
pub(crate) mod clip_dialog;
pub(crate) mod clips;
pub(crate) mod collection;
pub(crate) mod current_file;
pub(crate) mod damaged;
pub(crate) mod description_dialog;
pub(crate) mod export;
pub(crate) mod export_dialog;
pub(crate) mod files;
mod here;
pub(crate) mod open_board;
pub(crate) mod settings;
pub(crate) mod share;
mod shared_file;
pub(crate) mod tabs;
pub(crate) mod window_files;

use std::path::PathBuf;

use bevy::prelude::{App, Plugin};

pub(super) fn plugin(settings_folder: Option<PathBuf>, autosave_folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.add_plugins((settings::plugin(settings_folder.clone()), export::plugin, files::plugin)).add_plugins((
            autosave::plugin(autosave_folder.clone()),
            tabs::between_launches(autosave_folder.clone()),
            description_dialog::plugin,
            bookmarks::plugin,
            share::plugin,
            address::plugin,
            collection::plugin(settings_folder.clone()),
            clips::plugin,
        ));
    }
}
