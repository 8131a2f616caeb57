//! The folder of autosaves, which all windows share. A window's files are `autosave-RUN-BOARD`, with one of two endings.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use web_time::SystemTime;

use super::stored::{ENDINGS, Encoded};
use crate::app::documents::damaged::is_damage;
use crate::app::documents::window_files::{WindowFiles, name_of};
use crate::app::platform::storage;
use crate::history::BoardId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Autosave {
    pub path: PathBuf,
    pub modified: SystemTime,
    /// None if it is from a window that has closed.
    pub board: Option<BoardId>,
    /// Its file is gone, but can be brought back until the window closes.
    pub is_discarded: bool,
}

impl Autosave {
    /// Whether its file has this name, but for the ending.
    pub fn is_named(&self, name: &str) -> bool {
        name_of(&self.path).strip_prefix(name).is_some_and(|ending| ending.starts_with('.'))
    }
}

/// The part of an autosave's name that all files of its window share.
pub(crate) fn window_of(name: &str) -> Option<&str> {
    name.rsplit_once('-').map(|(window, _board)| window)
}

pub(super) struct Folder {
    files: WindowFiles,
    own: BTreeMap<BoardId, PathBuf>,
    /// With their bytes. In memory they take no room from other drawings.
    discarded: Vec<(Autosave, Vec<u8>)>,
    /// When those that have been brought back were really drawn. That keeps their place in the list.
    drawn: BTreeMap<PathBuf, SystemTime>,
}

/// Another window may have been quicker.
fn unless_gone(result: std::io::Result<()>) -> std::io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

impl Folder {
    pub fn new(path: Option<PathBuf>) -> Self {
        let files = WindowFiles::new(path, "autosave");
        Self { files, own: BTreeMap::new(), discarded: Vec::new(), drawn: BTreeMap::new() }
    }

    /// What this window's files begin with.
    pub fn run(&self) -> &str {
        self.files.run()
    }

    /// Returns the board's path, without an ending.
    fn prepare(&mut self, board: BoardId) -> Result<PathBuf> {
        self.files.prepare(&format!("-{}", board.0))
    }

    pub fn write(&mut self, board: BoardId, encoded: &Encoded) -> Result<()> {
        let path = self.prepare(board)?.with_added_extension(encoded.ending);
        storage::write(&path, |file| Ok(file.write_all(&encoded.bytes)?))?;
        self.discarded.retain(|(autosave, _)| autosave.board != Some(board));
        self.drawn.remove(&path);
        self.own.insert(board, path.clone()).filter(|old| *old != path).map_or(Ok(()), |old| self.delete(&old))
    }

    pub fn remove(&mut self, board: BoardId) -> Result<()> {
        self.own.get(&board).cloned().map_or(Ok(()), |path| self.delete(&path))
    }

    pub fn is_file_of(&self, board: BoardId, path: &Path) -> bool {
        self.own.get(&board).is_some_and(|own| own == path)
    }

    /// `newer` is a later state of the same drawing that has not been written, which is what an undo should bring.
    pub fn discard(&mut self, path: &Path, newer: Option<Encoded>) -> Result<()> {
        let Some(autosave) = self.autosave(path.into()) else { return Ok(()) };
        let mut bytes = Vec::new();
        storage::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).or_else(|error| {
            // What is no drawing any more need not be brought back.
            if is_damage(&error) {
                Ok(0)
            } else {
                Err(error).with_context(|| format!("cannot discard {}", path.display()))
            }
        })?;
        self.delete(path)?;
        let bytes = newer.filter(|newer| name_of(path).ends_with(newer.ending)).map_or(bytes, |newer| newer.bytes);
        self.discarded.push((Autosave { is_discarded: true, ..autosave }, bytes));
        Ok(())
    }

    pub fn undo_discard(&mut self, path: &Path) -> Result<()> {
        let Some(index) = self.discarded.iter().position(|(autosave, _)| autosave.path == path) else { return Ok(()) };
        storage::write(path, |file| Ok(file.write_all(&self.discarded[index].1)?))
            .context("cannot bring the drawing back")?;
        let (Autosave { path, modified, board, .. }, _) = self.discarded.remove(index);
        self.own.extend(board.map(|board| (board, path.clone())));
        self.drawn.insert(path, modified);
        Ok(())
    }

    fn delete(&mut self, path: &Path) -> Result<()> {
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

    /// None if it is no autosave, or another open window's.
    fn autosave(&self, path: PathBuf) -> Option<Autosave> {
        let run = window_of(ENDINGS.iter().find_map(|ending| name_of(&path).strip_suffix(ending))?)?;
        let board = self.own.iter().find(|(_, own)| **own == path).map(|(board, _)| *board);
        let modified = storage::modified(&path).filter(|_| !self.files.is_another_open_window(run))?;
        Some(Autosave {
            modified: self.drawn.get(&path).copied().unwrap_or(modified),
            path,
            board,
            is_discarded: false,
        })
    }

    /// All but those of other open windows, newest first.
    pub fn list(&self) -> Vec<Autosave> {
        let mut listed: Vec<Autosave> = self.files.list().into_iter().filter_map(|path| self.autosave(path)).collect();
        listed.extend(self.discarded.iter().map(|(autosave, _)| autosave.clone()));
        listed.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
        listed
    }
}
