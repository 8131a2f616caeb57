//! The comment lines and settings that all formats share.

use std::io::{self, Write};

use super::error::Result;
use super::lines::Line;
use crate::engine::pattern::{Content, Description};
use crate::engine::{Board, COORDINATE_LIMIT, Cells, Error, Pattern, Point, Rect, Rule};

const MOST_COMMENT_BYTES: usize = 16 << 20;

/// Everything in a file but its cells.
#[derive(Default)]
pub(super) struct Header {
    pub description: Description,
    rule: Rule,
    board: Board,
    generation: u128,
    pub position: Option<Point>,
    /// The size that an RLE header claims.
    pub size: Option<(i64, i64)>,
    /// LifeHistory and LifeSuper: odd states are alive, and the rest is decoration.
    pub has_marked_states: bool,
    comment_bytes: usize,
}

/// Two whole numbers, separated by spaces or a comma.
pub(super) fn parse_point(text: &str) -> Option<std::result::Result<Point, Error>> {
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let (x, y) = (words.next()?, words.next()?);
    let is_number = |word: &str| {
        !word.ends_with(['-', '+'])
            && word.strip_prefix(['-', '+']).unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit())
    };
    let coordinate = |word: &str| {
        word.parse()
            .ok()
            .filter(|value| (-COORDINATE_LIMIT..COORDINATE_LIMIT).contains(value))
            .ok_or(Error::CoordinateLimit)
    };
    (words.next().is_none() && is_number(x) && is_number(y)).then(|| Ok(Point::new(coordinate(x)?, coordinate(y)?)))
}

pub(super) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// A rule with the board that its suffix names, if it has one.
pub(crate) fn parse_rule_and_board(text: &str) -> std::result::Result<(Rule, Option<Board>), Error> {
    match text.split_once(':') {
        Some((rule, suffix)) => Ok((rule.parse()?, Some(Board::from_suffix(suffix)?))),
        None => Ok((text.parse()?, None)),
    }
}

impl Header {
    pub fn set_rule(&mut self, text: &str, line: &Line) -> Result<()> {
        let (name, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        let lower = name.trim().to_ascii_lowercase();
        let base =
            lower.strip_suffix("history").or(lower.strip_suffix("super")).filter(|base| base.parse::<Rule>().is_ok());
        let (rule, board) =
            parse_rule_and_board(&format!("{}{suffix}", base.unwrap_or(name))).map_err(|error| line.error(error))?;
        (self.rule, self.board, self.has_marked_states) = (rule, board.unwrap_or_default(), base.is_some());
        self.description.notice = base
            .map(|_| format!("{} was opened as {rule}: its live cells are kept, its markings are not", name.trim()));
        Ok(())
    }

    /// Whether a cell in `state` of a file with marked states is alive.
    pub fn is_alive(&self, state: u32, line: &Line) -> Result<bool> {
        match state {
            0 | 1 => Ok(state == 1),
            _ if !self.has_marked_states => Err(line.error(format!("a cell in state {state}, but the rule {} has only two states", self.rule))),
            6 => Err(line.error("this LifeHistory or LifeSuper pattern has boundary cells (state 6), so it would not evolve the same as plain Life")),
            _ => Ok(state % 2 == 1),
        }
    }

    fn set_generation(&mut self, text: &str, line: &Line) -> Result<()> {
        let parsed = text.trim().replace(',', "").parse();
        self.generation = parsed.map_err(|_| {
            line.error(format!("the generation '{}' is not a whole number from 0 to 2^128 - 1", text.trim()))
        })?;
        Ok(())
    }

    pub fn add_comment(&mut self, text: &str, line: &Line) -> Result<()> {
        self.comment_bytes += text.len() + 24;
        if self.comment_bytes > MOST_COMMENT_BYTES {
            return Err(line.error("the comments are longer than 16 MiB"));
        }
        self.description.comments.push(text.strip_prefix(' ').unwrap_or(text).to_owned());
        Ok(())
    }

    /// Takes in a line that starts with `#` or `!`.
    pub fn read_comment(&mut self, line: &Line) -> Result<()> {
        let text = line.text();
        let (is_hash, text) = (text.starts_with('#'), &text[1..]);
        let after = |prefix: &str| strip_prefix_in_any_case(text, prefix);
        // "#Note" is a comment and not the name "ote".
        let tagged = |tag: &str| {
            after(tag).filter(|rest| is_hash && (rest.is_empty() || rest.starts_with([' ', '\t']))).map(str::trim)
        };
        if let Some(settings) = after("CXRLE") {
            self.read_settings(settings, line)
        } else if let Some(name) = tagged("N").or(after("Name:")).filter(|_| self.description.name.is_none()) {
            self.description.name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
            Ok(())
        } else if let Some(author) = tagged("O").or(after("Author:")).filter(|_| self.description.author.is_none()) {
            self.description.author = Some(author.trim().to_owned());
            Ok(())
        } else if let Some(position) = tagged("P").or(tagged("R")).and_then(parse_point) {
            self.position = Some(position.map_err(|error| line.error(error))?);
            Ok(())
        } else if let Some(rule) = tagged("R").or(after("Rule:")).or(tagged("Rule")) {
            self.set_rule(rule.trim(), line)
        } else if let Some(generation) = tagged("G") {
            self.set_generation(generation, line)
        } else if tagged("P") == Some("") {
            Ok(())
        } else {
            let untagged =
                text.strip_prefix(['C', 'c', 'D', 'd']).filter(|rest| is_hash && !rest.starts_with(char::is_lowercase));
            self.add_comment(tagged("N").or(tagged("O")).or(untagged).unwrap_or(text), line)
        }
    }

    fn read_settings(&mut self, settings: &str, line: &Line) -> Result<()> {
        let tight = settings
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" =", "=")
            .replace("= ", "=")
            .replace(", ", ",");
        for (key, value) in tight.split(' ').filter_map(|setting| setting.split_once('=')) {
            match key.to_ascii_lowercase().as_str() {
                "pos" => {
                    let position = parse_point(value)
                        .ok_or_else(|| line.error(format!("'{value}' is not a position: expected Pos=X,Y")))?;
                    self.position = Some(position.map_err(|error| line.error(error))?);
                }
                "gen" => self.set_generation(value, line)?,
                "rule" => self.set_rule(value, line)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Makes the pattern from cells that were read with their first row and column at 0.
    pub fn with_cells(self, cells: Cells) -> Result<Pattern> {
        let used = cells.bounds().unwrap_or_default();
        let claimed = self.size.map(|(width, height)| Rect::at(Point::default(), width, height));
        let frame = self
            .position
            .is_none()
            .then(|| claimed.filter(|claimed| claimed.covers(used)).unwrap_or(Rect { left: 0, top: 0, ..used }));
        let position = self.position.unwrap_or_default();
        self.finish(Content::Cells(cells.shifted(position.x, position.y)), frame)
    }

    pub fn finish(self, content: Content, loose_frame: Option<Rect>) -> Result<Pattern> {
        let Self { description, rule, generation, board, .. } = self;
        let pattern = Pattern { content, rule, generation, description, loose_frame, board }.with_board(board);
        pattern.check_fits()?;
        Ok(pattern)
    }
}

/// Writes the name, the author and the comments after their tags. A line break in any of them
/// starts a new comment, so that no text can pass for cells or settings.
pub(super) fn write_description(
    description: &Description,
    [name, author, comment]: [&str; 3],
    out: &mut impl Write,
) -> io::Result<()> {
    let texts = (description.name.iter().map(|text| (name, text)))
        .chain(description.author.iter().map(|text| (author, text)))
        .chain(description.comments.iter().map(|text| (comment, text)));
    for (tag, text) in texts {
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            writeln!(out, "{}", format!("{} {line}", if index == 0 { tag } else { comment }).trim_end())?;
        }
    }
    Ok(())
}
