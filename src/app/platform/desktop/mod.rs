//! A window, threads and a disk.

pub(crate) mod clipboard;
pub(crate) mod dialogs;
pub(crate) mod folders;
pub(crate) mod jobs;
pub(crate) mod launch;
mod screen;
pub(crate) mod storage;
pub(crate) mod system;
