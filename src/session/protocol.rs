//! Everything that goes into a session or comes out of it. All of it is plain, serialisable data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::questions::{AnyAnswer, AnyQuestion, Question};
pub use super::stamp::PasteMode;
use super::stamp::Stamp;
use crate::analysis::landmarks::tally::Kinds;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::ripples::outcome::Outcome;
use crate::analysis::settling::Fate;

use crate::engine::pattern::Description;
use crate::engine::{Board, Engine, Error, Orientation, Point, Raster, Rect, Rule, SharedPattern, Soup};
use crate::history::{Draft, Edit, Recipe, Revision, TabId, Timeline};
use crate::picture::colouring::{Picture, ViewRequest};
use crate::picture::theme::Rgba;

/// Numbers a command, so that its reply can be recognised. Commands are answered in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Ticket(pub u64);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Set(Setting),
    Do(Ticket, Command),
}

/// Takes effect at once, ahead of any commands that are waiting, and gets no reply.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Setting {
    /// Also forgets the generations owed.
    Pace(Pace),
    /// What would exceed `most` is dropped, so that a slow board builds no backlog.
    Owe {
        generations: u128,
        most: u128,
    },
    View(ViewRequest),
    /// While the board runs, no picture is made until the last one has been taken.
    PictureTaken,
    /// Looks ahead on large boards too, so as to tell early that they have settled.
    WatchForSettling(bool),
    FindLandmarks(bool),
    /// Tells what each soup makes from now on, with landmarks or without.
    CollectFinds,
    ShowRipples(bool),
    /// Adds the prospects of its cells to each close picture.
    Explain(bool),
    /// Tells the outcome of each edit from now on.
    FollowEdits(bool),
    /// Keeps the board still whatever the pace, while it is being edited. Journeys go on.
    Hold(bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pace {
    #[default]
    Paused,
    /// As many generations as are owed.
    Forwards,
    Backwards,
    /// Without rest, unless the board only repeats itself: then one stride whenever anything is owed.
    Unlimited,
    /// Without rest, until an [`Event::Fate`].
    UntilSettled,
}

/// Carried out in order, between generations. Each gets exactly one [`Reply`].
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Command {
    /// Replaces the board, and sets out for so many generations after its last edit. Answered with
    /// [`Answer::Started`], as are the next two.
    Start(Recipe, u128),
    /// The same in a new tab, which comes to the front, paused.
    StartTab(TabId, Recipe, u128),
    /// Brings a tab to the front, paused.
    ShowTab {
        tab: TabId,
        closes_front: bool,
    },
    /// One that is not in front.
    CloseTab(TabId),
    Describe(Description),
    /// Edits of one gesture are undone together.
    Edit {
        edit: Edit,
        gesture: Option<u64>,
    },
    /// The same for one cell, in a state that the rule may lack.
    SetState {
        cell: Point,
        state: u8,
        gesture: u64,
    },
    /// Gives a state to the area of like cells around a cell.
    Flood(Point, u8),
    /// Puts a stamp down with its middle on a cell.
    Place(Stamp, Point, PasteMode),
    /// Puts a pattern down with its top left corner on a cell.
    PlacePattern(SharedPattern, Point, PasteMode),
    /// Replaces the cells in `from` with a turned copy whose corner is `to`. Answered with [`Answer::Moved`],
    /// as are the next two.
    Move {
        from: Rect,
        orientation: Orientation,
        to: Point,
    },
    TurnHexagons {
        rect: Rect,
        orientation: Orientation,
        pivot: Pivot,
    },
    Evolve(Rect, Evolution),
    /// Clears the rectangle, and is answered as `CopyCells` is.
    Cut(Rect),
    /// Without a board, the present one stays.
    SetWorld(Rule, Option<Board>),
    SetEngine(Engine),
    Undo,
    Redo,
    GoTo(Destination),
    Ask(AnyQuestion),
}

/// The hexagon that a selection is turned about, and which of its cells are turned.
///
/// A turned rectangle of hexagons is no rectangle. The selection around it also holds bystanders, which must stay, or
/// it would grow with every turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pivot {
    pub about: Point,
    /// The least and the most `x - y` of the cells that are turned, counted from `about`.
    pub diagonals: [i64; 2],
}

impl Pivot {
    pub fn in_middle_of(rect: Rect) -> Self {
        Self { about: rect.centre(), diagonals: [i64::MIN, i64::MAX] }
    }

    pub fn after_turning(self, rect: Rect, orientation: Orientation) -> Self {
        // Each turn makes the new diagonals of the old columns or rows, so two opposite corners tell.
        let [first, last] = [rect.corner(), Point::new(rect.right - 1, rect.bottom - 1)].map(|corner| {
            let turned = orientation.apply_among_hexagons(corner.offset(-self.about.x, -self.about.y));
            turned.x - turned.y
        });
        Self { diagonals: [first.min(last), first.max(last)], ..self }
    }
}

/// Steps a part of the board, and leaves the generation as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Evolution {
    /// The stamp or the selected cells run on alone, and may leave their rectangle.
    NextPhase,
    /// The opposite, for cells that repeat, or for a stamp that has been stepped on.
    PreviousPhase,
    /// The selected cells run on alone, and what leaves the selection is lost.
    Inside,
    /// All other cells run on, as if the selection were empty.
    Outside,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Destination {
    Generation(u128),
    /// The same, but skipped if another scrub follows before it has begun.
    Scrub(u128),
    /// From where the board is, or is on its way to.
    Ahead(u128),
    Back(u128),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "only a few are on their way at a time")]
pub(crate) enum Answer {
    Done,
    Started {
        revision: Revision,
        /// What a camera should show first.
        frame: Option<Rect>,
        is_soup: bool,
        notice: Option<String>,
    },
    /// With the rectangle that the cells are in now, which may hang over the board's edge.
    Moved(Revision, Rect),
    /// With the revision that has been taken back.
    Undone(Revision),
    /// With the revision that is there again.
    Redone(Revision),
    ToQuestion(AnyAnswer),
}

impl Answer {
    pub fn into_started_revision(self) -> Revision {
        let Self::Started { revision, .. } = self else { unreachable!("a start is answered with its revision") };
        revision
    }

    pub fn into_move(self) -> (Revision, Rect) {
        let Self::Moved(revision, to) = self else { unreachable!("a move is answered with where it led") };
        (revision, to)
    }

    /// Of the reply to a question of this kind.
    pub fn into_answer_to<Q: Question>(self) -> Q::Answer {
        let answer = if let Self::ToQuestion(any) = self { Q::answer_in(any) } else { None };
        answer.expect("a question gets its own kind of answer")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub ticket: Ticket,
    pub result: Result<Answer, Error>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Event {
    Reply(Reply),
    /// Comes after the reply to the command that made it.
    Draft(Draft),
    Status(Box<BoardStatus>),
    /// Comes with the status that it shows.
    Picture(Picture),
    Overview(Overview),
    Landmarks(Landmarks),
    Finds(SoupFinds),
    /// A change has done more, or kept less, than the player may expect.
    Notice(String),
    /// What the edit has done that made this revision. None takes that back: it burns again.
    Outcome(Revision, Option<Outcome>),
    /// Running until settled has paused.
    Fate(Fate),
    /// Stepping has paused because of this.
    Stalled(Error),
    /// The session has panicked with this message, and will do nothing more.
    Crashed(String),
}

impl Event {
    /// Whether an `older` event that has not been delivered yet can be dropped for this one.
    pub fn replaces(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Draft(new), Self::Draft(old)) => new.revision.board == old.revision.board,
            (Self::Status(_), Self::Status(_))
            | (Self::Picture(_), Self::Picture(_))
            | (Self::Landmarks(_), Self::Landmarks(_))
            | (Self::Overview(_), Self::Overview(_)) => true,
            _ => false,
        }
    }
}

/// What is known of the board without looking at its cells.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoardStatus {
    /// The generation that is shown.
    pub generation: u128,
    /// Its live cells.
    pub population: u128,
    /// The rule that it runs by.
    pub rule: Rule,
    /// Its shape.
    pub board: Board,
    /// The engine that is stepping it, which is never [`Engine::Auto`].
    pub engine: Engine,
    /// The engine that was asked for.
    pub engine_choice: Engine,
    /// The memory in use.
    pub bytes: u64,
    /// The generations that it has been through.
    pub timeline: Timeline,
    /// The soup that it started as, if it did.
    pub soup: Option<Soup>,
    /// Whether there is a change to take back.
    pub can_undo: bool,
    /// Whether there is a change to make again.
    pub can_redo: bool,
    /// Whether it is known that its cells only repeat themselves.
    pub is_asleep: bool,
    /// Whether its population has been seen to repeat.
    pub has_settled: bool,
    /// What the edits have changed.
    pub ripples: Ripples,
    pub(crate) revision: Revision,
    pub(crate) description: Arc<Description>,
    /// The last command that this status and its picture include.
    pub(crate) done: Ticket,
    /// Since the session started.
    pub(crate) generations_stepped: u128,
}

/// How the board differs from what it would be without its edits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ripples {
    /// Nobody has asked.
    #[default]
    Off,
    /// The board without edits is being run up to the present.
    CatchingUp,
    /// How many cells differ, and their bounds.
    Known(u64, Option<Rect>),
    /// The board without edits could not be run.
    Failed(Error),
}

/// A coarse picture of the whole pattern: the minimap, and what shows until a finer one arrives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overview {
    pub picture: Picture,
    pub minimap: Raster<Rgba>,
    pub bulk: Option<Rect>,
    pub bounds: Option<Rect>,
}

/// Rare objects that are on the board now, rarest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Landmarks {
    pub in_view: Vec<Specimen>,
    /// On the whole board. While that runs, they may be a moment out of date.
    pub rarest: Vec<Specimen>,
    pub is_searching: bool,
}

/// The objects that a soup has made by itself, as far as it has been surveyed.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SoupFinds {
    pub soup: SharedPattern,
    pub kinds: Kinds,
}
