//! What the player keeps or shares: files, pictures, clips, autosaves, bookmarks, the collection, settings and links.

pub(crate) mod autosave;
pub(crate) mod autosave_dialog;
pub(crate) mod bookmarks;
pub(crate) mod clip_dialog;
pub(crate) mod clips;
pub(crate) mod collection;
pub(crate) mod damaged;
pub(crate) mod export;
pub(crate) mod export_dialog;
pub(crate) mod file_name_dialog;
pub(crate) mod files;
mod here;
pub(crate) mod settings;
pub(crate) mod share;
mod shared_file;

use std::path::PathBuf;

use bevy::prelude::{App, Plugin};

pub(super) fn plugin(settings_folder: Option<PathBuf>, autosave_folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.add_plugins((settings::plugin(settings_folder.clone()), export::plugin, files::plugin)).add_plugins((
            autosave::plugin(autosave_folder.clone()),
            bookmarks::plugin,
            share::plugin,
            collection::plugin(settings_folder.clone()),
            clips::plugin,
        ));
    }
}
