//! Where deadlines get their time from.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub(crate) trait Clock: Debug + Send + Sync + RefUnwindSafe {
    /// Since some fixed moment.
    fn now(&self) -> Duration;
}

#[derive(Debug)]
pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
