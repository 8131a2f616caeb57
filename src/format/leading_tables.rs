//! Reads the rule tables that come before a pattern in the same text.

use super::detect::{declared_kind, guess};
use super::error::Result;
use super::header::Header;
use super::lines::{Line, Lines};
use super::rule_text::World;
use crate::engine::Board;

/// Of the comments between a rule table and the pattern after it.
const MOST_HELD_BYTES: usize = 1 << 16;

/// Reads the rule files that begin at the unread line `start`. Returns whether a pattern follows them. If none does,
/// they open as in Golly: as an empty board in the first rule.
pub(super) fn read(lines: &mut Lines<'_>, start: usize, header: &mut Header) -> Result<bool> {
    for above in lines.unread.drain(..start).filter(|line| !line.bytes.is_empty()) {
        header.add_comment(&above.text(), &above)?;
    }
    let (mut line, mut comments) = (lines.unread[0].clone(), Vec::<Line>::new());
    let name = line.text().split_whitespace().nth(1).unwrap_or_default().to_owned();
    header.set_world(World { name, rule: None, board: Board::INFINITE }, &line);
    let mut bytes = 0;
    while lines.next(&mut line)? {
        // A table's description may show a pattern, but that comes before its transitions.
        if header.has_transitions && declared_kind(&line).is_some() {
            comments.into_iter().chain([line]).rev().for_each(|line| lines.unread.push_front(line));
            lines.look_ahead()?;
            return Ok(true);
        }
        // The comments right above a pattern are its own.
        if line.is_comment() && bytes < MOST_HELD_BYTES {
            bytes += line.bytes.len();
            comments.push(line.clone());
        } else {
            bytes = 0;
            let was_in_table = header.is_in_rule_text;
            comments
                .drain(..)
                .chain([line.clone()])
                .try_for_each(|line| header.add_to_rule_text(&line.text(), &line))?;
            if was_in_table && !header.is_in_rule_text && has_bare_cells_next(lines)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether the rest of a post is a pattern without a header.
fn has_bare_cells_next(lines: &mut Lines<'_>) -> Result<bool> {
    lines.look_ahead()?;
    let rest = lines.unread.make_contiguous();
    Ok(rest.iter().all(|line| declared_kind(line).is_none() && !line.bytes.starts_with(b"@RULE"))
        && guess(rest).is_some())
}
