//! What is still to be done in the autosave folder. Any thread may carry it out, one at a time.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::folder::{Autosave, Folder};
use crate::engine::Config;
use crate::history::{BoardId, Recipe};

#[derive(Default)]
struct Orders {
    discards: Vec<PathBuf>,
    adoptions: Vec<(BoardId, PathBuf)>,
    /// What each board's file is to hold. None deletes it.
    boards: BTreeMap<BoardId, Option<Recipe>>,
}

#[derive(Default)]
pub(super) struct Report {
    /// Why a drawing is not on the disk.
    pub failure: Option<String>,
    /// Trouble that loses nothing.
    pub warnings: Vec<String>,
    pub listed: Vec<Autosave>,
}

pub(super) struct Keeper {
    orders: Mutex<Orders>,
    folder: Mutex<Folder>,
    config: Config,
}

impl Keeper {
    pub fn new(folder: Folder, config: Config) -> Self {
        Self { orders: Mutex::default(), folder: Mutex::new(folder), config }
    }

    fn orders(&self) -> MutexGuard<'_, Orders> {
        self.orders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn keep(&self, board: BoardId, recipe: Option<Recipe>) {
        self.orders().boards.insert(board, recipe);
    }

    /// A restored drawing is still unsaved, and its file becomes the new board's.
    pub fn adopt(&self, board: BoardId, path: PathBuf) {
        self.orders().adoptions.push((board, path));
    }

    pub fn discard(&self, path: PathBuf) {
        self.orders().discards.push(path);
    }

    pub fn is_done(&self) -> bool {
        let orders = self.orders();
        orders.discards.is_empty() && orders.adoptions.is_empty() && orders.boards.is_empty()
    }

    /// The orders are taken only once the folder is free, so an older one never lands last.
    pub fn carry_out(&self) -> Report {
        let mut folder = self.folder.lock().unwrap_or_else(PoisonError::into_inner);
        let (orders, mut report) = (std::mem::take(&mut *self.orders()), Report::default());
        let mut warn =
            |result: anyhow::Result<()>| report.warnings.extend(result.err().map(|error| format!("{error:#}")));
        orders.discards.iter().for_each(|path| warn(folder.discard(path)));
        orders.adoptions.iter().for_each(|(board, path)| warn(folder.adopt(*board, path)));
        for (board, recipe) in orders.boards {
            match recipe {
                None => warn(folder.remove(board)),
                Some(recipe) => {
                    if let Err(error) = folder.write(board, &recipe, &self.config) {
                        report.failure = Some(format!("cannot autosave: {error:#}"));
                        self.orders().boards.entry(board).or_insert(Some(recipe));
                    }
                }
            }
        }
        Report { listed: folder.list(), ..report }
    }
}
