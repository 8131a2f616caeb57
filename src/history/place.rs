//! A place: a start, its edits, a generation and a view. Links, bookmarks and autosaves are made from one.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::change::Change;
use super::recipe::Recipe;
use crate::engine::error::Result;
use crate::engine::{Config, Control, Error, Pattern, Rect, Universe};

/// Larger patterns are told apart by their identity alone, since comparing them would hold up a frame.
const MOST_BYTES_TO_COMPARE: u64 = 1 << 20;

/// A board to open, with the generation and the view to open it at. Make one from a [`Pattern`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    pub(crate) recipe: Recipe,
    pub(crate) moment: Moment,
}

/// When and where to look at a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moment {
    /// After the last edit, or else after the start.
    pub generations: u128,
    /// None for wherever the cells are.
    pub view: Option<Rect>,
}

impl From<Pattern> for Place {
    fn from(pattern: Pattern) -> Self {
        Self { recipe: Recipe::of(pattern.into()), moment: Moment::default() }
    }
}

impl Place {
    /// So many generations after the start.
    #[must_use]
    pub fn after(self, generations: u128) -> Self {
        Self { moment: Moment { generations, ..self.moment }, ..self }
    }

    /// With the camera on these cells.
    #[must_use]
    pub fn with_view(self, view: Rect) -> Self {
        Self { moment: Moment { view: Some(view), ..self.moment }, ..self }
    }

    /// Leaves out the edits after `generation`.
    pub(crate) fn at(mut recipe: Recipe, generation: u128, view: Rect) -> Self {
        recipe.end_at(generation);
        Self {
            moment: Moment { generations: generation.saturating_sub(recipe.generation()), view: Some(view) },
            recipe,
        }
    }

    pub(crate) fn generation(&self) -> u128 {
        self.recipe.generation().saturating_add(self.moment.generations)
    }

    pub(crate) fn has_edits(&self) -> bool {
        self.recipe.has_edits()
    }

    /// Unless its start has a name of its own.
    pub(crate) fn named_after(mut self, path: &Path) -> Self {
        self.recipe.start = self.recipe.start.into_pattern().named_after(path).into();
        self
    }

    /// See [`Pattern::without_needless_markings`]. Edits may need them.
    pub(crate) fn without_needless_markings(mut self) -> Self {
        if !self.has_edits() {
            self.recipe.start = self.recipe.start.into_pattern().without_needless_markings().into();
        }
        self
    }

    /// Runs its board up to its generation.
    pub(crate) fn universe(&self, config: &Config, control: &Control) -> Result<Universe> {
        let mut universe = self.recipe.replay(config, control)?.ok_or(Error::Cancelled)?;
        universe.advance(self.moment.generations, control)?;
        control.check().map(|()| universe)
    }

    /// Whether travelling on the board that `present` makes leads to this place's very cells.
    pub(crate) fn lies_on(&self, present: &Recipe, config: &Config) -> bool {
        let until_then: Vec<_> = present.changes.iter().filter(|(when, _)| *when <= self.generation()).collect();
        are_alike(&self.recipe.start, &present.start, config)
            && until_then.len() == self.recipe.changes.len()
            && until_then.into_iter().zip(&self.recipe.changes).all(|(a, b)| a.0 == b.0 && is_same_change(&a.1, &b.1))
    }
}

fn is_same_change(first: &Change, second: &Change) -> bool {
    match (first, second) {
        (Change::Edit(first), Change::Edit(second)) => first == second,
        (Change::World(rule, board), Change::World(other_rule, other_board)) => {
            (rule, board) == (other_rule, other_board)
        }
        _ => false,
    }
}

/// Whether two patterns start the same board.
pub(crate) fn are_alike(first: &Pattern, second: &Pattern, config: &Config) -> bool {
    let settings = |pattern: &Pattern| (pattern.rule, pattern.board, pattern.generation, pattern.soup());
    let have_same_cells = || {
        let control = Control::new();
        first.bytes().max(second.bytes()) <= MOST_BYTES_TO_COMPARE
            && matches!((first.cells(config, &control), second.cells(config, &control)), (Ok(a), Ok(b)) if a == b)
    };
    std::ptr::eq(first, second) || settings(first) == settings(second) && (first.soup().is_some() || have_same_cells())
}
