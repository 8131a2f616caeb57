//! Keeps a damaged file, out of the way.

use std::io;
use std::path::{Path, PathBuf};

use super::platform::storage;

/// Renames it to a name that is free, and returns that.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| {
        path.with_added_extension(if number == 1 { "damaged".into() } else { format!("damaged-{number}") })
    });
    let aside = names.find(|name| storage::modified(name).is_none()).expect("the names do not run out");
    storage::rename(path, &aside).map(|()| aside)
}
