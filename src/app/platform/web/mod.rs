//! A canvas, workers and the browser's storage.

mod bridge;
pub(crate) mod clipboard;
pub(crate) mod dialogs;
pub(crate) mod folders;
pub(crate) mod jobs;
pub(crate) mod launch;
mod page;
pub(crate) mod storage;
pub(crate) mod system;
