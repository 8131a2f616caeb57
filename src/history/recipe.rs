//! A drawing apart from the history that it came from: what an autosave needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::change::Change;
use crate::engine::error::Result;
use crate::engine::pattern::Description;
use crate::engine::{Config, Control, Pattern, Rule, SharedPattern, Soup, Universe};

/// More cells than this cannot fit into a link, and trying would hold up a frame.
pub(crate) const MOST_BYTES_TO_SHARE: u64 = 1 << 20;
/// Rules that are not Life-like are about this much slower.
const SLOWDOWN_OF_OTHER_RULES: u128 = 64;

/// One drawing, through all its edits. A new start begins another, and so does an edit in the past
/// that replaces later ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BoardId(pub(crate) u64);

/// One of a session's histories. The first is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TabId(pub u32);

impl TabId {
    /// Each tab numbers its entries from here on, so no two tabs have a board or a revision in common.
    pub(super) fn first_entry(self) -> u64 {
        u64::from(self.0) << 32
    }
}

impl BoardId {
    pub(crate) fn tab(self) -> TabId {
        TabId((self.0 >> 32) as u32)
    }
}

/// A board right after one of its changes. Running and travelling leave it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Revision {
    pub board: BoardId,
    /// The board as it was started. An edit in the past leaves this as it is, so a file belongs to it.
    pub first_board: BoardId,
    pub(super) entry: u64,
}

/// Where in its history a copy of the whole board was made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CopiedAt {
    pub revision: Revision,
    pub generation: u128,
    /// The generation of the revision's last change, or else of its start.
    pub last_change: u128,
    pub has_all_changes: bool,
}

impl CopiedAt {
    /// Whether it is the revision itself. A later generation no longer holds what was drawn.
    pub fn is_as_drawn(&self) -> bool {
        self.has_all_changes && self.generation == self.last_change
    }
}

/// The latest revision of a board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub revision: Revision,
    /// None if nothing on the board was made by hand.
    pub recipe: Option<Recipe>,
    pub name: Option<String>,
    /// The soup that it started as, if it did.
    pub soup: Option<Soup>,
}

/// How to make a revision again. It shares its cells with the history, so it costs next to nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub start: SharedPattern,
    /// Whether the start itself is somebody's unsaved drawing.
    pub has_drawn_start: bool,
    /// Each with its generation. No change among them is a start.
    pub changes: Vec<(u128, Arc<Change>)>,
    /// What the player has put in place of the start's name, author and comments.
    pub new_description: Option<Arc<Description>>,
    /// A later board to begin from, with the number of changes that it includes.
    pub shortcut: Option<(SharedPattern, usize)>,
    /// Whether the board has too many cells to copy after every stroke.
    pub is_large: bool,
    /// In cells, of the blocks that the board occupies. Zero where that is not known.
    pub area: u128,
}

impl Recipe {
    /// With no changes.
    pub fn of(start: SharedPattern) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn description(&self) -> &Description {
        self.new_description.as_deref().unwrap_or(&self.start.description)
    }

    /// Whether anything has been changed since the start.
    pub fn has_edits(&self) -> bool {
        !self.changes.is_empty() || self.new_description.is_some()
    }

    pub fn is_made_by_hand(&self) -> bool {
        self.has_drawn_start || self.has_edits()
    }

    pub fn generation(&self) -> u128 {
        self.changes.last().map_or(self.start.generation, |(generation, _)| *generation)
    }

    /// Forgets the changes after `generation`.
    pub fn end_at(&mut self, generation: u128) {
        self.changes.retain(|(own, _)| *own <= generation);
        // A shortcut that includes them all lies somewhere past the last one.
        self.shortcut.take_if(|(_, included)| *included >= self.changes.len());
    }

    /// Each that the board has had.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        let new_rule =
            |(_, change): &(u128, Arc<Change>)| if let Change::World(rule, _) = **change { Some(rule) } else { None };
        [self.start.rule].into_iter().chain(self.changes.iter().filter_map(new_rule))
    }

    /// Roughly, in cells of Life times generations.
    pub fn work_to_replay(&self) -> u128 {
        let slowdown = if self.rules().all(|rule| rule.is_life_like()) { 1 } else { SLOWDOWN_OF_OTHER_RULES };
        let area = self.area.max(self.start.soup().map_or(64 * 64, |soup| soup.rect().area()));
        area.saturating_mul(self.generation() - self.start.generation).saturating_mul(slowdown)
    }

    /// Without the shortcut.
    pub fn bytes(&self) -> u64 {
        self.start.bytes() + self.changes.iter().map(|(_, change)| change.bytes()).sum::<u64>()
    }

    /// Whether it may fit into a link.
    pub fn is_small(&self) -> bool {
        self.bytes() <= MOST_BYTES_TO_SHARE
    }

    /// The board right after the last change, unless the control yields first.
    pub fn rebuild(&self, config: &Config, control: &Control) -> Result<Option<Pattern>> {
        let with_words = |universe: Universe| Pattern { description: self.description().clone(), ..universe.pattern() };
        Ok(self.replay(config, control)?.map(with_words))
    }

    /// The same, ready to run on.
    pub(super) fn replay(&self, config: &Config, control: &Control) -> Result<Option<Universe>> {
        let (from, included) = self.shortcut.as_ref().map_or((&self.start, 0), |(board, included)| (board, *included));
        let mut universe = Universe::new(from, config, control)?;
        for (generation, change) in &self.changes[included..] {
            universe.advance(generation - universe.generation(), control)?;
            if universe.generation() < *generation {
                return Ok(None);
            }
            change.apply(&mut universe, control)?;
        }
        Ok(Some(universe))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Blend;
    use crate::history::Edit;
    use crate::testing::{GLIDER, cells, pattern};

    #[test]
    fn a_recipe_that_is_cut_short_takes_no_shortcut_past_its_end() {
        let edit = |generation| (generation, Arc::new(Change::Edit(Edit::Blend(cells("o!"), Blend::Or))));
        let shortcut = Some((Pattern { generation: 90, ..pattern(GLIDER) }.into(), 1));
        let mut recipe = Recipe { changes: vec![edit(30), edit(100)], shortcut, ..Recipe::default() };
        recipe.end_at(77);
        assert_eq!(recipe.rebuild(&Config::default(), &Control::new()).unwrap().unwrap().generation, 30);
    }
}
