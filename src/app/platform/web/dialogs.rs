//! The browser's file picker. What is picked comes as a dropped file, and a download needs only a name.

use std::future::{Ready, ready};
use std::path::{Path, PathBuf};

use bevy::ecs::system::NonSendMarker;

use super::bridge;

pub(crate) fn choose(
    _: &NonSendMarker,
    _folder: &Path,
    name: Option<&str>,
    _extensions: &[&str],
) -> Ready<Option<Option<PathBuf>>> {
    ready(name.is_none().then(bridge::pick_file).map(|()| None))
}
