//! A history that takes commands and gives events.
//!
//! The [`Session`](state::Session) owns no thread and no clock. A [`Host`] gives it slices of time,
//! and carries the [protocol] to and fro.

mod aiming;
mod alone;
mod answers;
mod charting;
mod edits;
mod evolve;
mod flooding;
mod goal;
pub(crate) mod host;
mod landmark_search;
mod outcomes;
pub(crate) mod protocol;
mod publish;
pub(crate) mod questions;
mod ripples;
mod stamp;
mod state;
mod tabs;
mod task;
mod throttle;

#[cfg(test)]
mod tests;

pub(crate) use self::host::{Host, RunningTask, Wake, Wire};
pub(crate) use self::stamp::Stamp;
pub(crate) use self::state::{Session, SessionOptions};
pub(crate) use self::task::{LONG_TASK, TaskKind};
