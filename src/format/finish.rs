//! Makes a pattern of a file's cells and its header: finds the rule, and puts the cells on their board.

use super::error::{FormatError, Result};
use super::header::Header;
use super::rule_files;
use crate::engine::pattern::Content;
use crate::engine::{Board, Cells, Control, Error, Pattern, Point, Rect, Rule};

/// What the letters B, O and X stand for where there are many states.
const CAPITAL_B: u8 = 2;
const CAPITAL_O: u8 = 15;
const CAPITAL_X: u8 = 24;

impl Header<'_> {
    pub fn board(&self) -> Board {
        self.world().map_or(Board::INFINITE, |world| world.board)
    }

    /// From cells that were read with their first row and column at 0.
    pub fn with_cells(mut self, mut cells: Cells) -> Result<Pattern> {
        if cells.has_states() && self.is_in_capitals() {
            cells = cells.recoloured(|_, state| match state {
                CAPITAL_B => 0,
                CAPITAL_O | CAPITAL_X => 1,
                _ => state,
            });
            self.states.retain(|state, _| ![CAPITAL_B, CAPITAL_O, CAPITAL_X].contains(state));
        }
        let used = Rect { left: 0, top: 0, ..cells.bounds().unwrap_or_default() };
        let claimed = self.size.map(|(width, height)| Rect::at(Point::default(), width, height));
        let keeps_own_place = self.overrides.board.is_none_or(Board::is_plane);
        let position = self.position.or_else(|| self.corner_on_board(&cells, used).filter(|_| keeps_own_place));
        let frame = position.is_none().then(|| claimed.filter(|claimed| claimed.covers(used)).unwrap_or(used));
        let position = position.unwrap_or_default();
        self.finish(Content::Cells(cells.shifted(position.x, position.y)), frame)
    }

    /// Whether its letters are those of two states, whatever rule it is to run under.
    fn is_in_capitals(&self) -> bool {
        let looks_like_it = self.states.keys().any(|&state| state != CAPITAL_B)
            && self.states.keys().all(|state| [CAPITAL_B, CAPITAL_O, CAPITAL_X].contains(state));
        let wants_states = self.overrides.rule.is_some_and(|rule| rule.states() > 2);
        self.may_be_in_capitals
            && match self.find_rule() {
                Ok(own) => own.states() == 2 && (looks_like_it || !wants_states),
                Err(_) => looks_like_it && !wants_states,
            }
    }

    /// As in Golly, RLE is centred by the size that it claims. With none, or one that is too large, it
    /// starts at the top left. None if that would cut off cells which could be kept.
    fn corner_on_board(&self, cells: &Cells, used: Rect) -> Option<Point> {
        let (board, (width, height)) = (self.board(), self.size?);
        let (room, claimed) = (board.rect(), Rect::centred(width, height));
        let top_left = Rect::centred(board.width.into(), board.height.into()).corner();
        let corner = if !claimed.is_empty() && room.covers(claimed) { claimed.corner() } else { top_left };
        let is_centred = corner == claimed.corner() && used.right <= width && used.bottom <= height;
        let is_too_large = cells.bounds().is_some_and(|all| all.width() > room.width() || all.height() > room.height());
        (!board.is_plane() && !is_centred && (is_too_large || room.covers(used.shifted(corner.x, corner.y))))
            .then_some(corner)
    }

    pub fn find_rule(&self) -> Result<Rule> {
        let Some((world, line)) = &self.world else { return Ok(Rule::default()) };
        let found = rule_files::find(&world.name, world.rule, &self.rule_files, &self.rule_folders, &self.config);
        found.map_err(|error| FormatError::Syntax { line: *line, cause: error.to_string() })
    }

    /// The rule that gives the states their meaning: the file's own if it can, or else the one that overrides it.
    fn rule_of_states(&self) -> Result<Rule> {
        let state = self.highest_state();
        let own = self.find_rule().and_then(|rule| {
            if u16::from(state) < rule.states() || rule.has_markings() {
                return Ok(rule);
            }
            let cause = format!("a cell in state {state}, but the rule {rule} has only {} states", rule.states());
            Err(FormatError::Syntax { line: self.states[&state], cause })
        });
        own.or_else(|error| self.overrides.rule.ok_or(error))
    }

    pub fn finish(mut self, mut content: Content, loose_frame: Option<Rect>) -> Result<Pattern> {
        if let Some(error) = self.bad_rule {
            return Err(error);
        }
        let (rule, board, highest) = (self.rule_of_states()?, self.board(), self.highest_state());
        if u16::from(highest) >= rule.states() {
            let in_place_of = |state: u8| if rule.has_markings() { state % 2 } else { 0 };
            content.recolour(|state| if u16::from(state) < rule.states() { state } else { in_place_of(state) });
            let fate = if rule.has_markings() { "are only alive or dead" } else { "were left out" };
            self.notices.push(format!("{rule} has no state {highest}: such cells {fate}"));
        }
        // No engine runs markings under B0, but the live cells can be run.
        if rule.has_markings() && rule.lives(0) {
            self.overrides.rule.get_or_insert(rule.without_markings());
        }
        let (description, generation) = (std::mem::take(&mut self.description), self.generation);
        let mut pattern = Pattern { content, rule, generation, description, loose_frame, board }
            .with_board(board)
            .with_overrides(self.overrides)?;
        self.clip(&mut pattern)?;
        if pattern.bounds().is_none() {
            self.notices.push("the pattern has no live cells".into());
        }
        self.notices.into_iter().for_each(|notice| pattern.description.add_notice(notice));
        Ok(pattern)
    }

    fn clip(&mut self, pattern: &mut Pattern) -> Result<()> {
        let Err(Error::Invalid(_)) = pattern.check_fits() else { return Ok(pattern.check_fits()?) };
        pattern.content = Content::Cells(pattern.cells(&self.config, &Control::new())?.within(pattern.board.rect()));
        pattern.loose_frame = None;
        self.notices.push(format!("the cells that do not fit on the board {} were cut off", pattern.board));
        Ok(())
    }
}
