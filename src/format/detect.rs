//! Recognises a format from the first lines of a text.

use super::error::Result;
use super::header::{Header, parse_point, strip_prefix_in_any_case};
use super::lines::{Line, Lines};
use super::{apgcode, macrocell, plaintext, rle};
use crate::engine::{Config, Pattern};

/// How much text that is no comment is looked at before deciding.
const LOOKAHEAD_LINES: usize = 200;
const LOOKAHEAD_BYTES: usize = 1 << 20;
/// Without a header to vouch for the cells, more lines of text than this above them are prose.
const MOST_TITLE_LINES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    Apgcode,
}

pub(super) fn read(mut lines: Lines<'_>, config: &Config) -> Result<Pattern> {
    let (mut header, mut line) = (Header::default(), Line::default());
    let (mut seen, mut seen_bytes, mut declared): (Vec<Line>, _, _) = (Vec::new(), 0, None);
    while declared.is_none() && seen.len() < LOOKAHEAD_LINES && seen_bytes < LOOKAHEAD_BYTES && lines.next(&mut line)? {
        declared = declared_kind(&line)?;
        if declared.is_none() && seen.is_empty() && line.is_comment() && line.bytes != b"!" {
            header.read_comment(&line)?;
        } else if !(seen.is_empty() && line.bytes.is_empty()) {
            seen_bytes += line.bytes.len();
            seen.push(line.clone());
        }
    }
    let guessed = guess(&seen)
        .filter(|&(kind, start)| declared.is_none() || (kind == Kind::Rle && seen[start].bytes.contains(&b'$')));
    let Some((kind, start)) = guessed.or(declared.map(|kind| (kind, seen.len() - 1))) else {
        // Only our own settings line vouches for an empty plaintext file.
        if seen.is_empty() && header.position.is_some() {
            return header.with_cells(Default::default());
        }
        let first = seen.iter().find(|line| is_content(line));
        let cause = if first.is_some() {
            "this is not RLE, plaintext, Life 1.05, Life 1.06, macrocell or an apgcode"
        } else {
            "there is no pattern here"
        };
        return Err(first.unwrap_or(&line).error(cause));
    };
    lines.unread = seen.split_off(start).into();
    let mut titles = Vec::new();
    for line in seen.iter().filter(|line| !line.bytes.is_empty()) {
        if line.is_comment() { header.read_comment(line)? } else { titles.push(line) }
    }
    for title in titles {
        match header.description.name {
            None => header.description.name = Some(title.text().into_owned()),
            Some(_) => header.add_comment(&title.text(), title)?,
        }
    }
    match kind {
        Kind::Rle => rle::read(lines, header, config),
        Kind::Plaintext => plaintext::read(lines, header, false, config),
        Kind::Life105 => plaintext::read(lines, header, true, config),
        Kind::Life106 => plaintext::read_coordinates(lines, header, config),
        Kind::Macrocell => macrocell::read(lines, header, config),
        Kind::Apgcode => {
            let line = &lines.unread[0];
            let code = line.text().to_ascii_lowercase();
            let cells = apgcode::decode(&code).map_err(|cause| line.error(cause))?;
            header.description.name.get_or_insert(code);
            header.with_cells(cells)
        }
    }
}

/// The format that a line announces.
fn declared_kind(line: &Line) -> Result<Option<Kind>> {
    let text = line.text();
    let after = |prefix: &str| strip_prefix_in_any_case(&text, prefix).map(str::trim);
    Ok(match after("#Life") {
        Some("1.05") => Some(Kind::Life105),
        Some("1.06") => Some(Kind::Life106),
        _ if after("#MCell").is_some() => {
            return Err(line.error("this is an MCell file, which Lifescope does not read"));
        }
        _ if after("[M2]").is_some() => Some(Kind::Macrocell),
        _ => rle::is_header(&text).then_some(Kind::Rle),
    })
}

fn is_content(line: &Line) -> bool {
    !line.bytes.is_empty() && !line.is_comment()
}

/// The format of a text without a header, and the line on which its cells start.
fn guess(lines: &[Line]) -> Option<(Kind, usize)> {
    let starts = (0..lines.len()).filter(|&index| is_content(&lines[index])).take(MOST_TITLE_LINES + 1);
    starts.into_iter().find_map(|start| {
        let body = &lines[start..];
        let content = || body.iter().filter(|line| is_content(line));
        let is_row = |line: &Line| line.bytes.iter().all(|&byte| plaintext::cell(byte).is_some());
        let has_life = || content().any(|line| line.bytes.iter().any(|&byte| plaintext::cell(byte) == Some(true)));
        // A bad row further down is reported by the reader, with its line.
        let starts_as_grid = content().take(2).all(is_row) && body[0].bytes.contains(&b'.') && start == 0;
        let kind = if (content().all(is_row) || starts_as_grid) && (start == 0 || has_life()) {
            Kind::Plaintext
        } else if content().all(|line| parse_point(&line.text()).is_some()) {
            Kind::Life106
        } else if content().count() == 1 && apgcode::is_apgcode(&body[0].text()) {
            Kind::Apgcode
        } else {
            looks_like_rle(body).then_some(Kind::Rle)?
        };
        Some((kind, start))
    })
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
                is_made_of(&body, b"boBO$.A* \t")
            } else {
                is_made_of(&body, b"boBO") && (is_closed || has(b"23456789"))
            })
}
