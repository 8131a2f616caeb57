//! What is known of each tab.

use std::collections::BTreeMap;
use std::path::Path;

use bevy::prelude::{Message, Resource};

use crate::app::documents::current_file::{CurrentFile, FileVersion};
use crate::app::documents::open_board::Origin;
use crate::engine::Rect;
use crate::history::{BoardId, CopiedAt, Draft, Recipe, Revision, TabId};
use crate::plugins::{Playback, Speed};
use crate::words::grouped;

#[derive(Message, Clone, Copy)]
pub(crate) enum TabCommand {
    Show(TabId),
    /// Asks first if it has unsaved edits.
    Close(TabId),
    CloseWithoutAsking(TabId),
}

#[derive(Message)]
pub(crate) struct TabClosed(pub TabId);

/// A board from its start on. A tab can have several, since undo goes back past a start.
pub(super) struct Document {
    pub origin: Origin,
    pub file: Option<CurrentFile>,
    /// The revision that its file, link or bookmark holds.
    pub saved: Option<Revision>,
    /// As it was opened, if that may fit into a link.
    pub opened: Option<Recipe>,
}

#[derive(Default)]
pub(crate) struct Tab {
    pub id: TabId,
    /// By their first boards.
    pub(super) documents: BTreeMap<BoardId, Document>,
    pub(super) revision: Revision,
    pattern_title: String,
    /// Its start and its edits, if anything on it was made by hand.
    drawing: Option<Recipe>,
    is_drawn: bool,
    pub(super) speed: Speed,
    pub(super) playback: Playback,
    pub(super) generation: u128,
    pub(super) view: Option<Rect>,
}

impl Tab {
    pub(super) fn new(id: TabId) -> Self {
        Self { id, ..Self::default() }
    }

    pub(super) fn document(&self) -> Option<&Document> {
        self.documents.get(&self.revision.first_board)
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Where it is, or is on its way to.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// None for a large board that has not been edited.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.drawing.as_ref().or(self.document()?.opened.as_ref())
    }

    pub fn file(&self) -> Option<&CurrentFile> {
        self.document()?.file.as_ref()
    }

    /// The revision that it takes its file to hold, if the disk no longer has that file.
    pub fn revision_lost_from_disk(&self) -> Option<Revision> {
        self.document()?
            .saved
            .filter(|_| self.file().is_some_and(|file| FileVersion::on_disk(&file.path) != file.version))
    }

    /// Its file's name, or else its pattern's.
    pub fn title(&self) -> String {
        self.file().map_or_else(|| self.pattern_title.clone(), CurrentFile::name)
    }

    /// With a mark if it has unsaved edits.
    pub fn marked_title(&self) -> String {
        if self.has_unsaved_edits() { format!("• {}", self.title()) } else { self.title() }
    }

    pub fn has_unsaved_edits(&self) -> bool {
        let is_saved = self.document().is_some_and(|document| document.saved == Some(self.revision));
        // Undoing the edits that a file holds is an unsaved edit too.
        !is_saved && (self.is_drawn || self.file().is_some())
    }

    /// Whether another board may take its place.
    pub fn is_free(&self) -> bool {
        self.file().is_none() && !self.has_unsaved_edits()
    }

    pub(super) fn follow(&mut self, Draft { revision, recipe, name, soup }: &Draft) {
        self.revision = *revision;
        self.drawing = recipe.clone().map(|recipe| Recipe { shortcut: None, ..recipe });
        let origin = self.document().map_or(&Origin::New, |document| &document.origin);
        self.is_drawn = recipe.as_ref().is_some_and(|recipe| origin.counts_as_drawing(recipe));
        self.pattern_title = match (soup, name) {
            (Some(soup), Some(name)) if *name == soup.to_string() => {
                format!("{} × {} soup", grouped(soup.width), grouped(soup.height))
            }
            (_, name) => name.clone().unwrap_or_else(|| "Untitled".into()),
        };
    }
}

#[derive(Resource)]
pub(crate) struct Tabs {
    /// From left to right. Never empty.
    pub(super) all: Vec<Tab>,
    pub(super) front: TabId,
    /// Whether a board or a tab has been asked for, and is not in front yet.
    pub(super) is_changing: bool,
}

impl Default for Tabs {
    fn default() -> Self {
        Self { all: vec![Tab::default()], front: TabId::default(), is_changing: false }
    }
}

impl Tabs {
    pub fn all(&self) -> &[Tab] {
        &self.all
    }

    pub fn is_changing(&self) -> bool {
        self.is_changing
    }

    pub fn front(&self) -> &Tab {
        self.get(self.front).expect("the tab in front is open")
    }

    pub fn get(&self, id: TabId) -> Option<&Tab> {
        self.all.iter().find(|tab| tab.id == id)
    }

    pub(super) fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.all.iter_mut().find(|tab| tab.id == id)
    }

    pub fn with_file(&self, path: &Path) -> Option<&Tab> {
        self.all.iter().find(|tab| tab.file().is_some_and(|file| file.is_at(path)))
    }

    /// Of the board that has this revision, wherever it is.
    pub fn file_of(&self, revision: Revision) -> Option<&CurrentFile> {
        self.get(revision.board.tab())?.documents.get(&revision.first_board)?.file.as_ref()
    }

    /// So many places to the right, and round from the last to the first.
    pub(super) fn beside(&self, id: TabId, places: isize) -> TabId {
        let index = self.all.iter().position(|tab| tab.id == id).unwrap_or(0) as isize;
        self.all[(index + places).rem_euclid(self.all.len() as isize) as usize].id
    }

    pub(super) fn forget_save(&mut self, revision: Revision) {
        if let Some(document) = self.document_of(revision) {
            document.saved = None;
        }
    }

    fn document_of(&mut self, revision: Revision) -> Option<&mut Document> {
        self.get_mut(revision.board.tab())?.documents.get_mut(&revision.first_board)
    }

    pub(super) fn note_save(&mut self, path: &Path, CopiedAt { revision, generation, has_all_changes, .. }: CopiedAt) {
        if let Some(document) = self.document_of(revision) {
            document.file = Some(CurrentFile { generation, ..CurrentFile::at(path) });
            document.saved = has_all_changes.then_some(revision);
        }
    }
}
