//! What the editor holds.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::Resource;

use super::command::{EditorCommand, Tool};
use super::flash::Flash;
use crate::engine::{Cells, Point, Rect};
use crate::history::Revision;
use crate::session::Stamp;
use crate::session::protocol::{Answer, PasteMode, Ticket};
use crate::session::questions::NewStamp;

pub(crate) const LARGEST_BRUSH: u32 = 64;
/// In points.
const SMALLEST_TARGET: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Gesture {
    Paint { last: Point, alive: bool },
    Line { from: Point, to: Point },
    Spray { next: Duration },
    Select { from: Point },
    Move { from: Point, to: Point },
}

/// Cells that were drawn but are not in the picture yet, to be shown on top of it meanwhile.
pub(crate) struct PendingStroke {
    pub(super) ticket: Ticket,
    pub cells: Cells,
    pub state: u8,
}

/// What the board has been asked for, with the way to take it out of the reply.
#[derive(Clone, Copy)]
pub(super) enum Awaited {
    Selection,
    /// Of the cells that were selected like this.
    Move(Selected),
    NewStamp(fn(Answer) -> NewStamp),
    TurnedStamp(fn(Answer) -> Stamp),
    Lifted,
    Copy(Rect),
}

/// A selection, with the hexagon that it was last turned about.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Selected {
    pub rect: Option<Rect>,
    pub pivot: Option<(Rect, Point)>,
}

/// A change that took the selection along, so that undo and redo can too.
#[derive(Clone, Copy)]
pub(super) struct SelectionMove {
    pub revision: Revision,
    pub from: Selected,
    pub to: Selected,
}

/// The tool, the selection and the stamp.
#[derive(Resource, Default)]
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
    pub(super) flash: Flash,
    pub(super) gesture: Option<Gesture>,
    /// What the history knows the gesture by.
    pub(super) gesture_id: u64,
    pub(super) pending: Vec<PendingStroke>,
    pub(super) selection: Option<Rect>,
    pub(super) selection_moves: Vec<SelectionMove>,
    /// The hexagon that this selection was last turned about. Six turns about one come full circle.
    pub(super) pivot: Option<(Rect, Point)>,
    /// Whether the selection may be about to follow an undo.
    pub(super) awaits_undo: bool,
    pub(super) stamp: Option<Stamp>,
    pub(super) lifted: Option<Stamp>,
    /// What was last copied, with the text that stands for it on the system's clipboard.
    pub(super) copied: Option<(String, Stamp)>,
    pub(super) awaited: Vec<(Ticket, Awaited)>,
    /// Commands that need something awaited.
    pub(super) backlog: VecDeque<EditorCommand>,
}

impl Editor {
    /// The tool in hand.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The brush's side, in cells.
    pub fn brush(&self) -> u32 {
        self.brush.clamp(1, LARGEST_BRUSH)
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
    pub(crate) fn stamp_rect(&self) -> Option<Rect> {
        Some(self.stamp()?.rect_at(self.aim()?.offset(self.nudged.x, self.nudged.y)))
    }

    pub(crate) fn flash(&self) -> &Flash {
        &self.flash
    }

    /// Whether the tool would draw something too small to aim or to see.
    pub(crate) fn is_too_fine(&self, points_per_cell: f64) -> bool {
        let draws = matches!(self.tool, Tool::Draw | Tool::Erase | Tool::Line | Tool::Spray) && !self.has_stamp();
        draws && f64::from(self.brush()) * points_per_cell < SMALLEST_TARGET
    }

    /// The selection's cells, while it is being dragged.
    pub(crate) fn lifted(&self) -> Option<&Stamp> {
        self.lifted.as_ref()
    }

    pub(crate) fn gesture(&self) -> Option<Gesture> {
        self.gesture
    }

    pub(crate) fn pending(&self) -> &[PendingStroke] {
        &self.pending
    }

    /// Whether a copy is on its way, which will replace what is on the clipboard.
    pub(crate) fn is_copying(&self) -> bool {
        self.awaited.iter().any(|(_, awaited)| matches!(awaited, Awaited::Copy(_)))
            || self.backlog.iter().any(|command| matches!(command, EditorCommand::Copy | EditorCommand::Cut))
    }

    /// Whether a command that came now might have to wait for an answer from the board.
    pub(crate) fn is_waiting(&self) -> bool {
        let holds_up = |awaited: Awaited| !matches!(awaited, Awaited::Lifted | Awaited::Copy(_));
        self.awaits_undo || self.awaited.iter().any(|&(_, awaited)| holds_up(awaited))
    }
}
