//! Cancellation and progress for long operations.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::clock::{Clock, SystemClock};
use super::error::{Error, Result};

/// Lets another thread watch and stop a long operation. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
    deadline: Option<Duration>,
    /// When it stops by itself.
    expiry: Option<Duration>,
    patience: Duration,
    /// How long work that can be given up may take, and the flag that interrupts it.
    tentative: Option<(Duration, Arc<AtomicBool>)>,
    /// Where this part of the work starts and how much of the whole it is, if it is only a part.
    part: Option<(f64, f64)>,
}

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    progress: AtomicU64,
    /// None is the system's.
    clock: Option<Arc<dyn Clock>>,
}

impl Control {
    /// A control that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the operation to end as soon as it can.
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// The share of the operation that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.shared.progress.load(Relaxed))
    }

    /// A control whose deadlines go by `clock`.
    pub(crate) fn on_clock(clock: Arc<dyn Clock>) -> Self {
        Self { shared: Arc::new(Shared { clock: Some(clock), ..Shared::default() }), ..Self::default() }
    }

    pub(crate) fn now(&self) -> Duration {
        self.shared.clock.as_deref().unwrap_or(&SystemClock).now()
    }

    pub(crate) fn report(&self, done: f64, total: f64) {
        let (start, share) = self.part.unwrap_or((0.0, 1.0));
        if share > 0.0 {
            self.shared.progress.store((start + share * (done / total.max(1.0)).min(1.0)).to_bits(), Relaxed);
        }
        self.attend();
    }

    fn attend(&self) {
        if self.shared.clock.as_ref().is_some_and(|clock| clock.attend(self.progress())) {
            self.stop();
        }
    }

    /// A control for `size` out of `total` units of work, of which `done` came before.
    pub(crate) fn part(&self, done: f64, size: f64, total: f64) -> Self {
        let (start, share) = self.part.unwrap_or((0.0, 1.0));
        Self { part: Some((start + share * done / total, share * size / total)), ..self.clone() }
    }

    /// Can be stopped, but leaves the progress to the caller.
    pub(crate) fn quiet(&self) -> Self {
        Self { part: Some((0.0, 0.0)), ..self.clone() }
    }

    pub(crate) fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.shared.stopped.load(Relaxed) || self.expiry.is_some_and(|expiry| self.now() >= expiry)
    }

    /// A control that counts as stopped once `time` has passed.
    pub(crate) fn giving_up_after(&self, time: Duration) -> Self {
        Self { expiry: self.now().checked_add(time), ..self.without_deadline() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.attend();
        if self.is_stopped() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// The same control, but stepping also returns once `time` has passed.
    pub(crate) fn for_at_most(&self, time: Duration) -> Self {
        let time = self.time_left().map_or(time, |left| left.min(time));
        Self { deadline: self.now().checked_add(time), ..self.clone() }
    }

    /// Lets one piece of work take this long whatever the deadline, if shorter ones would be wasteful.
    pub(crate) fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    pub(crate) fn patience(&self) -> Duration {
        if self.is_interrupted() { Duration::ZERO } else { self.patience }
    }

    /// Lets one piece of work take this long whatever the deadline, if it is given up once `interruption` is set.
    pub(crate) fn with_tentative_time(self, time: Duration, interruption: Arc<AtomicBool>) -> Self {
        Self { tentative: Some((time, interruption)), ..self }
    }

    pub(crate) fn tentative_time(&self) -> Duration {
        self.tentative.as_ref().filter(|_| !self.is_interrupted()).map_or(Duration::ZERO, |(time, _)| *time)
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.is_stopped() || self.tentative.as_ref().is_some_and(|(_, interruption)| interruption.load(Relaxed))
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.now()))
    }

    pub(crate) fn should_yield(&self) -> bool {
        self.is_stopped() || self.time_left().is_some_and(|left| left.is_zero())
    }
}
