//! The folder of autosaves, which all windows share.
//!
//! A window's files are `autosave-RUN-BOARD` with one of two endings. While it is open it holds a
//! lock on `autosave-RUN.lock`, which the system lets go of however the program ends.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use web_time::SystemTime;

use super::stored::{self, ENDINGS};
use crate::app::platform::storage::{self, Lock};
use crate::engine::Config;
use crate::history::{BoardId, Recipe};

const PREFIX: &str = "autosave-";
const LOCK_ENDING: &str = ".lock";

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) struct Autosave {
    pub path: PathBuf,
    pub modified: SystemTime,
    /// None if it is from a window that has closed.
    pub board: Option<BoardId>,
}

pub(super) struct Folder {
    /// None on a system without a home folder.
    path: Option<PathBuf>,
    run: String,
    lock: Option<Lock>,
    own: BTreeMap<BoardId, PathBuf>,
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Another window may have been quicker.
fn unless_gone(result: std::io::Result<()>) -> std::io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

impl Folder {
    pub fn new(path: Option<PathBuf>) -> Self {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
        Self { path, run: format!("{PREFIX}{now}-{:08x}", rand::random::<u32>()), lock: None, own: BTreeMap::new() }
    }

    /// Makes the folder and takes the lock. Returns the board's path, without an ending.
    fn prepare(&mut self, board: BoardId) -> Result<PathBuf> {
        let folder = self.path.as_ref().context("there is nowhere to keep it")?;
        storage::make_folder(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let lock = folder.join(format!("{}{LOCK_ENDING}", self.run));
        if self.lock.is_none() || storage::modified(&lock).is_none() {
            self.lock = Some(Lock::take(&lock).with_context(|| format!("cannot write in {}", folder.display()))?);
        }
        Ok(folder.join(format!("{}-{}", self.run, board.0)))
    }

    pub fn write(&mut self, board: BoardId, recipe: &Recipe, config: &Config) -> Result<()> {
        let path = stored::write(recipe, &self.prepare(board)?, config)?;
        self.own.insert(board, path.clone()).filter(|old| *old != path).map_or(Ok(()), |old| self.discard(&old))
    }

    pub fn remove(&mut self, board: BoardId) -> Result<()> {
        self.own.get(&board).cloned().map_or(Ok(()), |path| self.discard(&path))
    }

    pub fn discard(&mut self, path: &Path) -> Result<()> {
        self.own.retain(|_, own| own != path);
        unless_gone(storage::remove(path)).with_context(|| format!("cannot delete {}", path.display()))
    }

    /// Under its new name, no other window's Discard can find it.
    pub fn adopt(&mut self, board: BoardId, path: &Path) -> Result<()> {
        let ending = ENDINGS.into_iter().find(|ending| name_of(path).ends_with(ending)).unwrap_or(ENDINGS[0]);
        let new = self.prepare(board)?.with_added_extension(ending);
        unless_gone(storage::rename(path, &new)).with_context(|| format!("cannot rename {}", path.display()))?;
        self.own.retain(|_, own| own != path);
        self.own.insert(board, new);
        Ok(())
    }

    /// All but those of other open windows, newest first. Also clears away closed windows' locks.
    pub fn list(&self) -> Vec<Autosave> {
        let mut paths = self.path.as_deref().map(storage::list).unwrap_or_default();
        paths.retain(|path| name_of(path).starts_with(PREFIX));
        for path in &paths {
            if name_of(path).strip_suffix(LOCK_ENDING).is_some_and(|run| run != self.run) && !Lock::is_held(path) {
                let _ = storage::remove(path);
            }
        }
        let autosave = |path: PathBuf| {
            let (run, _) = ENDINGS.iter().find_map(|ending| name_of(&path).strip_suffix(ending))?.rsplit_once('-')?;
            let board = self.own.iter().find(|(_, own)| **own == path).map(|(board, _)| *board);
            let is_anothers = run != self.run && Lock::is_held(&path.with_file_name(format!("{run}{LOCK_ENDING}")));
            Some(Autosave { modified: storage::modified(&path).filter(|_| !is_anothers)?, path, board })
        };
        let mut listed: Vec<Autosave> = paths.into_iter().filter_map(autosave).collect();
        listed.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
        listed
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if let (Some(folder), Some(_)) = (&self.path, &self.lock) {
            let _ = storage::remove(folder.join(format!("{}{LOCK_ENDING}", self.run)));
        }
    }
}
