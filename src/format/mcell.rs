//! Mirek Wojtowicz's MCell format.

use super::builder::Builder;
use super::error::Result;
use super::header::Header;
use super::lines::{Line, Lines};
use super::mcell_games::Game;
use super::rule_text::World;
use crate::engine::board_notation::parse_size;
use crate::engine::pattern::Content;
use crate::engine::{Board, Config, Pattern, Point, Rect};

/// The value of a tag, as a line of its own. None if the file lacks the tag.
type Tag = Option<Line>;

/// No board is wider.
const LONGEST_RUN: i64 = 1 << 31;

pub(super) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut body, mut line) =
        (Body { builder: Builder::new(config), at: Point::default(), count: 0, high: 0 }, Line::default());
    let (mut size, mut wraps) = ((0, 0), false);
    let (mut game, mut rule, mut golly_rule): (Tag, Tag, Tag) = Default::default();
    // Weights and tables go on over several lines. Of rules in a notation, the first counts.
    let mut whole_rule = String::new();
    while lines.next(&mut line)? {
        let text = line.text();
        let (tag, value) = text.split_once([' ', '\t']).map_or((&*text, ""), |(tag, value)| (tag, value.trim()));
        match &*tag.to_ascii_uppercase() {
            "#L" => body.read(value, &line, &mut header)?,
            "#D" => header.add_comment(value, &line)?,
            "#GAME" => game = Some(line.with_text(value)),
            "#BOARD" => size = parse_size(value).map_err(|error| line.engine_error(error))?,
            "#WRAP" => wraps = value != "0",
            "#RULE" => {
                rule.get_or_insert_with(|| line.with_text(value));
                whole_rule.push_str(value);
            }
            "#GOLLY" => _ = golly_rule.get_or_insert_with(|| line.with_text(value)),
            _ if text.is_empty() || text.starts_with('#') => {}
            _ => return Err(line.error("each line of an MCell file starts with #")),
        }
    }
    let game = game.filter(|_| golly_rule.is_none()).map_or(Ok(Game::InNotation), |game| {
        Game::parse(&game.text(), rule.as_ref().map(|_| &*whole_rule)).map_err(|cause| game.error(cause))
    });
    let (mut cells, is_known_game, rule) = (body.builder.finish(), game.is_ok(), golly_rule.or(rule));
    match (game, rule) {
        (Err(error), _) if header.overrides.rule.is_none() => return Err(error),
        (Ok(Game::InNotation), Some(line)) => header.read_rule(&line.text(), &line),
        (Ok(Game::Translated(rule)), Some(line)) => {
            header.set_world(World { name: rule.to_string(), rule: Some(rule), board: Board::INFINITE }, &line);
        }
        (Ok(Game::ExtendedHistory), Some(line)) => {
            header.read_rule("LifeHistory", &line);
            cells = cells.recoloured(|_, state| Game::state_in_life_history(state));
            header.states =
                header.states.iter().map(|(&state, &line)| (Game::state_in_life_history(state), line)).collect();
        }
        _ => {}
    }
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
