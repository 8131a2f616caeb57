//! Long work away from the board: opening, saving, counting, tracing, searching and recording.

pub(crate) mod browse;
pub(crate) mod clip;
pub(crate) mod count;
pub(crate) mod explosive;
pub(crate) mod files;
pub(crate) mod import;
pub(crate) mod job;
pub(crate) mod open;
pub(crate) mod save;
pub(crate) mod search;
pub(crate) mod trace;
#[cfg(target_family = "wasm")]
pub(crate) mod transport;
pub(crate) mod write;
