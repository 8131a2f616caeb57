//! Gives a session its time: on the caller's own thread, on one of its own, or in a worker.

pub(crate) mod mail;
mod remote;
mod runner;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a worker and the tests use it"))]
pub(crate) mod server;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use self::remote::Remote;
pub(crate) use self::remote::Wire;
use self::runner::Runner;
pub(crate) use self::runner::{RunningTask, Wake};
use super::protocol::{Command, Event, Request, Setting, Ticket};
use super::state::Session;
use super::task::TaskKind;
use crate::engine::clock::Clock;
use crate::engine::config::IS_WEB_PAGE;
use crate::engine::{Config, Universe};

/// How long stepping goes on without a look at the requests, unless one generation is longer.
const THREAD_SLICE: Duration = Duration::from_millis(20);
/// A board too large for the cache is quicker by several generations at a time, and may take this long
/// over them. With a picture and some bad luck, a pause still waits no more than a quarter of a second.
const THREAD_PATIENCE: Duration = Duration::from_millis(190);
/// What a frame can spare.
const INLINE_SLICE: Duration = Duration::from_millis(8);

enum Location {
    Inline(Arc<Runner>),
    Thread(Arc<Runner>),
    Worker(Remote),
}

/// The caller's end of a session. Dropping it ends the work.
pub(crate) struct Host {
    location: Location,
    last_ticket: Ticket,
}

impl Host {
    fn new(location: Location) -> Self {
        Self { location, last_ticket: Ticket(0) }
    }

    /// The session works only within [`Self::give_time`].
    pub fn inline(session: Session, clock: Arc<dyn Clock>) -> Self {
        Self::new(Location::Inline(Arc::new(Runner::new(session, clock, Arc::new(|| {}), Duration::ZERO))))
    }

    /// No step, load or edit ever holds the caller up. `wake` is called whenever there is news.
    pub fn on_thread(session: Session, clock: Arc<dyn Clock>, wake: Wake) -> std::io::Result<Self> {
        let runner = Arc::new(Runner::new(session, clock, wake, THREAD_PATIENCE).interruptible());
        let theirs = runner.clone();
        std::thread::Builder::new().name("session".into()).spawn(move || theirs.work_until_closed(THREAD_SLICE))?;
        Ok(Self::new(Location::Thread(runner)))
    }

    /// The same where memory cannot be shared. The session sends drafts, and cannot be [read](Self::read).
    pub fn in_worker(wire: Arc<dyn Wire>, config: &Config, clock: Arc<dyn Clock>) -> Self {
        Self::new(Location::Worker(Remote::new(wire, config, clock)))
    }

    fn runner(&self) -> Option<&Runner> {
        match &self.location {
            Location::Inline(runner) | Location::Thread(runner) => Some(&**runner).filter(|_| !IS_WEB_PAGE),
            Location::Worker(_) => None,
        }
    }

    fn post(&mut self, request: Request) {
        match &mut self.location {
            Location::Inline(runner) | Location::Thread(runner) => runner.post(request),
            Location::Worker(remote) => remote.post(request),
        }
    }

    pub fn set(&mut self, setting: Setting) {
        self.post(Request::Set(setting));
    }

    pub fn send(&mut self, command: Command) -> Ticket {
        self.last_ticket.0 += 1;
        self.post(Request::Do(self.last_ticket, command));
        self.last_ticket
    }

    pub fn last_ticket(&self) -> Ticket {
        self.last_ticket
    }

    /// Lets an inline session work for a slice.
    pub fn give_time(&mut self) {
        if !IS_WEB_PAGE && let Location::Inline(runner) = &self.location {
            runner.work_for(INLINE_SLICE);
        }
    }

    /// Whether an inline session has work left for the next [`Self::give_time`].
    pub fn wants_time(&self) -> bool {
        matches!(&self.location, Location::Inline(runner) if runner.may_have_work())
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let events = match &mut self.location {
            Location::Inline(runner) | Location::Thread(runner) => runner.take_events(),
            Location::Worker(remote) => remote.take_events(),
        };
        if events.iter().any(|event| matches!(event, Event::Picture(_))) {
            self.set(Setting::PictureTaken);
        }
        events
    }

    /// Looks at the cells, after every command that has its turn. On a thread, waits for the slice.
    pub fn read<T>(&self, look: impl FnOnce(&Universe) -> T) -> T {
        self.runner().expect("only our own game has a worker, and it never reads the cells").read(look)
    }

    pub fn running_tasks(&self) -> Vec<RunningTask> {
        match &self.location {
            Location::Inline(runner) | Location::Thread(runner) => runner.running_tasks(),
            Location::Worker(remote) => remote.running_tasks(),
        }
    }

    /// Stops a long journey or load, leaving the board as it is.
    pub fn interrupt(&mut self) {
        let can_go = |activity: &RunningTask| !matches!(activity.kind, TaskKind::Editing | TaskKind::Looking);
        self.running_tasks().into_iter().filter(can_go).for_each(|task| task.control.stop());
    }

    /// The longest that a command or a pause has had to wait for stepping or a picture, on a thread.
    pub fn longest_wait(&self) -> Duration {
        self.runner().map(Runner::longest_wait).unwrap_or_default()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Some(runner) = self.runner() {
            runner.close();
        }
    }
}
