//! Work that may take a while, and when each command gets its turn.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::protocol::{Command, Destination};
use super::questions::AnyQuestion;

/// Work that goes on for longer than this shows its progress.
pub(crate) const LONG_TASK: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TaskKind {
    /// Going to a generation that the user asked for.
    Travelling,
    Leaping,
    /// Never interrupted for another command's sake, or the edit would be lost.
    Editing,
    Loading,
    MakingSoup,
    ChangingEngine,
    Pasting,
    /// Any other query.
    Looking,
}

/// A command or a journey that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub kind: TaskKind,
    /// No two tasks have the same.
    pub id: u64,
    /// On the host's clock.
    pub since: Duration,
}

impl Task {
    pub fn is_long(&self, now: Duration) -> bool {
        now.saturating_sub(self.since) > LONG_TASK
    }
}

/// When a command may run, if the board is on its way to another generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    AtOnce,
    /// On arrival, unless the journey turns out to be long: then it gets what is on the screen.
    Soon,
    OnArrival,
}

impl Command {
    pub(super) fn kind(&self) -> TaskKind {
        match self {
            Self::Start(recipe, _) | Self::StartTab(_, recipe, _) if recipe.start.soup().is_some() => {
                TaskKind::MakingSoup
            }
            Self::Start(..) | Self::StartTab(..) | Self::ShowTab { .. } | Self::CloseTab(_) => TaskKind::Loading,
            Self::Edit { .. }
            | Self::SetState { .. }
            | Self::Flood(..)
            | Self::Place(..)
            | Self::PlacePattern(..)
            | Self::Move { .. }
            | Self::TurnHexagons { .. }
            | Self::Evolve(..)
            | Self::Cut(_)
            | Self::Describe(_)
            | Self::SetWorld(..) => TaskKind::Editing,
            Self::SetEngine(_) => TaskKind::ChangingEngine,
            Self::Undo | Self::Redo | Self::GoTo(_) => TaskKind::Travelling,
            Self::Ask(AnyQuestion::ReadStamp(_)) => TaskKind::Pasting,
            Self::Ask(_) => TaskKind::Looking,
        }
    }

    pub fn is_edit(&self) -> bool {
        self.kind() == TaskKind::Editing
    }

    pub(super) fn turn(&self) -> Turn {
        use AnyQuestion::*;
        match self {
            Self::Ask(Extent(_) | Inspect(_) | IsThere(_) | NextFire(_) | Lift(_) | CopyCells(_) | TakeAim(_)) => {
                Turn::Soon
            }
            Self::Ask(Snapshot(_) | Photograph(_) | Capture(_)) => Turn::OnArrival,
            _ if self.is_edit() => Turn::OnArrival,
            _ => Turn::AtOnce,
        }
    }

    /// Whether it sends the board somewhere else, wherever it was going.
    pub(super) fn changes_course(&self) -> bool {
        use Destination::{Generation, Scrub};
        matches!(
            self,
            Self::Start(..)
                | Self::StartTab(..)
                | Self::ShowTab { .. }
                | Self::Undo
                | Self::Redo
                | Self::GoTo(Generation(_) | Scrub(_))
        )
    }

    pub(super) fn is_scrub(&self) -> bool {
        matches!(self, Self::GoTo(Destination::Scrub(_)))
    }
}
