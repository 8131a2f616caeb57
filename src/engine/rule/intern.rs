//! Keeps each large rule for as long as the program runs, so that a [`Rule`](super::Rule) can be copied.

use std::sync::{Mutex, PoisonError};

use crate::engine::error::{Result, invalid};

const MOST_BYTES: usize = 256 << 20;

pub(super) trait Interned: Sync + 'static {
    /// What it was made from.
    fn text(&self) -> &str;
    fn bytes(&self) -> usize;
}

pub(super) struct Registry<T: 'static>(Mutex<Vec<&'static T>>);

impl<T: Interned> Registry<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// The latest one that matches.
    pub fn find(&self, matches: impl Fn(&T) -> bool) -> Option<&'static T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().rev().copied().find(|known| matches(known))
    }

    pub fn keep(&self, rule: T) -> Result<&'static T> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = kept.iter().find(|known| known.text() == rule.text()) {
            return Ok(known);
        } else if kept.iter().map(|known| known.bytes()).sum::<usize>() + rule.bytes() > MOST_BYTES {
            return invalid("the rules that have been loaded take 256 MiB: start Lifescope again to load more");
        }
        Ok(kept.push_mut(Box::leak(Box::new(rule))))
    }
}
