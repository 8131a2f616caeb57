//! The file that a board was opened from or last saved to.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use crate::app::platform::system;
use crate::format::Format;

/// Tells whether a file has been written since. It is stored with the tabs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FileVersion {
    /// In nanoseconds since 1970.
    modified: u128,
    length: u64,
}

impl FileVersion {
    /// None if there is no such file, as always in a browser.
    pub fn on_disk(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { modified: file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos(), length: file.len() })
    }
}

/// It is stored with the tabs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CurrentFile {
    /// In a browser, only a name.
    pub path: PathBuf,
    /// Of the pattern in it.
    pub generation: u128,
    /// As it was read or written.
    pub version: Option<FileVersion>,
    /// What was left out or had to be decided when it was read.
    pub notice: Option<String>,
}

impl CurrentFile {
    /// With the version that is on the disk now, and nothing known of its pattern yet.
    pub fn at(path: &Path) -> Self {
        let path = std::path::absolute(path).ok().filter(|_| system::KNOWS_PATHS).unwrap_or_else(|| path.into());
        Self { version: FileVersion::on_disk(&path), path, generation: 0, notice: None }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Some formats are only read.
    pub fn can_be_written(&self) -> bool {
        Format::of_path(&self.path).is_ok()
    }

    /// Whatever the links on the way to it.
    pub fn is_at(&self, path: &Path) -> bool {
        matches!((self.path.canonicalize(), path.canonicalize()), (Ok(own), Ok(other)) if own == other)
    }

    /// What is on the disk now, if that is not what was read or written.
    pub fn newer_version(&self) -> Option<FileVersion> {
        FileVersion::on_disk(&self.path).filter(|now| Some(*now) != self.version)
    }
}
