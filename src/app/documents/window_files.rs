//! The files of one window, in a folder that all windows share.
//!
//! Their names begin with `KIND-RUN`. While the window is open it holds a lock on `KIND-RUN.lock`, which the system
//! lets go of however the program ends.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use web_time::SystemTime;

use crate::app::platform::storage::{self, Lock};

const LOCK_ENDING: &str = ".lock";

pub(crate) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// No other has it, and later ones sort after it.
pub(crate) fn unique_name(kind: &str) -> String {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    format!("{kind}-{now}-{:08x}", rand::random::<u32>())
}

pub(super) struct WindowFiles {
    /// None on a system without a home folder.
    folder: Option<PathBuf>,
    kind: &'static str,
    run: String,
    lock: Option<Lock>,
}

impl WindowFiles {
    pub fn new(folder: Option<PathBuf>, kind: &'static str) -> Self {
        Self { folder, kind, run: unique_name(kind), lock: None }
    }

    /// `KIND-RUN`.
    pub fn run(&self) -> &str {
        &self.run
    }

    /// Makes the folder and takes the lock. Returns the path of the file that has `rest` after its `KIND-RUN`.
    pub fn prepare(&mut self, rest: &str) -> Result<PathBuf> {
        let folder = self.folder.as_ref().context("there is nowhere to keep it")?;
        storage::make_folder(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let lock = folder.join(format!("{}{LOCK_ENDING}", self.run));
        if self.lock.is_none() || storage::modified(&lock).is_none() {
            self.lock = Some(Lock::take(&lock).with_context(|| format!("cannot write in {}", folder.display()))?);
        }
        Ok(folder.join(format!("{}{rest}", self.run)))
    }

    pub fn is_another_open_window(&self, run: &str) -> bool {
        let is_held = |folder: &PathBuf| Lock::is_held(&folder.join(format!("{run}{LOCK_ENDING}")));
        run != self.run && self.folder.as_ref().is_some_and(is_held)
    }

    /// The files of this kind, of all windows. Also clears away closed windows' locks.
    pub fn list(&self) -> Vec<PathBuf> {
        let mut paths = self.folder.as_deref().map(storage::list).unwrap_or_default();
        paths.retain(|path| name_of(path).strip_prefix(self.kind).is_some_and(|rest| rest.starts_with('-')));
        for path in &paths {
            if name_of(path).strip_suffix(LOCK_ENDING).is_some_and(|run| run != self.run) && !Lock::is_held(path) {
                let _ = storage::remove(path);
            }
        }
        paths
    }
}

impl Drop for WindowFiles {
    fn drop(&mut self) {
        if let (Some(folder), Some(_)) = (&self.folder, &self.lock) {
            let _ = storage::remove(folder.join(format!("{}{LOCK_ENDING}", self.run)));
        }
    }
}
