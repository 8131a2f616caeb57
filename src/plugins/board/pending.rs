//! Outcomes that come in a later frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::error::Result;

/// The outcome of something that was asked of the board. It is there after a later
/// [`LifeSystems::Receive`](crate::plugins::LifeSystems::Receive).
///
/// You may drop it: the work is done all the same, and a failure is also told as a
/// [`BoardError`](crate::plugins::BoardError).
pub struct Pending<T>(Arc<Mutex<Option<Result<T>>>>);

impl<T> Pending<T> {
    /// With the function that delivers the outcome.
    pub(super) fn new() -> (Self, impl FnOnce(Result<T>)) {
        let pending = Self(Arc::default());
        let other_end = Self(pending.0.clone());
        (pending, move |outcome| *other_end.outcome() = Some(outcome))
    }

    /// Whether [`Self::take`] would return something.
    pub fn is_ready(&self) -> bool {
        self.outcome().is_some()
    }

    /// Returns the outcome once, when it has come.
    pub fn take(&self) -> Option<Result<T>> {
        self.outcome().take()
    }

    fn outcome(&self) -> MutexGuard<'_, Option<Result<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
