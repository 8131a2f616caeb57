//! A rule as files name it: with a board, or with a remark after it.

use super::read_options::ReadOptions;
use super::rule_files;
use crate::engine::rule::names::notation_of;
use crate::engine::rule::notation::could_name_a_table;
use crate::engine::{Board, Config, Error, Overrides, Rule};

/// No name has more words.
const MOST_WORDS: usize = 8;

/// A rule with the board that its suffix names, if it has one. A table is looked for by its name.
pub(crate) fn parse_rule_and_board(
    text: &str,
    options: &ReadOptions,
    config: &Config,
) -> Result<(Rule, Option<Board>), Error> {
    let world = World::parse(text)?;
    Ok((
        rule_files::find(&world.name, world.rule, &Default::default(), &options.rule_folders, config)?,
        text.contains(':').then_some(world.board),
    ))
}

#[derive(Clone)]
pub(super) struct World {
    pub name: String,
    /// The built-in rule of this name, if there is one. A table may yet take its place.
    pub rule: Option<Rule>,
    pub board: Board,
}

impl World {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (name, suffix) = text.split_once(':').map_or((text, None), |(name, suffix)| (name, Some(suffix)));
        let (name, mut board) = (name.trim(), suffix.map_or(Ok(Board::INFINITE), Board::from_suffix)?);
        let rule = name
            .parse::<Rule>()
            .map(Some)
            .or_else(|error| if could_name_a_table(name) { Ok(None) } else { Err(error) })?;
        // Golly widens a board to twice the rule's range.
        for side in [&mut board.width, &mut board.height].into_iter().filter(|side| **side != 0) {
            *side = rule.filter(|rule| rule.range() > 1).map_or(*side, |rule| (2 * rule.range()).max(*side));
        }
        Ok(Self { name: name.into(), rule, board })
    }

    /// For a text that cannot be read, if all that is wrong with it is overridden.
    pub fn overridden(text: &str, overrides: Overrides) -> Option<Self> {
        // Cells that were joined to it must not be lost.
        let text = Some(text).filter(|text| !text.contains(['$', '!']))?;
        let (name, suffix) = text.split_once(':').map_or((text, None), |(name, suffix)| (name, Some(suffix)));
        let board = suffix.map_or(Ok(Board::INFINITE), Board::from_suffix).ok().or(overrides.board)?;
        let unknown = overrides.rule.map(|_| Self { name: name.trim().into(), rule: None, board });
        Some(Self { board, ..Self::parse(name).ok().or(unknown)? })
    }

    /// The rule that `text` starts with, and what follows it.
    pub fn split(text: &str) -> Result<(Self, &str), Error> {
        let is_break = |c: char| c.is_whitespace() || "(;#,".contains(c);
        let mut ends: Vec<usize> = text.match_indices(is_break).map(|(end, _)| end).take(4 * MOST_WORDS).collect();
        ends.push(text.len());
        let parsed = |end: usize| {
            let (rule, rest) = (text[..end].trim_end_matches([',', ';', '.', ' ']), text[end..].trim_start());
            let world = Some(rule).filter(|rule| rule.len() < 1000).and_then(|rule| Self::parse(rule).ok())?;
            // "Life without Deth" is not Life, and "B3/S23 :K9,9" is not on the plane.
            let is_name = world.rule.is_none()
                || notation_of(rule).is_some()
                || !rule.contains(|c: char| c.is_ascii_digit() || c == '/');
            let first_word = rest.split_whitespace().next().unwrap_or_default();
            let goes_on = rest.trim_start_matches(',').starts_with([':', '/']) && !rest.starts_with("//")
                || (rest.starts_with(',') && rest[1..].starts_with(char::is_alphanumeric))
                || (is_name && rest.starts_with(char::is_alphanumeric) && !could_be_runs(first_word));
            (!goes_on).then_some((world, rest))
        };
        ends.iter()
            .rev()
            .find_map(|&end| parsed(end))
            .map_or_else(|| Self::parse(without_remark(text)).map(|world| (world, "")), Ok)
    }
}

/// For a message about a rule that cannot be read.
fn without_remark(text: &str) -> &str {
    let end = [text.find(" ("), text.find(" #"), text.find('$').and_then(|cells| text[..cells].rfind(' '))];
    text[..end.into_iter().flatten().min().unwrap_or(text.len())].trim_end_matches([',', ';', ' '])
}

/// Whether it could be a part of RLE's cells, up to a `!`.
pub(super) fn could_be_runs(text: &str) -> bool {
    let (body, is_closed) = text.split_once('!').map_or((text, false), |(body, _)| (body, true));
    let is_made_of = |set: &str| body.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || set.contains(c));
    if body.contains('$') || is_closed {
        is_made_of("$.*bopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
    } else {
        is_made_of("bo.A") && body.contains(['b', 'o', 'A'])
    }
}
