//! What the player keeps or shares: files, pictures, autosaves, bookmarks, settings and links.

pub(crate) mod autosave;
pub(crate) mod autosave_dialog;
pub(crate) mod bookmarks;
pub(crate) mod damaged;
pub(crate) mod export;
pub(crate) mod export_dialog;
pub(crate) mod file_name_dialog;
pub(crate) mod files;
pub(crate) mod link;
pub(crate) mod recipe_file;
pub(crate) mod settings;
pub(crate) mod share;
