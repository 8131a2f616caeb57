//! Keeps a damaged file, out of the way.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::app::platform::storage;

/// Whether a failure to read lies in the file's bytes. Others, such as too many open files, may pass.
pub(crate) fn is_damage(error: &io::Error) -> bool {
    let is_of_bytes =
        matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof);
    is_of_bytes && error.raw_os_error().is_none()
}

/// Renames it to a name that is free, and returns that.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| {
        path.with_added_extension(if number == 1 { "damaged".into() } else { format!("damaged-{number}") })
    });
    let aside = names.find(|name| storage::modified(name).is_none()).expect("the names do not run out");
    storage::rename(path, &aside).map(|()| aside)
}
