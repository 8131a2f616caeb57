//! What the editor holds.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::{Reflect, ReflectResource, Resource};

use super::command::{EditorCommand, Tool};
use super::flash::Flash;
use crate::engine::{Cells, Point, Rect};
use crate::history::Revision;
use crate::plugins::board::Pending;
use crate::session::Stamp;
use crate::session::protocol::{PasteMode, Pivot, Ticket};
use crate::session::questions::{Copied, NewStamp};

/// In points.
const SMALLEST_TARGET: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Gesture {
    Paint {
        last: Point,
        alive: bool,
    },
    /// A line or a rectangle.
    Figure {
        from: Point,
        to: Point,
    },
    Spray {
        next: Duration,
    },
    Select {
        from: Point,
    },
    Move {
        from: Point,
        to: Point,
    },
}

/// Cells that were drawn but are not in the picture yet, to be shown on top of it meanwhile.
pub(crate) struct PendingStroke {
    pub(super) ticket: Ticket,
    pub cells: Cells,
    pub state: u8,
}

/// What the board has been asked for.
pub(super) enum Awaited {
    Selection(Pending<Option<Rect>>),
    /// Of the cells that were selected like this.
    Move(Pending<(Revision, Rect)>, Selected),
    NewStamp(Pending<NewStamp>),
    TurnedStamp(Pending<Stamp>),
    Lifted(Pending<Stamp>),
    Copy(Pending<Copied>, Rect),
}

impl Awaited {
    pub fn is_ready(&self) -> bool {
        match self {
            Self::Selection(extent) => extent.is_ready(),
            Self::Move(moved, _) => moved.is_ready(),
            Self::NewStamp(stamp) => stamp.is_ready(),
            Self::TurnedStamp(stamp) | Self::Lifted(stamp) => stamp.is_ready(),
            Self::Copy(copied, _) => copied.is_ready(),
        }
    }

    pub fn is_copy(&self) -> bool {
        matches!(self, Self::Copy(..))
    }
}

/// A selection, with the hexagon that it was last turned about.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Selected {
    pub rect: Option<Rect>,
    pub pivot: Option<(Rect, Pivot)>,
}

/// A change that took the selection along, so that undo and redo can too.
#[derive(Clone, Copy)]
pub(super) struct SelectionMove {
    pub revision: Revision,
    pub from: Selected,
    pub to: Selected,
}

/// The tool, the selection and the stamp.
#[derive(Resource, Default, Reflect)]
#[reflect(Resource)]
pub struct Editor {
    pub(super) tool: Tool,
    pub(super) brush: u32,
    pub(super) state: u8,
    pub(super) paste_mode: PasteMode,
    pub(super) pointer: Option<Point>,
    pub(super) cursor: Option<Point>,
    /// The corner that stays while the cursor drags out a selection.
    pub(super) anchor: Option<Point>,
    /// How far the stamp has been nudged from the pointer.
    pub(super) nudged: Point,
    #[reflect(ignore)]
    pub(super) flash: Flash,
    #[reflect(ignore)]
    pub(super) gesture: Option<Gesture>,
    /// What the history knows the gesture by.
    pub(super) gesture_id: u64,
    #[reflect(ignore)]
    pub(super) pending: Vec<PendingStroke>,
    pub(super) selection: Option<Rect>,
    #[reflect(ignore)]
    pub(super) selection_moves: Vec<SelectionMove>,
    /// The hexagon that this selection was last turned about. Six turns about one come full circle.
    #[reflect(ignore)]
    pub(super) pivot: Option<(Rect, Pivot)>,
    /// Whether the selection may be about to follow an undo.
    pub(super) awaits_undo: bool,
    #[reflect(ignore)]
    pub(super) stamp: Option<Stamp>,
    #[reflect(ignore)]
    pub(super) lifted: Option<Stamp>,
    /// What was last copied, with the text that stands for it on the system's clipboard.
    #[reflect(ignore)]
    pub(super) copied: Option<(String, Stamp)>,
    #[reflect(ignore)]
    pub(super) awaited: VecDeque<Awaited>,
    /// Commands that need something awaited.
    #[reflect(ignore)]
    pub(super) backlog: VecDeque<EditorCommand>,
}

impl Editor {
    /// The side of the largest brush, in cells.
    pub const LARGEST_BRUSH: u32 = 64;

    /// The tool in hand.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The brush's side, in cells.
    pub fn brush(&self) -> u32 {
        self.brush.clamp(1, Self::LARGEST_BRUSH)
    }

    /// The state that is drawn. Where the rule lacks it, that is its highest.
    pub fn state(&self) -> u8 {
        self.state.max(1)
    }

    /// How a stamp is put down.
    pub fn paste_mode(&self) -> PasteMode {
        self.paste_mode
    }

    /// The cell under the pointer.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    /// The cell that the keys are on.
    pub fn cursor(&self) -> Option<Point> {
        self.cursor
    }

    /// The cursor, or else the cell under the pointer.
    pub fn aim(&self) -> Option<Point> {
        self.cursor.or(self.pointer)
    }

    /// The selected rectangle.
    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    /// Whether there is a stamp, which follows the pointer. Each press puts down a copy.
    pub fn has_stamp(&self) -> bool {
        self.stamp.is_some()
    }

    pub(crate) fn stamp(&self) -> Option<&Stamp> {
        self.stamp.as_ref()
    }

    /// Where it would land.
    pub(in crate::plugins) fn stamp_rect(&self) -> Option<Rect> {
        Some(self.stamp()?.rect_at(self.stamp_cell()?))
    }

    /// Where the stamp's middle would land.
    pub(crate) fn stamp_cell(&self) -> Option<Point> {
        Some(self.aim()?.offset(self.nudged.x, self.nudged.y))
    }

    pub(crate) fn flash(&self) -> &Flash {
        &self.flash
    }

    /// Whether the tool is pressed.
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether the tool would draw something too small to aim or to see, at this zoom.
    pub fn is_too_fine(&self, points_per_cell: f64) -> bool {
        let draws = match self.tool {
            Tool::Draw | Tool::Erase | Tool::Line | Tool::Rectangle | Tool::Fill | Tool::Spray => !self.has_stamp(),
            Tool::Select | Tool::Inspect | Tool::Hand => false,
        };
        draws && f64::from(self.brush()) * points_per_cell < SMALLEST_TARGET
    }

    /// The selection's cells, while it is being dragged.
    pub(in crate::plugins) fn lifted(&self) -> Option<&Stamp> {
        self.lifted.as_ref()
    }

    pub(in crate::plugins) fn gesture(&self) -> Option<Gesture> {
        self.gesture
    }

    pub(in crate::plugins) fn pending(&self) -> &[PendingStroke] {
        &self.pending
    }

    /// Whether a copy is on its way, which will replace what is on the clipboard.
    pub fn is_copying(&self) -> bool {
        self.awaited.iter().any(Awaited::is_copy)
            || self.backlog.iter().any(|command| matches!(command, EditorCommand::Copy | EditorCommand::Cut))
    }

    /// Whether a command that came now might have to wait for an answer from the board.
    pub fn is_waiting(&self) -> bool {
        self.awaits_undo
            || self.awaited.iter().any(|awaited| !matches!(awaited, Awaited::Lifted(_) | Awaited::Copy(..)))
    }
}
