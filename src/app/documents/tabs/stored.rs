//! A window's tabs as they are kept for the next launch, in `tabs-RUN.json`. This is a stored format.
//!
//! Nothing is only here: the player's work is in the autosaves, files and bookmarks that the tabs came from.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::state::Tab;
use crate::app::documents::current_file::CurrentFile;
use crate::app::documents::window_files::{WindowFiles, name_of};
use crate::app::platform::storage;
use crate::format::options::view_text;
use crate::format::text::read_text;

const VERSION: u32 = 1;
const ENDING: &str = ".json";

/// Its board comes from the first of `autosave`, `file` and `link` that is there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredTab {
    pub title: String,
    pub is_in_front: bool,
    /// The name of its file, without the ending.
    pub autosave: Option<String>,
    pub file: Option<CurrentFile>,
    /// What follows the `#`.
    pub link: Option<Arc<str>>,
    pub generation: u128,
    /// As `--view` and `--speed` take them.
    pub view: Option<String>,
    pub speed: String,
}

impl StoredTab {
    /// Where and how it is watched, with nothing yet to get its board from.
    pub(super) fn of(tab: &Tab, is_in_front: bool) -> Self {
        Self {
            title: tab.title(),
            is_in_front,
            autosave: None,
            file: None,
            link: None,
            generation: tab.generation,
            view: tab.view.map(view_text),
            speed: tab.speed.as_option(),
        }
    }

    /// Whether it differs only in where and how the board is watched.
    pub fn has_same_board(&self, other: &Self) -> bool {
        (&self.autosave, &self.file, &self.link) == (&other.autosave, &other.file, &other.link)
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    tabs: Vec<StoredTab>,
}

pub(super) struct TabsFile {
    files: WindowFiles,
    own: Option<PathBuf>,
    is_reloaded: bool,
    /// The files of closed windows, until the player has answered their offer or has newer tabs. Each with its number of tabs.
    offered: Vec<(PathBuf, usize)>,
}

impl TabsFile {
    /// With the tabs of each window that has closed. A file that is damaged or from a later version is left alone.
    pub fn open(folder: Option<PathBuf>) -> (Self, Vec<Vec<StoredTab>>) {
        let (files, mut offered, mut tabs) = (WindowFiles::new(folder, "tabs"), Vec::new(), Vec::new());
        let mut paths = files.list();
        paths.retain(|path| name_of(path).strip_suffix(ENDING).is_some_and(|run| !files.is_another_open_window(run)));
        paths.sort();
        for path in paths {
            let text = storage::open(&path).and_then(|file| read_text(file, u64::MAX)).unwrap_or_default();
            if let Ok(Stored { version: VERSION, tabs: own }) = serde_json::from_str(&text) {
                offered.push((path, own.len()));
                tabs.push(own);
            }
        }
        (Self { files, own: None, is_reloaded: false, offered }, tabs)
    }

    /// Without tabs there is no file.
    pub fn write(&mut self, tabs: Vec<StoredTab>) -> Result<()> {
        if tabs.is_empty() {
            return Ok(self.own.take().map_or(Ok(()), storage::remove)?);
        }
        let has_several = tabs.len() > 1;
        let written = self.files.prepare(ENDING).and_then(|path| {
            let text = serde_json::to_vec(&Stored { version: VERSION, tabs })?;
            storage::write(&path, |file| Ok(file.write_all(&text)?)).map(|()| path)
        });
        let path = written.context("cannot keep the tabs for the next launch")?;
        self.own.replace(path.clone()).filter(|old| *old != path).map_or(Ok(()), storage::remove)?;
        if !self.is_reloaded {
            // A look at one file does not cost the player a whole row of tabs.
            self.forget_offered(if has_several { usize::MAX } else { 1 });
        }
        Ok(())
    }

    /// For a reloaded page, whose earlier self may be among the windows that `open` gave. The others' tabs then stay
    /// until the player has answered their offer.
    pub fn go_on_from(&mut self, window: Option<usize>) {
        (self.own, self.is_reloaded) = (window.map(|window| self.offered.remove(window).0), true);
    }

    pub fn forget_offered(&mut self, most_tabs: usize) {
        for (path, _) in self.offered.extract_if(.., |(_, tabs)| *tabs <= most_tabs) {
            // Another window may have been quicker.
            let _ = storage::remove(path);
        }
    }
}
