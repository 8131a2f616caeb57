//! What can go wrong in the engine.

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

/// Why an operation was refused or cut short. The board is always left on a whole generation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Error {
    /// The [`Control`](crate::Control) was stopped.
    #[error("cancelled")]
    Cancelled,
    /// The cells would not fit in the memory budget.
    #[error("this needs more than the memory budget of {:.2}", ByteSize(*budget))]
    #[non_exhaustive]
    Memory {
        /// The budget, in bytes.
        budget: u64,
    },
    /// A cell would lie beyond [`COORDINATE_LIMIT`](crate::COORDINATE_LIMIT).
    #[error("the pattern reaches the coordinate limit, 2^60 cells from the origin")]
    CoordinateLimit,
    /// The generation would not fit in 128 bits.
    #[error("the generation would pass its limit, 2^128 - 1")]
    GenerationLimit,
    /// A rule, board, soup or setting makes no sense or is not supported.
    #[error("{0}")]
    Invalid(String),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) fn invalid<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Invalid(message.into()))
}

/// Refuses `bytes` if they exceed `budget`.
pub(crate) fn afford(bytes: u128, budget: u64) -> Result<()> {
    if bytes > u128::from(budget) { Err(Error::Memory { budget }) } else { Ok(()) }
}
