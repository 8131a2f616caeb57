//! What can go wrong with a file.

use std::io;

use crate::engine;

/// Why a pattern could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is no pattern, or reading it would be a guess.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// Counted from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The pattern is beyond a limit, or the operation was cancelled.
    #[error(transparent)]
    Engine(#[from] engine::Error),
}

pub(super) type Result<T> = std::result::Result<T, FormatError>;
