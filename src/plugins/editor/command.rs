//! What the editor is told, and what it tells.

use bevy::prelude::{Message, Reflect};

use crate::engine::{Pattern, Point, Rule};
use crate::session::protocol::{Evolution, PasteMode};

/// What a press and a drag do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum Tool {
    /// Toggles a cell, and goes on in the same state. A brush wider than one cell always draws.
    #[default]
    Draw,
    /// Kills cells.
    Erase,
    /// Draws a straight line.
    Line,
    /// Scatters cells while the button is held.
    Spray,
    /// Drags out a rectangle, or moves the cells of the one that is selected.
    Select,
    /// Nothing: for a game that says what is under the pointer.
    Inspect,
    /// Nothing: for a game that pans on a drag.
    Hand,
    /// Draws the outline of a rectangle.
    Rectangle,
    /// Fills the closed area of like cells around a cell, or empties it if it is in the state that is drawn.
    Fill,
}

/// Works the [`Editor`](super::Editor). Commands take effect in order, however fast they come.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum EditorCommand {
    /// The pointer is on this cell, or off the board. While it is pressed, this is a drag.
    Hover(Option<Point>),
    /// Begins to use the tool on a cell, or puts a copy of the stamp down there.
    Press(Point),
    /// Ends the drag.
    Release,
    /// Puts a cursor on a cell, which takes the pointer's place; or takes it away.
    SetCursor(Option<Point>),
    /// Moves the stamp by so many cells, or else the selected cells, and the cursor with them.
    Nudge(Point),
    /// Moves the cursor by so many cells, and selects up to there.
    Extend(Point),
    /// Steps the stamp's phase, or a part of the board.
    Evolve(Evolution),
    /// Also drops the stamp.
    SetTool(Tool),
    /// The brush's side, from 1 to 64 cells.
    SetBrush(u32),
    /// The state to draw, from 1 on.
    SetState(u8),
    /// For the stamps that are put down from now on.
    SetPasteMode(PasteMode),
    /// Selects every live cell.
    SelectAll,
    /// Backs out of the drag, or else drops the stamp, or else the selection, or else the cursor.
    Cancel,
    /// Copies the selection, and tells of it in [`EditorNews::Copied`].
    Copy,
    /// The same, and clears the selection.
    Cut,
    /// Picks up text in any pattern format as a stamp; without text, what was last copied.
    Paste(Option<String>),
    /// Picks up a pattern as a stamp.
    PickUp(Box<Pattern>),
    /// Leaves the stamp only the states that the board's rule has. Otherwise its markings bring their rule along.
    AdaptStamp,
    /// Kills the selected cells.
    ClearInside,
    /// Kills all others.
    ClearOutside,
    /// Replaces the selection with a soup of this density.
    Fill(f64),
    /// Turns the stamp if there is one, else the selection, by a quarter, or among hexagons by a sixth.
    /// The next three work on the same.
    RotateClockwise,
    /// The other way.
    RotateAnticlockwise,
    /// Left becomes right.
    FlipX,
    /// Top becomes bottom.
    FlipY,
}

/// What the editor has to tell the player.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EditorNews {
    /// A command needed a selection.
    NothingSelected,
    /// The board has no live cells.
    NothingToSelect,
    /// The cells are too small to draw on.
    TooFarToDraw,
    /// There is text for the system's clipboard.
    #[non_exhaustive]
    Copied {
        /// RLE, or a comment that stands for the cells.
        text: String,
        /// False if the cells were too many for text, so that only this editor can paste them.
        is_whole: bool,
    },
    /// A pattern has become the stamp.
    #[non_exhaustive]
    PickedUp {
        /// The rule that it is meant for, if it says.
        rule: Option<Rule>,
        /// What the player should know about how it was read.
        notice: Option<String>,
    },
}
