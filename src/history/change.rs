//! The changes that a history records. Each gives the same result whenever it is replayed.

use serde::{Deserialize, Serialize};

use crate::engine::error::Result;
use crate::engine::{Blend, Board, Cells, Control, Rect, Rule, SharedPattern, Soup, Universe};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Change {
    /// A new board: a soup, a file or nothing.
    Start(SharedPattern),
    Edit(Edit),
    /// The same cells under another rule or on another board. Autosaves and links replay this, so each
    /// cell takes the [nearest state](Rule::nearest_state) for ever, even if that revives it.
    World(Rule, Board),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Edit {
    Blend(Cells, Blend),
    /// Clears the rectangle, then adds the cells.
    Replace(Rect, Cells),
    ClearOutside(Rect),
    /// Replaces the rectangle with a soup of the same size.
    Fill(Rect, Soup),
}

impl Edit {
    /// All that it can change. None if that has no bounds, or is nothing.
    pub fn area(&self) -> Option<Rect> {
        match self {
            Self::Blend(cells, _) => cells.bounds(),
            Self::Replace(rect, cells) => Some(cells.bounds().map_or(*rect, |bounds| bounds.union(*rect))),
            Self::Fill(rect, _) => Some(*rect),
            Self::ClearOutside(_) => None,
        }
    }
    /// What [`Self::Fill`] puts into its rectangle.
    pub fn cells_of_fill(rect: Rect, soup: &Soup, universe: &Universe, control: &Control) -> Result<Cells> {
        let cells = soup.cells_in(universe.rule(), universe.config(), control)?;
        Ok(cells.shifted(rect.left - soup.rect().left, rect.top - soup.rect().top))
    }
}

impl Change {
    pub(super) fn start(&self) -> Option<&SharedPattern> {
        if let Self::Start(pattern) = self { Some(pattern) } else { None }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Start(pattern) => pattern.bytes(),
            Self::Edit(Edit::Blend(cells, _) | Edit::Replace(_, cells)) => cells.bytes(),
            _ => 0,
        }
    }

    pub fn apply(&self, universe: &mut Universe, control: &Control) -> Result<()> {
        match self {
            Self::Start(pattern) => *universe = Universe::new(pattern, universe.config(), control)?,
            Self::World(rule, board) => {
                let mut pattern = universe.pattern();
                pattern.change_rule(*rule, Rule::nearest_state);
                *universe = Universe::new(&pattern.with_board(*board), universe.config(), control)?
            }
            Self::Edit(Edit::Blend(cells, blend)) => universe.blend(cells, *blend)?,
            Self::Edit(Edit::Replace(rect, cells)) => universe.replace(*rect, cells)?,
            Self::Edit(Edit::ClearOutside(rect)) => universe.clear_outside(*rect),
            Self::Edit(Edit::Fill(rect, soup)) => {
                universe.replace(*rect, &Edit::cells_of_fill(*rect, soup, universe, control)?)?;
            }
        }
        Ok(())
    }
}
