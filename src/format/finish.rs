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
    fn board(&self) -> Board {
        self.world().map_or(Board::INFINITE, |world| world.board)
    }

    /// From cells that were read with their first row and column at 0.
    pub fn with_cells(mut self, mut cells: Cells) -> Result<Pattern> {
        if self.may_be_in_capitals && cells.has_states() && self.find_rule().is_ok_and(|rule| rule.states() == 2) {
            cells = cells.recoloured(|_, state| match state {
                CAPITAL_B => 0,
                CAPITAL_O | CAPITAL_X => 1,
                _ => state,
            });
            self.states.retain(|state, _| ![CAPITAL_B, CAPITAL_O, CAPITAL_X].contains(state));
        }
        let used = Rect { left: 0, top: 0, ..cells.bounds().unwrap_or_default() };
        let claimed = self.size.map(|(width, height)| Rect::at(Point::default(), width, height));
        let position = self.position.or_else(|| self.corner_on_board(&cells, used));
        let frame = position.is_none().then(|| claimed.filter(|claimed| claimed.covers(used)).unwrap_or(used));
        let position = position.unwrap_or_default();
        self.finish(Content::Cells(cells.shifted(position.x, position.y)), frame)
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
        let found = rule_files::find(&world.name, world.rule, &self.rule_files, &self.config);
        found.map_err(|error| FormatError::Syntax { line: *line, cause: error.to_string() })
    }

    pub fn finish(mut self, content: Content, loose_frame: Option<Rect>) -> Result<Pattern> {
        if let Some(error) = self.bad_rule {
            return Err(error);
        }
        let (rule, board, state) = (self.find_rule()?, self.board(), self.highest_state());
        if u16::from(state) >= rule.states() && !rule.has_markings() {
            let cause = format!("a cell in state {state}, but the rule {rule} has only {} states", rule.states());
            return Err(FormatError::Syntax { line: self.states[&state], cause });
        }
        let (description, generation) = (std::mem::take(&mut self.description), self.generation);
        let mut pattern = Pattern { content, rule, generation, description, loose_frame, board }.with_board(board);
        self.clip(&mut pattern)?;
        if let Content::Cells(cells) = &mut pattern.content
            && u16::from(state) >= rule.states()
        {
            *cells = cells.recoloured(|_, state| rule.translate(state, &rule));
            self.notices.push(format!("{rule} has no state {state}: such cells are only alive or dead"));
        }
        self.notices.extend(pattern.bounds().is_none().then(|| "the pattern has no live cells".into()));
        pattern.description.notice = Some(self.notices.join("; ")).filter(|notice| !notice.is_empty());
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
