//! What passes between a page and the worker that has its session. Both are built together, so none of
//! this is a stored format.

use serde::{Deserialize, Serialize};

use crate::engine::{Config, Engine};
use crate::session::protocol::{Event, Request};
use crate::session::task::TaskKind;

pub(crate) fn pack(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be serialised")
}

pub(crate) fn unpack<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    postcard::from_bytes(bytes).expect("the page and its workers are from one build")
}

/// What a worker needs of a [`Config`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct WorkerConfig(Engine, u64);

impl WorkerConfig {
    pub fn of(config: &Config) -> Self {
        Self(config.engine, config.max_memory)
    }

    pub fn config(self) -> Config {
        Config::default().with_threads(1).with_engine(self.0).with_max_memory(self.1)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum ToWorker {
    Open(WorkerConfig),
    Request(Box<Request>),
    /// A task.
    Stop(u64),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ToPage {
    pub events: Vec<Event>,
    /// All that are under way, with their ids and their progress.
    pub tasks: Vec<(u64, TaskKind, f64)>,
}
