//! Folders that the player has picked. A page gets their files, and has them until it is closed.

use std::future::{Ready, ready};
use std::path::{Path, PathBuf};

use bevy::ecs::system::NonSendMarker;

use super::bridge;
use crate::words::grouped;

pub(crate) fn of_golly() -> Option<&'static Path> {
    None
}

/// What is picked comes from [`take_picked`].
pub(crate) fn choose(_: &NonSendMarker) -> Ready<Option<Option<PathBuf>>> {
    bridge::pick_folder();
    ready(Some(None))
}

pub(crate) fn take_picked() -> Option<PathBuf> {
    bridge::take_folder().map(PathBuf::from)
}

/// Also tells why some are missing, if they are.
pub(crate) fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool, most: usize) -> (Vec<PathBuf>, Option<String>) {
    let paths = bridge::offered_files().into_iter().map(PathBuf::from);
    let mut files: Vec<PathBuf> = paths.filter(|path| path.starts_with(folder) && is_wanted(path)).collect();
    let problem = format!("the folder is too large, so only {} of its patterns are listed", grouped(most));
    let is_too_large = files.len() > most;
    files.truncate(most);
    (files, is_too_large.then_some(problem))
}
