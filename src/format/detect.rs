//! Recognises a format from the first lines of a text.

use super::error::{FormatError, Result};
use super::grid::{could_be_row, is_all_dead};
use super::header::{LOST_BREAKS, parse_point, strip_prefix_in_any_case};
use super::lines::Line;
use super::rle::size_line;
use super::rule_text::could_be_runs;
use super::{apgcode, dblife};

/// Without a header to vouch for the cells, more lines of text than this above them are prose.
const MOST_TITLE_LINES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Dblife,
    Macrocell,
    MCell,
    Apgcode,
}

/// The format, and the line on which its reader starts. Joined lines are taken apart.
pub(super) fn recognise(seen: &mut Vec<Line>) -> Result<Option<(Kind, usize)>> {
    if let Some((kind, start)) = seen.iter().enumerate().find_map(|(index, line)| Some((declared_kind(line)?, index))) {
        // Cells without a header come first, if another pattern follows them.
        let is_whole = |&(kind, first): &(Kind, usize)| kind == Kind::Rle && seen[first].bytes.contains(&b'$');
        return Ok(guess(&seen[..start]).filter(is_whole).or(Some((kind, start))));
    }
    let guessed = guess(seen);
    let above = &seen[..guessed.map_or(seen.len(), |(_, start)| start)];
    let mut joined = (above.iter().enumerate().filter(|(_, line)| !line.bytes.starts_with(b"!")))
        .filter_map(|(index, line)| Some((index, size_line::unjoined(line)?)));
    match (guessed, joined.next()) {
        (None | Some((Kind::Rle, _)), Some((index, parts))) => {
            let header = index + parts.len() - 1;
            seen.splice(index..=index, parts);
            Ok(Some((Kind::Rle, header)))
        }
        (Some((kind, _)), _) => above.iter().try_for_each(|line| check_is_no_cells(line, kind)).map(|()| guessed),
        (None, _) => Ok(None),
    }
}

/// Of a line above cells that have no header.
fn check_is_no_cells(line: &Line, kind: Kind) -> Result<()> {
    let text = line.text();
    let is_mostly = |text: &str, set: &str| {
        let marks = || text.chars().filter(|c| !c.is_whitespace());
        marks().count() > 0 && 3 * marks().filter(|&c| set.contains(c)).count() >= 2 * marks().count()
    };
    let mut words = text.split_whitespace();
    let is_doubtful = match kind {
        Kind::Rle => words
            .next_back()
            .is_some_and(|last| last.contains('$') && !last.contains('!') && is_mostly(last, "0123456789bo$")),
        _ if line.is_comment() => false,
        Kind::Plaintext => {
            let first = words.next().unwrap_or_default();
            let is_row = |text: &str| text.contains(['.', 'O', '*', 'X', '#']) && is_mostly(text, ".Oo*Xx#0");
            !is_all_dead(line)
                && (is_mostly(&text, ".O*X#0■□█●○·") || (first.contains('.') && is_row(first)) || could_be_row(line))
        }
        Kind::Life106 => words.count() > 1 && is_mostly(&text, "0123456789-,"),
        _ => false,
    };
    if is_doubtful {
        Err(line.error("this looks like cells, but cannot be read with the rest: mend it, or take it out"))
    } else {
        Ok(())
    }
}

pub(super) fn refusal(seen: &[Line]) -> FormatError {
    let has_cells =
        |line: &&Line| line.text().split_whitespace().skip(1).any(|word| word.contains('$') && could_be_runs(word));
    match (seen.iter().find(|line| is_content(line)), seen.iter().find(has_cells)) {
        (Some(line), _) if line.bytes.contains(&0) => {
            line.error("this is no text, or it is UTF-16 without a byte order mark")
        }
        (_, Some(line)) => line.error(LOST_BREAKS),
        (Some(line), _) => line.error(
            "this is not RLE, plaintext, Life 1.05, Life 1.06, dblife, MCell, macrocell, an apgcode or a picture",
        ),
        (None, None) => seen.last().unwrap_or(&Line::default()).error("there is no pattern here"),
    }
}

/// The format that a line announces.
pub(super) fn declared_kind(line: &Line) -> Option<Kind> {
    let text = line.text();
    let after = |prefix: &str| strip_prefix_in_any_case(&text, prefix).map(str::trim);
    match after("#Life") {
        Some("1.05") => Some(Kind::Life105),
        Some("1.06") => Some(Kind::Life106),
        _ if after("#MCell").is_some() => Some(Kind::MCell),
        _ if after("[M2]").is_some() => Some(Kind::Macrocell),
        _ => size_line::is_header(line).then_some(Kind::Rle),
    }
}

pub(super) fn is_content(line: &Line) -> bool {
    !line.bytes.is_empty() && !line.is_comment()
}

/// The format of a text without a header, and the line on which its cells start.
pub(super) fn guess(lines: &[Line]) -> Option<(Kind, usize)> {
    let starts = (0..lines.len()).filter(|&index| is_content(&lines[index])).take(MOST_TITLE_LINES + 1);
    let guessed = starts.enumerate().find_map(|(titles, start)| {
        let body = &lines[start..];
        let content = || body.iter().filter(|line| is_content(line));
        let has_life = || body.iter().any(|line| could_be_row(line) && !is_all_dead(line));
        // A bad row further down is reported by the reader, with its line.
        let starts_as_grid = content().take(2).all(could_be_row) && body[0].bytes.contains(&b'.') && titles == 0;
        let is_underline = titles > 0
            && is_all_dead(&body[0])
            && !body[0].bytes.contains(&b'.')
            && content().any(|line| line.bytes.contains(&b'.'));
        let kind = if content().all(|line| parse_point(&line.text()).is_some()) {
            Kind::Life106
        } else if dblife::is_dblife(content()) && (lines[0].bytes.starts_with(b"!") || body[0].bytes.contains(&b'@')) {
            Kind::Dblife
        } else if (content().all(could_be_row) || starts_as_grid) && (titles == 0 || has_life()) && !is_underline {
            Kind::Plaintext
        } else if content().all(|line| apgcode::split_address(&line.text()).is_some()) {
            Kind::Apgcode
        } else {
            looks_like_rle(body).then_some(Kind::Rle)?
        };
        Some((kind, start))
    });
    // Every row may start with a live cell that is written as #.
    let is_hashes =
        !lines.iter().any(is_content) && lines.iter().any(|line| could_be_row(line) && line.bytes.len() > 1);
    guessed.or(is_hashes.then_some((Kind::Plaintext, 0)))
}

fn looks_like_rle(lines: &[Line]) -> bool {
    let text = lines.iter().filter(|line| !line.bytes.starts_with(b"#")).flat_map(|line| &line.bytes).copied();
    let is_closed = text.clone().any(|byte| byte == b'!');
    let body: Vec<u8> = text.take_while(|&byte| byte != b'!').collect();
    let has = |set: &[u8]| body.iter().any(|byte| set.contains(byte));
    let is_made_of = |bytes: &[u8], set: &[u8]| bytes.iter().all(|byte| byte.is_ascii_digit() || set.contains(byte));
    // "Bob" or "2024" above the cells is a title, and "Boo!" is no pattern.
    let first = lines[0].bytes.split(|&byte| byte == b'!').next().unwrap_or_default();
    let is_word = |bytes: &[u8]| {
        bytes.iter().all(u8::is_ascii_alphabetic)
            && bytes.iter().any(u8::is_ascii_uppercase)
            && bytes.iter().any(u8::is_ascii_lowercase)
    };
    if is_word(first) || is_made_of(first, b" ") {
        return false;
    }
    // A bad character further down is reported by the reader, with its line.
    let starts_with_rows = first.contains(&b'$') && first.len() > 20 && is_made_of(first, b"bo$");
    starts_with_rows
        || (has(b"oOA*")
            && if has(b"$") {
                is_made_of(&body, b"boBOpqrstuvwxyz$.A* \t")
            } else {
                is_made_of(&body, b"boBO") && (is_closed || has(b"23456789"))
            })
}
