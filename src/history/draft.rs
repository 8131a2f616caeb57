//! Takes drawings out of a history, and puts them back.

use super::History;
use super::change::Change;
use super::place::Place;
use super::recipe::{CopiedAt, Draft, Recipe, Revision};
use crate::engine::error::Result;
use crate::engine::{Control, Rect};

/// About 11,000 x 11,000 cells of soup.
const MOST_BLOCKS_TO_COPY: u128 = 30_000;

impl History {
    pub fn revision(&self) -> Revision {
        let last = self.last_entry();
        Revision { board: last.board, first_board: last.first_board, entry: self.line[self.line.len() - 1] }
    }

    /// For a copy of the universe that is made now.
    pub fn copied_at(&self) -> CopiedAt {
        CopiedAt {
            revision: self.revision(),
            generation: self.universe.generation(),
            last_change: self.last_entry().generation,
            has_all_changes: self.applied + 1 == self.line.len(),
        }
    }

    /// What has changed since `before` was the revision.
    pub fn drafts_since(&self, before: Revision) -> Vec<Draft> {
        let revision = self.revision();
        // Undoing a start leaves its board as it is, but undoing a fork leaves nothing of it.
        let founder = before.board.0;
        let is_gone = self.undone.contains(&founder) && self.entries[&founder].change.start().is_none();
        let recipe = || self.entries[&revision.entry].is_drawn.then(|| self.recipe());
        let draft = |revision: Revision, recipe: Option<Recipe>| Draft {
            revision,
            recipe,
            name: self.description().name.clone(),
            soup: self.start().soup(),
        };
        let drafts = [is_gone.then(|| draft(before, None)), (revision != before).then(|| draft(revision, recipe()))];
        drafts.into_iter().flatten().collect()
    }

    pub fn recipe(&self) -> Recipe {
        let entries: Vec<_> = self.line.iter().map(|id| &self.entries[id]).collect();
        let shortcut = entries.windows(2).enumerate().rev().find_map(|(included, pair)| {
            let (_, checkpoint) = pair[0].checkpoints.range(..=pair[1].generation).next_back()?;
            Some((checkpoint.clone(), included))
        });
        let blocks = self.universe.blocks_to_copy();
        Recipe {
            start: self.start().clone(),
            has_drawn_start: false,
            changes: entries[1..].iter().map(|entry| (entry.generation, entry.change.clone())).collect(),
            new_description: self.last_entry().description.clone(),
            shortcut,
            is_large: blocks > MOST_BLOCKS_TO_COPY,
            area: blocks.saturating_mul(64 * 64),
        }
    }

    /// The present generation with this view, if that may fit into a link.
    pub fn small_place(&self, view: Rect) -> Option<Place> {
        let place = Place::at(Recipe { shortcut: None, ..self.recipe() }, self.universe.generation(), view);
        place.recipe.is_small().then_some(place)
    }

    /// Replaces the board with the recipe's, which stands at its start.
    pub fn open(&mut self, recipe: Recipe, control: &Control) -> Result<()> {
        match recipe.is_made_by_hand() {
            true => self.restore(recipe, control),
            false => self.change(Change::Start(recipe.start), None, control),
        }
    }

    /// Goes to the recipe's start, with its changes ahead on the line. One undo takes it all back.
    pub fn restore(&mut self, recipe: Recipe, control: &Control) -> Result<()> {
        let (before, start) = (self.universe.generation(), Change::Start(recipe.start));
        start.apply(&mut self.universe, control)?;
        let gesture = Some(self.own_gesture());
        for (generation, change) in [(self.universe.generation(), start.into())].into_iter().chain(recipe.changes) {
            let entry = self.record(change, gesture, before, generation);
            (entry.is_drawn, entry.description) = (true, recipe.new_description.clone());
        }
        self.applied = 0;
        self.keep_within_budget();
        Ok(())
    }
}
