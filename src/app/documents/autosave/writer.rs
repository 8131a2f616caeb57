//! What is still to be done in the autosave folder. Any thread may carry it out, one at a time.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::folder::{Autosave, Folder};
use super::stored::{self, Encoded};
use crate::engine::Config;
use crate::history::{BoardId, Place};

/// About a file that is there already.
pub(super) enum FileChange {
    Discard(PathBuf),
    UndoDiscard(PathBuf),
    /// A restored drawing is still unsaved, and its file becomes the new board's.
    Adopt(BoardId, PathBuf),
}

/// What a board's file is to hold.
enum Contents {
    Nothing,
    Place(Place),
    /// From a write that has failed. Encoding is the slow part, and in a browser it holds up the page.
    Encoded(Encoded),
}

#[derive(Default)]
struct Pending {
    files: Vec<FileChange>,
    boards: BTreeMap<BoardId, Contents>,
}

#[derive(Default)]
pub(super) struct Report {
    /// Why a drawing is not on the disk. There will be another try.
    pub failure: Option<String>,
    /// Trouble that another try would not mend.
    pub warnings: Vec<String>,
    pub listed: Vec<Autosave>,
}

struct Store {
    folder: Folder,
    /// For each board that has outgrown the storage, the size of the smallest recipe that did.
    too_large: BTreeMap<BoardId, u64>,
}

pub(super) struct AutosaveWriter {
    pending: Mutex<Pending>,
    store: Mutex<Store>,
    config: Config,
    /// Of one file.
    most_bytes: usize,
}

impl AutosaveWriter {
    pub fn new(folder: Folder, config: Config, most_bytes: usize) -> Self {
        let store = Mutex::new(Store { folder, too_large: BTreeMap::new() });
        Self { pending: Mutex::default(), store, config, most_bytes }
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// None deletes the board's file.
    pub fn keep(&self, board: BoardId, place: Option<Place>) {
        self.pending().boards.insert(board, place.map_or(Contents::Nothing, Contents::Place));
    }

    pub fn change_file(&self, change: FileChange) {
        self.pending().files.push(change);
    }

    pub fn is_done(&self) -> bool {
        let pending = self.pending();
        pending.files.is_empty() && pending.boards.is_empty()
    }

    /// The pending changes are taken only once the folder is free, so an older one never lands last.
    pub fn carry_out(&self) -> Report {
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        let (Pending { files, mut boards }, mut report) = (std::mem::take(&mut *self.pending()), Report::default());
        for change in files {
            let result = match change {
                FileChange::Discard(path) => {
                    let unwritten = boards.extract_if(.., |&board, _| store.folder.is_file_of(board, &path)).next();
                    let newer = match unwritten {
                        Some((_, Contents::Encoded(encoded))) => Some(encoded),
                        Some((_, Contents::Place(place))) => stored::encode(&place, &self.config).ok().flatten(),
                        Some((_, Contents::Nothing)) | None => None,
                    };
                    store.folder.discard(&path, newer)
                }
                FileChange::UndoDiscard(path) => store.folder.undo_discard(&path),
                FileChange::Adopt(board, path) => store.folder.adopt(board, &path),
            };
            report.warnings.extend(result.err().map(|error| format!("{error:#}")));
        }
        for (board, mut contents) in boards {
            match self.write(&mut store, board, &mut contents) {
                Ok(warning) => report.warnings.extend(warning),
                Err(error) => {
                    report.failure = Some(format!("cannot autosave: {error:#}"));
                    self.pending().boards.entry(board).or_insert(contents);
                }
            }
        }
        Report { listed: store.folder.list(), ..report }
    }

    /// Returns a warning, if there is one. After an error, `contents` is what to try again with.
    fn write(&self, store: &mut Store, board: BoardId, contents: &mut Contents) -> Result<Option<String>> {
        match contents {
            Contents::Nothing => Ok(store.folder.remove(board).err().map(|error| format!("{error:#}"))),
            Contents::Encoded(encoded) => store.folder.write(board, encoded).map(|()| None),
            Contents::Place(place) => {
                // A worker sends no cells of a large one, so its size is not known.
                let size = if place.recipe.is_large { u64::MAX } else { place.recipe.bytes() };
                if store.too_large.get(&board).is_some_and(|&too_large| size >= too_large) {
                    return Ok(None);
                }
                let Some(encoded) =
                    stored::encode(place, &self.config)?.filter(|file| file.bytes.len() <= self.most_bytes)
                else {
                    store.too_large.insert(board, size);
                    return Ok(Some("This drawing is too large for the browser to keep. Save it as a file.".into()));
                };
                store.too_large.remove(&board);
                *contents = Contents::Encoded(encoded);
                self.write(store, board, contents)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Pattern, Soup};
    use crate::history::Recipe;
    use crate::testing::cells_of;

    #[test]
    fn a_drawing_that_is_too_large_is_reported_once_and_not_tried_again_until_it_is_smaller() {
        let folder = tempfile::tempdir().unwrap();
        let writer = AutosaveWriter::new(Folder::new(Some(folder.path().into())), Config::default(), 2000);
        for (side, warnings, files) in [(300, 1, 0), (400, 0, 0), (9, 0, 1), (300, 1, 1)] {
            let start = Pattern::from(cells_of(&Soup::new(side, side, 1).into())).into();
            writer.keep(BoardId(1), Some(Place { recipe: Recipe::of(start), ..Place::default() }));
            let report = writer.carry_out();
            assert_eq!((report.warnings.len(), report.listed.len(), report.failure), (warnings, files, None), "{side}");
            assert!(writer.is_done());
        }
    }
}
