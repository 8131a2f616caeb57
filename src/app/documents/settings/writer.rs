//! Carries this window's changes into the settings file, which other windows change too.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use super::file::{self, Found};
use super::preference::Preference;
use crate::app::platform::storage;

pub(super) struct Writer {
    path: PathBuf,
    /// Oldest first.
    unwritten: Mutex<Vec<Preference>>,
    /// Held by the thread of this window that is writing.
    writing: Mutex<()>,
}

impl Writer {
    pub fn new(path: PathBuf) -> Self {
        Self { path, unwritten: Mutex::default(), writing: Mutex::default() }
    }

    fn unwritten(&self) -> MutexGuard<'_, Vec<Preference>> {
        self.unwritten.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, change: Preference) {
        self.unwritten().push(change);
    }

    /// Any thread may call it. Returns what the player should be told. After a failure, the changes
    /// wait for the next call.
    pub fn write(&self) -> Result<Option<String>> {
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        if self.unwritten().is_empty() {
            return Ok(None);
        }
        self.read_change_and_write().context("cannot save the settings")
    }

    fn read_change_and_write(&self) -> Result<Option<String>> {
        self.path.parent().map_or(Ok(()), storage::make_folder)?;
        let _turn = storage::wait_for_turn(&self.path)?;
        let (found, changes) = (file::read(&self.path)?, self.unwritten().clone());
        let notice = found.notice(&self.path);
        if !matches!(found, Found::Newer) {
            let mut saved = found.saved();
            changes.iter().for_each(|change| change.apply(&mut saved));
            file::write(&saved, &self.path)?;
        }
        self.unwritten().drain(..changes.len());
        Ok(notice)
    }
}
