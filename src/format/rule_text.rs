//! A rule as files name it: with a board, with markings, or with a remark after it.

use crate::engine::rule::names::notation_of;
use crate::engine::{Board, Error, Rule};

/// No name has more words.
const MOST_WORDS: usize = 8;

/// A rule with the board that its suffix names, if it has one.
pub(crate) fn parse_rule_and_board(text: &str) -> Result<(Rule, Option<Board>), Error> {
    match text.split_once(':') {
        Some((rule, suffix)) => Ok((rule.parse()?, Some(Board::from_suffix(suffix)?))),
        None => Ok((text.parse()?, None)),
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct World {
    pub rule: Rule,
    pub board: Board,
    /// The name, if it is a History or a Super rule: odd states are alive, and the rest is decoration.
    pub marked: Option<String>,
}

impl World {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (name, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        let lower = name.trim().to_ascii_lowercase();
        let base = lower.strip_suffix("history").or(lower.strip_suffix("super"));
        let base =
            base.map(|base| if base.is_empty() { "life" } else { base }).filter(|base| base.parse::<Rule>().is_ok());
        let (rule, board) = parse_rule_and_board(&format!("{}{suffix}", base.unwrap_or(name)))?;
        Ok(Self { rule, board: board.unwrap_or_default(), marked: base.map(|_| name.trim().into()) })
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
            let is_name = notation_of(rule).is_some() || !rule.contains(|c: char| c.is_ascii_digit() || c == '/');
            let first_word = rest.split_whitespace().next().unwrap_or_default();
            let goes_on = rest.trim_start_matches(',').starts_with([':', '/']) && !rest.starts_with("//")
                || (rest.starts_with(',') && rest[1..].starts_with(|c: char| c.is_ascii_digit()))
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
