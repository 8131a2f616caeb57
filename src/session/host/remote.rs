//! The page's end of a session that runs in a worker.

use std::sync::Arc;
use std::time::Duration;

use super::mail::{ToPage, ToWorker, WorkerConfig, pack, unpack};
use super::runner::RunningTask;
use crate::engine::clock::Clock;
use crate::engine::{Config, Control};
use crate::session::protocol::{Event, Request};
use crate::session::task::Task;

/// Carries bytes to a [`Server`](super::server::Server) and back, in order.
pub(crate) trait Wire: Send + Sync {
    fn send(&self, bytes: &[u8]);
    /// An error is why the worker has died.
    fn receive(&self) -> Option<Result<Vec<u8>, String>>;
    /// Reaches a worker that is too busy with this task to read its mail.
    fn call_off(&self, task: u64);
}

struct Watched {
    task: Task,
    /// Stands in for the worker's own.
    control: Control,
    is_called_off: bool,
}

pub(super) struct Remote {
    wire: Arc<dyn Wire>,
    clock: Arc<dyn Clock>,
    tasks: Vec<Watched>,
}

impl Remote {
    pub fn new(wire: Arc<dyn Wire>, config: &Config, clock: Arc<dyn Clock>) -> Self {
        wire.send(&pack(&ToWorker::Open(WorkerConfig::of(config))));
        Self { wire, clock, tasks: Vec::new() }
    }

    pub fn post(&mut self, request: Request) {
        self.pass_on_stops();
        self.wire.send(&pack(&ToWorker::Request(Box::new(request))));
    }

    fn pass_on_stops(&mut self) {
        for watched in self.tasks.iter_mut().filter(|watched| watched.control.is_stopped() && !watched.is_called_off) {
            watched.is_called_off = true;
            self.wire.call_off(watched.task.id);
            self.wire.send(&pack(&ToWorker::Stop(watched.task.id)));
        }
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.pass_on_stops();
        let mut all = Vec::new();
        while let Some(mail) = self.wire.receive() {
            let ToPage { events, tasks } = match mail {
                Ok(bytes) => unpack(&bytes),
                Err(cause) => ToPage { events: vec![Event::Crashed(cause)], tasks: Vec::new() },
            };
            all.extend(events);
            self.tasks.retain(|watched| tasks.iter().any(|&(id, ..)| id == watched.task.id));
            for (id, kind, progress) in tasks {
                let known = self.tasks.iter().position(|watched| watched.task.id == id).unwrap_or_else(|| {
                    let task = Task { id, kind, since: self.clock.now() };
                    self.tasks.push(Watched { task, control: Control::new(), is_called_off: false });
                    self.tasks.len() - 1
                });
                self.tasks[known].control.report(progress, 1.0);
            }
        }
        all
    }

    pub fn running_tasks(&self) -> Vec<RunningTask> {
        let now: Duration = self.clock.now();
        self.tasks.iter().map(|watched| RunningTask::of(watched.task, &watched.control, now)).collect()
    }
}
