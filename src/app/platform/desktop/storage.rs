//! Settings and autosaves as files.

use std::fs::{self, File, TryLockError};
pub(crate) use std::fs::{create_dir_all as make_folder, remove_file as remove, rename};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use crate::format::write_atomically;

/// How long the settings may wait to be written. They are also written when the program ends.
pub(crate) const SETTINGS_DELAY: Duration = Duration::from_secs(1);
/// Whether there is room and time to keep a drawing as its cells, and not only as its recipe.
pub(crate) const IS_ROOMY: bool = true;
pub(crate) const LARGEST_FILE: usize = usize::MAX;

/// Whether a write that seemed to work has failed since.
pub(crate) fn has_failed_writes() -> bool {
    false
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub(crate) fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    write_atomically(path, |file| write(file))
}

/// None if there is no such file.
pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Keeps other windows from changing the file at `path` until the result is dropped.
pub(crate) fn wait_for_turn(path: &Path) -> io::Result<impl Sized + use<>> {
    // The file itself is replaced, and its lock would go with it.
    let file = File::options().create(true).append(true).open(path.with_added_extension("lock"))?;
    // On a file system without locks, a small risk is still better than no settings.
    let _ = file.lock();
    Ok(file)
}

/// A file that tells other windows that this one is open. The system lets go of it however the program ends.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    pub fn take(path: &Path) -> io::Result<Self> {
        // Under its own name it is never seen unlocked, and taken for a closed window's.
        let new = path.with_added_extension("new");
        let file = File::create(&new)?;
        // On a file system without locks, an autosave is still better than none.
        let _ = file.try_lock();
        fs::rename(&new, path).map(|()| Self { _file: file })
    }

    pub fn is_held(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}
