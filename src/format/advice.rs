//! What a failure means to the user of our own program. The engine itself knows no flags and no browser.

use super::error::FormatError;
use crate::engine::Error;

const MORE_MEMORY: &str = if cfg!(target_family = "wasm") { "the desktop game has more" } else { "see --max-memory" };

/// The engine's own error, if it is among the causes.
pub(crate) fn engine_error_in(error: &anyhow::Error) -> Option<&Error> {
    error.chain().find_map(|cause| match cause.downcast_ref() {
        Some(FormatError::Engine(error)) => Some(error),
        _ => cause.downcast_ref(),
    })
}

/// The error with its causes, and what can be done about it.
pub(crate) fn with_advice(error: &anyhow::Error) -> String {
    match engine_error_in(error) {
        Some(Error::Memory { .. }) => format!("{error:#} ({MORE_MEMORY})"),
        _ => format!("{error:#}"),
    }
}
