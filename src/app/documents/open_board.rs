//! The request by which every board is opened. [`tabs`](super::tabs) carries it out.

use std::path::PathBuf;

use bevy::prelude::Message;

use super::current_file::CurrentFile;
use crate::engine::Pattern;
use crate::history::{BoardId, Place, Recipe};
use crate::plugins::Framing;

/// Any more on the opening's board are a drawing after all.
const MOST_PRACTICE_EDITS: usize = 8;

#[derive(Message, Clone)]
pub(crate) struct OpenBoard {
    pub place: Place,
    pub origin: Origin,
    pub file: Option<CurrentFile>,
    pub plays: bool,
    pub framing: Framing,
    pub tab: WhichTab,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WhichTab {
    /// The one in front, unless that has a file or unsaved edits. Then a new one.
    Free,
    /// Undo brings back what it had.
    Front,
    New,
}

/// Where a board comes from.
#[derive(Clone)]
pub(crate) enum Origin {
    New,
    File,
    /// Such as in a link, a bookmark or a picture. It is no unsaved drawing until it is edited again.
    KeptElsewhere,
    Autosave(PathBuf),
    /// The opening's.
    Practice,
}

impl Origin {
    /// Whether these edits are the player's own work. The few cells that the opening asks for are not.
    pub fn counts_as_drawing(&self, recipe: &Recipe) -> bool {
        !matches!(self, Self::Practice) || recipe.changes.len() > MOST_PRACTICE_EDITS
    }
}

impl OpenBoard {
    pub fn new(pattern: Pattern, plays: bool) -> Self {
        Self::at(pattern.into(), Origin::New, plays)
    }

    pub fn at(place: Place, origin: Origin, plays: bool) -> Self {
        Self { place, origin, file: None, plays, framing: Framing::Fit, tab: WhichTab::Free }
    }

    /// `file` has its version from before it was read.
    pub fn of_file(place: Place, file: CurrentFile, plays: bool) -> Self {
        let start = &place.recipe.start;
        let file = CurrentFile { generation: start.generation, notice: start.description.notice.clone(), ..file };
        // A picture keeps a board's edits, as a link does.
        let origin = if place.has_edits() { Origin::KeptElsewhere } else { Origin::File };
        Self { file: Some(file), ..Self::at(place, origin, plays) }
    }

    pub fn in_tab(self, tab: WhichTab) -> Self {
        Self { tab, ..self }
    }
}

#[derive(Message)]
pub(crate) struct BoardOpened {
    pub board: BoardId,
    pub origin: Origin,
}
