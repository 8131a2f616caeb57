//! Where deadlines get their time from.

use std::fmt::{self, Debug};
use std::panic::{AssertUnwindSafe, RefUnwindSafe};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

pub(crate) trait Clock: Debug + Send + Sync + RefUnwindSafe {
    /// Since some fixed moment.
    fn now(&self) -> Duration;

    /// Called often during long work, with the share that is done. Returns true to stop the work.
    /// A host that has no other thread looks after its messages here.
    fn attend(&self, _progress: f64) -> bool {
        false
    }
}

#[derive(Debug)]
pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}

/// The system's clock, which attends to something else ten times a second during long work.
pub(crate) struct Heartbeat {
    due_ms: AtomicU64,
    beat: AssertUnwindSafe<Box<dyn Fn(f64) -> bool + Send + Sync>>,
}

impl Heartbeat {
    const EVERY_MS: u64 = 100;

    /// See [`Clock::attend`].
    pub fn new(beat: impl Fn(f64) -> bool + Send + Sync + 'static) -> Self {
        Self { due_ms: AtomicU64::new(0), beat: AssertUnwindSafe(Box::new(beat)) }
    }
}

impl Debug for Heartbeat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Heartbeat")
    }
}

impl Clock for Heartbeat {
    fn now(&self) -> Duration {
        SystemClock.now()
    }

    fn attend(&self, progress: f64) -> bool {
        let now = self.now().as_millis() as u64;
        let is_due = self.due_ms.fetch_update(Relaxed, Relaxed, |due| (now >= due).then_some(now + Self::EVERY_MS));
        is_due.is_ok() && (self.beat.0)(progress)
    }
}
