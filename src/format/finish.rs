//! Makes a pattern of a file's cells and its header: finds the rule, and puts the cells on their board.

use super::error::{FormatError, Result};
use super::header::Header;
use super::rule_files;
use crate::engine::pattern::Content;
use crate::engine::{Board, Cells, Control, Error, Pattern, Point, Rect, Rule};

impl Header {
    fn board(&self) -> Board {
        self.world().map_or(Board::INFINITE, |world| world.board)
    }

    /// From cells that were read with their first row and column at 0.
    pub fn with_cells(self, cells: Cells) -> Result<Pattern> {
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

    fn find_rule(&self) -> Result<Rule> {
        let Some((world, line)) = &self.world else { return Ok(Rule::default()) };
        // A table that comes with the pattern goes before any of our names but Life's own.
        let is_own = |rule: &Rule| {
            rule.without_markings().is_conway() || rule_files::among(&world.name, &self.rule_texts).is_none()
        };
        let found =
            world.rule.filter(is_own).map_or_else(|| rule_files::find(&world.name, &self.rule_texts, &self.config), Ok);
        let cause = match found {
            Ok(rule) if rule.states() > 2 && self.rule().states() == 2 => {
                format!("{} is also the name of a rule with two states: give the table another name", world.name)
            }
            Ok(rule) => return Ok(rule),
            Err(error) => error.to_string(),
        };
        Err(FormatError::Syntax { line: *line, cause })
    }

    pub fn finish(mut self, content: Content, loose_frame: Option<Rect>) -> Result<Pattern> {
        if let Some(error) = self.bad_rule {
            return Err(error);
        }
        let (rule, board, (state, line)) = (self.find_rule()?, self.board(), self.highest_state);
        if u16::from(state) >= rule.states() && !rule.has_markings() {
            let cause = format!("a cell in state {state}, but the rule {rule} has only {} states", rule.states());
            return Err(FormatError::Syntax { line, cause });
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
