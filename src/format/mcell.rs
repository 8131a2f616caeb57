//! Mirek Wojtowicz's MCell format, for the games whose rules Golly also takes from it.

use super::builder::Builder;
use super::error::Result;
use super::header::Header;
use super::lines::{Line, Lines};
use super::rule_text::World;
use crate::engine::board_notation::parse_size;
use crate::engine::pattern::Content;
use crate::engine::{Board, Config, Pattern, Point, Rect};

const GAMES: [&str; 3] = ["life", "generations", "larger than life"];
/// The value of a tag, as a line of its own. None if the file lacks the tag.
type Tag = Option<Line>;

/// No board is wider.
const LONGEST_RUN: i64 = 1 << 31;

pub(super) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut body, mut line) =
        (Body { builder: Builder::new(config), at: Point::default(), count: 0, high: 0 }, Line::default());
    let (mut size, mut wraps) = ((0, 0), false);
    let (mut game, mut rule, mut golly_rule): (Tag, Tag, Tag) = Default::default();
    while lines.next(&mut line)? {
        let text = line.text();
        let (tag, value) = text.split_once([' ', '\t']).map_or((&*text, ""), |(tag, value)| (tag, value.trim()));
        match &*tag.to_ascii_uppercase() {
            "#L" => body.read(value, &line, &mut header)?,
            "#D" => header.add_comment(value, &line)?,
            "#GAME" => game = Some(line.with_text(value)),
            "#BOARD" => size = parse_size(value).map_err(|error| line.engine_error(error))?,
            "#WRAP" => wraps = value != "0",
            "#RULE" => _ = rule.get_or_insert_with(|| line.with_text(value)),
            "#GOLLY" => _ = golly_rule.get_or_insert_with(|| line.with_text(value)),
            _ if text.is_empty() || text.starts_with('#') => {}
            _ => return Err(line.error("each line of an MCell file starts with #")),
        }
    }
    let is_known_game = match golly_rule.map_or_else(|| rule_of_game(game, rule), |rule| Ok(Some(rule))) {
        Ok(rule) => {
            if let Some(rule) = rule {
                header.read_rule(&rule.text(), &rule);
            }
            true
        }
        Err(_) if header.overrides.rule.is_some() => false,
        Err(error) => return Err(error),
    };
    let mut cells = body.builder.finish();
    if is_known_game
        && let Ok(rule) = header.find_rule()
        && u16::from(header.highest_state()) >= rule.states()
    {
        header.notice("as in MCell, cells in states that the rule lacks are in state 1".into());
        cells = cells.recoloured(|_, state| if u16::from(state) < rule.states() { state } else { 1 });
        header.states.retain(|&state, _| u16::from(state) < rule.states());
    }
    if let (Some(bounds), true) = (cells.bounds(), size != (0, 0)) {
        // This is where MCell and Golly put it.
        let board = Rect::centred(size.0.into(), size.1.into());
        let margin = |room: i64, used: i64| ((room + 1 - used) / 2).max(0);
        cells = cells.shifted(
            board.left + margin(board.width(), bounds.width()),
            board.top + margin(board.height(), bounds.height()),
        );
    }
    let world = header.world().cloned().map_or_else(|| World::parse("Life"), Ok)?;
    let board = if wraps { Board::torus(size.0, size.1) } else { Board::bounded(size.0, size.1) };
    let number = header.world.as_ref().map_or(1, |(_, number)| *number);
    header.world = Some((World { board, ..world }, number));
    header.finish(Content::Cells(cells), None)
}

/// The line that names the rule, unless it is Life by default. A rule means something else in each game.
fn rule_of_game(game: Tag, rule: Tag) -> Result<Tag> {
    let Some(game) = game else { return Ok(rule) };
    match game.text().to_ascii_lowercase() {
        name if !GAMES.contains(&&*name) => {
            Err(game
                .error(format!("this MCell file is for the game '{}', which Lifescope does not support", game.text())))
        }
        name if rule.is_none() && name != "life" => {
            Err(game.error(format!("the game '{}' needs a #RULE", game.text())))
        }
        _ => Ok(rule),
    }
}

struct Body {
    builder: Builder,
    at: Point,
    count: i64,
    /// What a small letter adds to the state that follows it.
    high: u32,
}

impl Body {
    fn read(&mut self, text: &str, line: &Line, header: &mut Header) -> Result<()> {
        for byte in text.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
            let run = self.count.max(1);
            match byte {
                b'0'..=b'9' if self.count < LONGEST_RUN => self.count = self.count * 10 + i64::from(byte - b'0'),
                b'a'..=b'j' => self.high = 24 * u32::from(byte - b'`'),
                b'$' => (self.at, self.count) = (Point::new(0, self.at.y + run), 0),
                b'.' => (self.at.x, self.count) = (self.at.x + run, 0),
                b'A'..=b'X' => {
                    let state = std::mem::take(&mut self.high) + u32::from(byte - b'@');
                    self.builder
                        .run_in_state(self.at, run, header.state(state, line)?)
                        .map_err(|error| line.engine_error(error))?;
                    (self.at.x, self.count) = (self.at.x + run, 0);
                }
                _ => return Err(line.error(format!("unexpected {:?} in MCell's cells", char::from(byte)))),
            }
        }
        Ok(())
    }
}
