//! Gives a session its time: on the caller's own thread, or on one of its own.

mod runner;

use std::sync::Arc;
use std::time::Duration;

use self::runner::Runner;
pub(crate) use self::runner::{Activity, Wake};
use super::protocol::{Command, Event, Request, Setting, Ticket};
use super::state::Session;
use super::task::TaskKind;
use crate::engine::Universe;
use crate::engine::clock::Clock;

/// How long stepping goes on without a look at the requests, unless one generation is longer.
const THREAD_SLICE: Duration = Duration::from_millis(20);
/// A board too large for the cache is quicker by several generations at a time, and may take this long
/// over them. With a picture and some bad luck, a pause still waits no more than a quarter of a second.
const THREAD_PATIENCE: Duration = Duration::from_millis(150);
/// What a frame can spare.
const INLINE_SLICE: Duration = Duration::from_millis(8);

/// The caller's end of a session. Dropping it ends the work.
pub(crate) struct Host {
    runner: Arc<Runner>,
    is_inline: bool,
    last_ticket: Ticket,
}

impl Host {
    /// The session works only within [`Self::give_time`].
    pub fn inline(session: Session, clock: Arc<dyn Clock>) -> Self {
        Self {
            runner: Arc::new(Runner::new(session, clock, Arc::new(|| {}), Duration::ZERO)),
            is_inline: true,
            last_ticket: Ticket(0),
        }
    }

    /// No step, load or edit ever holds the caller up. `wake` is called whenever there is news.
    pub fn on_thread(session: Session, clock: Arc<dyn Clock>, wake: Wake) -> std::io::Result<Self> {
        let runner = Arc::new(Runner::new(session, clock, wake, THREAD_PATIENCE));
        let theirs = runner.clone();
        std::thread::Builder::new().name("session".into()).spawn(move || theirs.work_until_closed(THREAD_SLICE))?;
        Ok(Self { runner, is_inline: false, last_ticket: Ticket(0) })
    }

    pub fn set(&mut self, setting: Setting) {
        self.runner.post(Request::Set(setting));
    }

    pub fn send(&mut self, command: Command) -> Ticket {
        self.last_ticket.0 += 1;
        self.runner.post(Request::Do(self.last_ticket, command));
        self.last_ticket
    }

    pub fn last_ticket(&self) -> Ticket {
        self.last_ticket
    }

    /// Lets an inline session work for a slice.
    pub fn give_time(&mut self) {
        if self.is_inline {
            self.runner.work_for(INLINE_SLICE);
        }
    }

    /// Whether an inline session has work left for the next [`Self::give_time`].
    pub fn wants_time(&self) -> bool {
        self.is_inline && self.runner.may_have_work()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let events = self.runner.take_events();
        if events.iter().any(|event| matches!(event, Event::Picture(_))) {
            self.set(Setting::PictureTaken);
        }
        events
    }

    /// Looks at the cells, after every command that has its turn. On a thread, waits for the slice.
    pub fn read<T>(&self, look: impl FnOnce(&Universe) -> T) -> T {
        self.runner.read(look)
    }

    pub fn activities(&self) -> Vec<Activity> {
        self.runner.activities()
    }

    /// Stops a long journey or load, leaving the board as it is.
    pub fn interrupt(&mut self) {
        let can_go = |activity: &Activity| !matches!(activity.kind, TaskKind::Editing | TaskKind::Looking);
        self.activities().into_iter().filter(can_go).for_each(|activity| activity.control.stop());
    }

    /// The longest that a command or a pause has had to wait for stepping or a picture.
    pub fn longest_wait(&self) -> Duration {
        self.runner.longest_wait()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.runner.close();
    }
}
