//! Long work on a snapshot: opening, saving, counting and tracing.

pub(crate) mod count;
pub(crate) mod files;
pub(crate) mod job;
pub(crate) mod open;
pub(crate) mod save;
pub(crate) mod trace;
#[cfg(target_family = "wasm")]
pub(crate) mod transport;
