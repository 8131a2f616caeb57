//! The kinds of work that may take a while, and the watch that is kept on one.

use std::time::{Duration, Instant};

use crate::engine::Control;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    /// Shows no progress: ordinary running, or waiting for the user.
    Unannounced,
    /// Going to a generation that the user asked for.
    Travelling,
    Leaping,
    /// Never interrupted by another job, or the edit would be lost.
    Editing,
    /// Holds up quitting.
    Saving,
    Opening,
    Loading,
    Recovering,
    Pasting,
    MakingSoup,
    ChangingWorld,
    ChangingEngine,
    Counting,
    Inspecting,
    Fitting,
    Selecting,
    Turning,
}

impl Job {
    pub fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Unannounced => return None,
            Self::Travelling => "Travelling",
            Self::Leaping => "Leaping",
            Self::Editing => "Editing",
            Self::Saving => "Saving",
            Self::Opening => "Opening",
            Self::Loading => "Loading",
            Self::Recovering => "Recovering",
            Self::Pasting => "Pasting",
            Self::MakingSoup => "Making a soup",
            Self::ChangingWorld => "Changing the world",
            Self::ChangingEngine => "Changing the engine",
            Self::Counting => "Counting",
            Self::Inspecting => "Inspecting",
            Self::Fitting => "Fitting",
            Self::Selecting => "Selecting",
            Self::Turning => "Turning",
        })
    }
}

/// A job that is under way.
#[derive(Clone)]
pub(crate) struct Activity {
    pub job: Job,
    pub control: Control,
    since: Instant,
}

impl Activity {
    pub fn new(job: Job) -> Self {
        Self { job, control: Control::new(), since: Instant::now() }
    }

    /// Whether this has gone on for long enough to show its progress.
    pub fn is_long(&self) -> bool {
        self.job != Job::Unannounced && self.since.elapsed() > Duration::from_millis(300)
    }

    pub fn is_long_journey(&self) -> bool {
        self.job == Job::Travelling && self.is_long()
    }
}
