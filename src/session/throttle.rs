//! Work on the side, which gets a fixed share of the engine's time.

use std::time::Duration;

use crate::engine::Control;

/// Spaces out some work, so that it takes at most one part in `rest + 1` of the time.
#[derive(Default)]
pub(super) struct Throttle {
    pub finished: Duration,
    pub took: Duration,
}

impl Throttle {
    pub fn is_due(&self, now: Duration, rest: u32, at_least_ms: u64) -> bool {
        now >= self.finished + (self.took * rest).max(Duration::from_millis(at_least_ms))
    }

    pub fn has_never_run(&self) -> bool {
        self.finished.is_zero()
    }

    pub fn run<T>(&mut self, control: &Control, work: impl FnOnce() -> T) -> T {
        let (started, result) = (control.now(), work());
        self.finished = control.now();
        self.took = self.finished - started;
        result
    }
}
