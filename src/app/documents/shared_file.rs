//! A versioned file that several windows change. Each carries only its own changes into it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use super::damaged::{is_damage, set_aside};
use crate::app::platform::storage;
use crate::format::text::read_text;

pub(crate) trait Contents: Clone + Default {
    type Change: Clone;

    /// Such as `the settings`.
    const NAME: &str;

    /// None for a file from a later version.
    fn parse(text: &str) -> Result<Option<Self>>;

    fn text(&self) -> Result<String>;

    fn apply(&mut self, change: &Self::Change);
}

pub(crate) struct Found<T> {
    /// For a missing or damaged file, what it last held, or else the default. None for one from a later version, which
    /// is left alone.
    pub contents: Option<T>,
    /// What the player should be told.
    pub notice: Option<String>,
}

pub(crate) struct SharedFile<T: Contents> {
    path: PathBuf,
    /// Oldest first.
    unwritten: Mutex<Vec<T::Change>>,
    /// As this window last read or wrote it.
    last_seen: Mutex<T>,
    /// Held by the thread of this window that is writing.
    writing: Mutex<()>,
}

impl<T: Contents> SharedFile<T> {
    pub fn new(path: PathBuf) -> Self {
        Self { path, unwritten: Mutex::default(), last_seen: Mutex::default(), writing: Mutex::default() }
    }

    fn unwritten(&self) -> MutexGuard<'_, Vec<T::Change>> {
        self.unwritten.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn last_seen(&self) -> MutexGuard<'_, T> {
        self.last_seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, change: T::Change) {
        self.unwritten().push(change);
    }

    pub fn with_unwritten(&self, mut contents: T) -> T {
        self.unwritten().iter().for_each(|change| contents.apply(change));
        contents
    }

    /// Sets a damaged file aside. After an error the file is as it was.
    pub fn read(&self) -> Result<Found<T>> {
        let name = self.path.display();
        let parsed = match storage::open(&self.path).and_then(|file| read_text(file, u64::MAX)) {
            Ok(text) => T::parse(&text),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Some(self.last_seen().clone()))
            }
            Err(error) if is_damage(&error) => Err(error.into()),
            Err(error) => return Err(error).with_context(|| format!("{name} could not be read")),
        };
        Ok(match parsed {
            Ok(contents) => {
                contents.iter().for_each(|contents| self.last_seen().clone_from(contents));
                let newer =
                    || format!("{name} is from a newer Lifescope. It is left alone, and changes will not be kept.");
                Found { notice: contents.is_none().then(newer), contents }
            }
            Err(cause) => {
                let aside = set_aside(&self.path).with_context(|| format!("{name} could not be read ({cause})"))?;
                let notice =
                    format!("{} could not be read ({cause}). The file was set aside as {}.", T::NAME, aside.display());
                Found { contents: Some(self.last_seen().clone()), notice: Some(notice) }
            }
        })
    }

    /// The same, with any error as the notice.
    pub fn read_or_default(&self) -> Found<T> {
        self.read().unwrap_or_else(|error| Found { contents: Some(T::default()), notice: Some(format!("{error:#}")) })
    }

    /// Any thread may call it. Returns the file as it is now, unless there was nothing to write. After a failure, the
    /// changes wait for the next call.
    pub fn write(&self) -> Result<Option<Found<T>>> {
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        if self.unwritten().is_empty() {
            return Ok(None);
        }
        self.read_change_and_write().map(Some).with_context(|| format!("cannot save {}", T::NAME))
    }

    fn read_change_and_write(&self) -> Result<Found<T>> {
        self.path.parent().map_or(Ok(()), storage::make_folder)?;
        let _turn = storage::wait_for_turn(&self.path)?;
        let (mut found, changes) = (self.read()?, self.unwritten().clone());
        if let Some(contents) = &mut found.contents {
            changes.iter().for_each(|change| contents.apply(change));
            storage::write(&self.path, |file| Ok(file.write_all(contents.text()?.as_bytes())?))?;
            self.last_seen().clone_from(contents);
        }
        self.unwritten().drain(..changes.len());
        Ok(found)
    }
}
