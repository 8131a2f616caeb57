//! What the features ask of files, and what they are told.

use std::path::PathBuf;

use bevy::prelude::Message;

use super::purpose::Purpose;
use crate::engine::Overrides;
use crate::history::{CopiedAt, Moment};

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

/// Asks the player for a name.
#[derive(Message)]
pub(crate) struct ChooseFile(pub Purpose);

#[derive(Message)]
pub(crate) enum FileNews {
    /// The system's dialog could not settle the name, so the player must be asked.
    NameWanted(Purpose, PathBuf),
    /// A file of the player's own has been written. If it holds the whole board, it is that board's file now.
    Saved(PathBuf, Option<CopiedAt>),
    /// It has failed, or the player must be asked first.
    NotSaved,
}
