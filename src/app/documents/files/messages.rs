//! What the features ask of files, and what they are told.

use std::path::PathBuf;

use bevy::prelude::Message;

use super::purpose::Purpose;
use crate::engine::Overrides;
use crate::history::{BoardId, CopiedAt, Moment, Revision};

#[derive(Message, Clone)]
pub(crate) enum FileCommand {
    Open {
        path: PathBuf,
        overrides: Overrides,
        moment: Moment,
        plays: bool,
    },
    /// Replaces whatever is there.
    Save(Purpose, PathBuf),
}

impl FileCommand {
    pub fn new(purpose: Purpose, path: PathBuf) -> Self {
        match purpose {
            Purpose::Open | Purpose::Import => {
                Self::Open { path, overrides: Overrides::default(), moment: Moment::default(), plays: false }
            }
            _ => Self::Save(purpose, path),
        }
    }
}

/// The answer to a [`FileCommand::Save`] from the feature that has the file ready.
#[derive(Message)]
pub(crate) struct SaveBytes {
    pub purpose: Purpose,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// The player is being asked about saving this first board. If another has come by the answer, it is not saved instead.
#[derive(Message)]
pub(crate) struct AskedAbout(pub BoardId);

/// Asks the player for a name.
#[derive(Message)]
pub(crate) struct ChooseFile(pub Purpose);

#[derive(Message)]
pub(crate) enum FileNews {
    /// The system's dialog could not settle the name, so the player must be asked.
    NameWanted(Purpose, PathBuf),
    /// A file of the player's own has been written. If it holds the whole board, it is that board's file now.
    Saved(PathBuf, Option<CopiedAt>),
    /// The file that held this revision has been changed or deleted.
    NoLongerHeld(Revision),
    /// It has failed, or the player must be asked first.
    NotSaved,
}
