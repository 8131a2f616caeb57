//! A session with its mailbox. The mailbox is locked only to swap a few values, so the side that
//! posts never waits for the side that works.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use crate::engine::clock::Clock;
use crate::engine::{Control, Universe};
use crate::session::protocol::{Event, Request, Setting};
use crate::session::state::{Session, Work};
use crate::session::task::{Task, TaskKind};

/// A huge board may work for so long on a batch that it gives up at the next request. Pictures are as far apart.
const TENTATIVE_TIME: Duration = Duration::from_secs(1);
/// Requests come in bursts, so no such batch begins this soon after one.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// Says, from any thread, that there is news.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// A task that is under way.
#[derive(Clone)]
pub(crate) struct RunningTask {
    pub id: u64,
    pub kind: TaskKind,
    /// Tells its progress, and stops it.
    pub control: Control,
    pub is_long: bool,
}

impl RunningTask {
    pub(super) fn of(task: Task, control: &Control, now: Duration) -> Self {
        Self { id: task.id, kind: task.kind, control: control.clone(), is_long: task.is_long(now) }
    }
}

#[derive(Default)]
struct Mailbox {
    requests: Vec<Request>,
    events: Vec<Event>,
    /// At most a journey and a command.
    tasks: Vec<(Task, Control)>,
    /// The task that is being carried out in one go.
    command: Option<u64>,
    /// When the oldest command or change of pace that the session has not seen yet was posted.
    unseen_since: Option<Duration>,
    longest_wait: Duration,
    last_interruption: Duration,
    /// The last look found nothing to do, and nothing has been posted since.
    is_idle: bool,
    is_closed: bool,
}

impl Mailbox {
    fn hand_over(&mut self, session: &mut Session) {
        self.unseen_since = None;
        self.requests.drain(..).for_each(|request| session.submit(request));
    }

    /// Returns whether there were any events.
    fn deliver(&mut self, events: Vec<Event>) -> bool {
        let has_news = !events.is_empty();
        for event in events {
            // Replies can be thousands at a time, and never replace anything.
            if !matches!(event, Event::Reply(_)) {
                self.events.retain(|older| !event.replaces(older));
            }
            self.events.push(event);
        }
        has_news
    }
}

pub(super) struct Runner {
    /// Always locked before the session, by whoever needs both.
    mailbox: Mutex<Mailbox>,
    posted: Condvar,
    session: Mutex<Session>,
    clock: Arc<dyn Clock>,
    wake: Wake,
    /// See [`Control::with_patience`].
    patience: Duration,
    /// Set when somebody waits for the session. None if nobody can ask while it works.
    interruption: Option<Arc<AtomicBool>>,
    /// The thread that is within [`Self::read`].
    reader: Mutex<Option<ThreadId>>,
}

/// Notes the reader until it is dropped, which a panic does too.
struct Reading<'a>(&'a Mutex<Option<ThreadId>>);

impl Drop for Reading<'_> {
    fn drop(&mut self) {
        *lock(self.0) = None;
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Runner {
    pub fn new(session: Session, clock: Arc<dyn Clock>, wake: Wake, patience: Duration) -> Self {
        Self {
            mailbox: Mutex::default(),
            posted: Condvar::new(),
            session: Mutex::new(session),
            clock,
            wake,
            patience,
            interruption: None,
            reader: Mutex::default(),
        }
    }

    /// For one that works on a thread of its own.
    pub fn interruptible(self) -> Self {
        Self { interruption: Some(Arc::default()), ..self }
    }

    fn interrupt(&self, mailbox: &mut Mailbox) {
        if let Some(interruption) = &self.interruption {
            mailbox.last_interruption = self.clock.now();
            interruption.store(true, Relaxed);
        }
    }

    pub fn post(&self, request: Request) {
        let mut mailbox = lock(&self.mailbox);
        if !matches!(request, Request::Set(Setting::Owe { .. } | Setting::PictureTaken)) {
            self.interrupt(&mut mailbox);
        }
        if matches!(request, Request::Do(..) | Request::Set(Setting::Pace(_))) {
            mailbox.unseen_since.get_or_insert_with(|| self.clock.now());
        }
        if !mailbox.is_closed {
            mailbox.requests.push(request);
            mailbox.is_idle = false;
            self.posted.notify_one();
        }
    }

    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut lock(&self.mailbox).events)
    }

    pub fn running_tasks(&self) -> Vec<RunningTask> {
        let (mailbox, now) = (lock(&self.mailbox), self.clock.now());
        mailbox.tasks.iter().map(|(task, control)| RunningTask::of(*task, control, now)).collect()
    }

    pub fn command_under_way(&self) -> Option<u64> {
        lock(&self.mailbox).command
    }

    pub fn longest_wait(&self) -> Duration {
        lock(&self.mailbox).longest_wait
    }

    pub fn may_have_work(&self) -> bool {
        let mailbox = lock(&self.mailbox);
        !mailbox.is_idle && !mailbox.is_closed
    }

    pub fn close(&self) {
        let mut mailbox = lock(&self.mailbox);
        mailbox.is_closed = true;
        // Without the clock, since this also tidies up after a panic.
        self.interruption.iter().for_each(|interruption| interruption.store(true, Relaxed));
        mailbox.tasks.drain(..).for_each(|(_, control)| control.stop());
        self.posted.notify_one();
    }

    /// Holding the mailbox keeps a thread from beginning another slice meanwhile.
    pub fn read<T>(&self, look: impl FnOnce(&Universe) -> T) -> T {
        let this_thread = Some(thread::current().id());
        assert!(*lock(&self.reader) != this_thread, "within `read`, ask the universe that it gives, not the board");
        let mut mailbox = lock(&self.mailbox);
        self.interrupt(&mut mailbox);
        let mut session = lock(&self.session);
        *lock(&self.reader) = this_thread;
        let _reading = Reading(&self.reader);
        mailbox.hand_over(&mut session);
        while let Some(work @ Work::Command(_)) = session.next_work(self.clock.now()).filter(|_| !mailbox.is_closed) {
            session.work(work, &Control::on_clock(self.clock.clone()));
        }
        look(session.universe())
    }

    pub fn work_until_closed(&self, slice: Duration) {
        let waits = |mailbox: &mut Mailbox| mailbox.is_idle && !mailbox.is_closed;
        while self.posted.wait_while(lock(&self.mailbox), waits).is_ok_and(|mailbox| !mailbox.is_closed) {
            self.take_turn(slice);
        }
    }

    /// Commands and pictures take as long as they take, and a slice is at least one generation.
    pub fn work_for(&self, slice: Duration) {
        let (end, mut left) = (self.clock.now() + slice, slice);
        while let Some(work) = self.take_turn(left) {
            left = end.saturating_sub(self.clock.now());
            if left.is_zero() && !matches!(work, Work::Command(_) | Work::Publish) {
                break;
            }
        }
    }

    /// Does one piece of work, and returns it. A panic closes the mailbox and becomes an event.
    fn take_turn(&self, slice: Duration) -> Option<Work> {
        catch_unwind(AssertUnwindSafe(|| self.work_once(slice))).unwrap_or_else(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            self.close();
            lock(&self.mailbox).events.push(Event::Crashed(message.unwrap_or("unknown cause").into()));
            (self.wake)();
            None
        })
    }

    fn work_once(&self, slice: Duration) -> Option<Work> {
        let (mut mailbox, mut session) = (lock(&self.mailbox), lock(&self.session));
        mailbox.hand_over(&mut session);
        let work = session.next_work(self.clock.now()).filter(|_| !mailbox.is_closed);
        let task = match work {
            Some(Work::Command(task) | Work::Step(Some(task))) => Some(task),
            _ => None,
        };
        let known = mailbox.tasks.iter().find(|(known, _)| Some(*known) == task).map(|(_, control)| control.clone());
        let control = known.clone().unwrap_or_else(|| Control::on_clock(self.clock.clone()));
        let begun = task.filter(|_| known.is_none());
        mailbox.tasks.extend(begun.map(|task| (task, control.clone())));
        mailbox.is_idle = work.is_none();
        mailbox.command = if let Some(Work::Command(task)) = work { Some(task.id) } else { None };
        let mut control = control.for_at_most(slice).with_patience(self.patience);
        if let Some(interruption) = &self.interruption {
            interruption.store(false, Relaxed);
            let is_quiet = self.clock.now() >= mailbox.last_interruption + QUIET_TIME;
            let time = if is_quiet && matches!(work, Some(Work::Step(_))) { TENTATIVE_TIME } else { Duration::ZERO };
            control = control.with_tentative_time(time, interruption.clone());
        }
        drop(mailbox);

        if matches!(work, Some(Work::Command(_))) {
            // Whoever shows progress must know that there may be some.
            (self.wake)();
        }
        if let Some(work) = work {
            session.work(work, &control);
        }
        let (events, ongoing) = (session.take_events(), session.ongoing());
        drop(session);

        let mut mailbox = lock(&self.mailbox);
        mailbox.tasks.retain(|(task, _)| Some(*task) == ongoing);
        if let Some(task) = ongoing.filter(|_| mailbox.tasks.is_empty()) {
            mailbox.tasks.push((task, Control::on_clock(self.clock.clone())));
        }
        if let Some(posted) = mailbox.unseen_since.filter(|_| !matches!(work, None | Some(Work::Command(_)))) {
            mailbox.longest_wait = mailbox.longest_wait.max(self.clock.now().saturating_sub(posted));
        }
        // The end of a task is news too.
        if mailbox.deliver(events) || (task.is_some() && task != ongoing) {
            drop(mailbox);
            (self.wake)();
        }
        work
    }
}
