//! Long work on a snapshot, as plain data, so that a thread or a worker can do it.

pub(crate) mod count;
pub(crate) mod files;
mod job;
pub(crate) mod save;
pub(crate) mod trace;

#[cfg(target_family = "wasm")]
pub(crate) use self::job::Report;
pub(crate) use self::job::{Job, JobResult};
