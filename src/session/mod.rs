//! A history on a thread of its own, so that no step, load or edit ever holds up a frame.
//!
//! The window posts tasks, generations owed and the view that it wants; the thread posts back
//! pictures and a status. Both sides only ever wait for the other to swap a few values.

mod job;
mod publish;
mod worker;

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub(crate) use self::job::{Activity, Job};
pub(crate) use self::publish::{Overview, Status};
pub(crate) use self::worker::Session;
use crate::engine::error::Result;
use crate::engine::{Config, Control, Error, Pattern, Raster, Rect};
use crate::history::History;
use crate::picture::colouring::ColourMode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pace {
    #[default]
    Paused,
    /// As many generations as are owed.
    Forwards,
    Backwards,
    Unlimited,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ViewRequest {
    pub rect: Rect,
    pub shift: u32,
    pub mode: ColourMode,
}

/// When a task may run, if the board is on its way to another generation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    OnArrival,
    /// At once, since it sets a new goal itself.
    Redirect,
    /// Like `Redirect`, and it is dropped if another such task follows before it has run.
    Scrub,
}

struct Task {
    job: Job,
    turn: Turn,
    work: Box<dyn FnOnce(&mut Session, &Control) + Send>,
}

/// What the thread has to tell.
#[derive(Default)]
pub(crate) struct News {
    pub status: Option<Status>,
    /// Comes with the status that it shows.
    pub picture: Option<Raster>,
    pub overview: Option<Overview>,
    /// Stepping has paused because of this.
    pub error: Option<Error>,
}

#[derive(Default)]
struct Mailbox {
    tasks: VecDeque<Task>,
    tasks_posted: u64,
    pace: Pace,
    owed: u128,
    /// Raised whenever what was owed so far is void.
    pace_changes: u64,
    view: Option<ViewRequest>,
    watches_for_settling: bool,
    activity: Option<Activity>,
    /// When the oldest task or change of pace that the thread has not seen yet was posted.
    unseen_since: Option<Instant>,
    longest_step_wait: Duration,
    is_closed: bool,
    news: News,
}

#[derive(Default)]
struct Shared {
    mailbox: Mutex<Mailbox>,
    posted: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The window's end. Dropping it ends the thread.
pub(crate) struct SessionHandle {
    shared: Arc<Shared>,
}

impl SessionHandle {
    /// Starts on an empty plane. `wake` is called whenever there is news.
    pub fn spawn(config: &Config, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let (shared, history) = (Arc::<Shared>::default(), History::new(Pattern::default(), config, &Control::new())?);
        let theirs = shared.clone();
        let spawned =
            std::thread::Builder::new().name("session".into()).spawn(move || worker::run(history, &theirs, wake));
        spawned.map(|_| Self { shared }).map_err(|error| Error::Invalid(format!("cannot start a thread: {error}")))
    }

    fn post<T>(&self, change: impl FnOnce(&mut Mailbox) -> T) -> T {
        let result = change(&mut self.shared.lock());
        self.shared.posted.notify_one();
        result
    }

    /// Tasks run in order, between generations. Returns the task's number: see [`Status::tasks_done`].
    pub fn submit(&self, job: Job, turn: Turn, work: impl FnOnce(&mut Session, &Control) + Send + 'static) -> u64 {
        self.post(|mailbox| {
            mailbox.unseen_since.get_or_insert_with(Instant::now);
            let replaces_last =
                turn == Turn::Scrub && mailbox.tasks.pop_back_if(|last| last.turn == Turn::Scrub).is_some();
            mailbox.tasks.push_back(Task { job, turn, work: Box::new(work) });
            mailbox.tasks_posted += u64::from(!replaces_last);
            mailbox.tasks_posted
        })
    }

    pub fn tasks_posted(&self) -> u64 {
        self.shared.lock().tasks_posted
    }

    /// Also forgets the generations owed.
    pub fn set_pace(&self, pace: Pace) {
        self.post(|mailbox| {
            mailbox.unseen_since.get_or_insert_with(Instant::now);
            (mailbox.pace, mailbox.owed, mailbox.pace_changes) = (pace, 0, mailbox.pace_changes + 1);
        });
    }

    /// What would exceed `most` is dropped, so that a slow board builds no backlog.
    pub fn owe(&self, generations: u128, most: u128) {
        self.post(|mailbox| mailbox.owed = (mailbox.owed + generations).min(most));
    }

    pub fn show(&self, view: ViewRequest) {
        self.post(|mailbox| mailbox.view = Some(view));
    }

    pub fn watch_for_settling(&self, watch: bool) {
        self.shared.lock().watches_for_settling = watch;
    }

    pub fn activity(&self) -> Option<Activity> {
        self.shared.lock().activity.clone()
    }

    /// The longest that a task or a pause has had to wait for a slice of stepping and its picture.
    pub fn longest_step_wait(&self) -> Duration {
        self.shared.lock().longest_step_wait
    }

    pub fn take_news(&self) -> News {
        std::mem::take(&mut self.shared.lock().news)
    }
}

impl Drop for SessionHandle {
    fn drop(&mut self) {
        self.post(|mailbox| {
            mailbox.is_closed = true;
            mailbox.activity.iter().for_each(|activity| activity.control.stop());
        });
    }
}
