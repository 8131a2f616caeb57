//! What can be asked of the board. A question changes nothing, and names the type of its answer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::stamp::{PasteMode, Stamp};
use crate::analysis::counting::sighting::Seen;
use crate::analysis::foresight::Foresight;
use crate::analysis::objects::specimen::Specimen;
use crate::engine::error::Result;
use crate::engine::{Orientation, Point, Rect, Rule, SharedPattern};
use crate::history::{CopiedAt, Place, Recipe};
use crate::picture::colouring::Colourist;
use crate::picture::photo::Photo;
use crate::picture::shot::Shot;

pub(crate) trait Question: Into<AnyQuestion> + 'static {
    type Answer: Send + 'static;

    /// None for the answer to another kind of question.
    fn answer_in(any: AnyAnswer) -> Option<Self::Answer>;
}

pub(super) trait Answers<Q: Question> {
    fn answer(&mut self, question: Q) -> Result<Q::Answer>;
}

/// Makes a struct of each question, and the two enums in which they and their answers travel.
macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* } -> $answer:ty;)*) => {
        $(
            $(#[$doc])*
            #[derive(Debug, Serialize, Deserialize)]
            pub(crate) struct $name { $(pub $field: $type),* }

            impl Question for $name {
                type Answer = $answer;

                fn answer_in(any: AnyAnswer) -> Option<$answer> {
                    if let AnyAnswer::$name(answer) = any { Some(answer) } else { None }
                }
            }

            impl From<$name> for AnyQuestion {
                fn from(question: $name) -> Self {
                    Self::$name(question)
                }
            }
        )*

        #[derive(Debug, Serialize, Deserialize)]
        pub(crate) enum AnyQuestion { $($name($name)),* }

        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub(crate) enum AnyAnswer { $($name($answer)),* }

        impl AnyQuestion {
            pub(super) fn put_to<A>(self, board: &mut A) -> Result<AnyAnswer> where $(A: Answers<$name>),* {
                match self { $(Self::$name(question) => board.answer(question).map(AnyAnswer::$name)),* }
            }
        }
    };
}

questions! {
    /// The rectangle around the bulk of the pattern, or around all of it.
    Extent { everything: bool } -> Option<Rect>;

    Inspect { cell: Point } -> Option<Inspection>;
    /// Whether all its cells are alive, where it would be by now.
    IsThere { specimen: Specimen } -> bool;
    /// A fire near a cell, but away from some others.
    NextFire { from: Point, visited: Vec<Point> } -> Option<Rect>;

    Lift { rect: Rect } -> Stamp;
    CopyCells { rect: Rect } -> Copied;
    /// The text may be in any format.
    ReadStamp { text: String } -> NewStamp;
    StampOf { pattern: SharedPattern } -> NewStamp;
    /// The stamp in the states of the board's own rule.
    AdaptStamp { stamp: Stamp } -> NewStamp;
    TurnStamp { stamp: Stamp, orientation: Orientation } -> Stamp;
    /// Its next phase, or the one before.
    StepStamp { stamp: Stamp, is_forwards: bool } -> Stamp;

    /// What would come of putting it down with its middle on the cell.
    TakeAim { stamp: Stamp, cell: Point, mode: PasteMode, view: Rect } -> Aim;
    /// The board or a part of it, for a job to work on while the board goes on.
    Snapshot { part: Option<Rect> } -> SharedPattern;
    Photograph { shot: Shot } -> Arc<Photo>;
    /// What a file needs of the board.
    Capture { subject: Subject } -> Captured;
    /// How to make the board again.
    Past {} -> Recipe;
}

/// The line along which a spaceship flies on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lane {
    pub ship: Rect,
    pub velocity: [f64; 2],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub foresight: Option<Foresight>,
    pub lanes: Vec<Lane>,
}

/// What is at a cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Inspection {
    Seen(Seen),
    /// Of a marking, or in a rule without objects.
    State(Point, u8),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Copied {
    pub stamp: Stamp,
    /// For the clipboard. A very large copy has none.
    pub text: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NewStamp {
    pub stamp: Stamp,
    /// The rule that the cells are meant for, if their source says.
    pub rule: Option<Rule>,
    pub notice: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Subject {
    /// All, or those of a selection.
    Cells(Option<Rect>),
    /// With the view that its place is to have, as has a film.
    Picture(Shot, Rect),
    Film(Rect),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Captured {
    /// With where they were copied, unless they are only a selection.
    Cells(SharedPattern, Option<CopiedAt>),
    /// With its place, unless that is too large.
    Picture(Arc<Photo>, Option<Place>),
    /// The board, what its pictures remember of the generations before, and its place.
    Film(SharedPattern, Arc<Colourist>, Option<Place>),
}
