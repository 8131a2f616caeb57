//! Recognises a format from the first lines of a text.

use super::error::{FormatError, Result};
use super::grid::{could_be_row, is_all_dead};
use super::header::{Header, LOST_BREAKS, parse_point, strip_prefix_in_any_case};
use super::lines::{Line, Lines};
use super::rle::{self, size_line};
use super::rule_text::{World, could_be_runs};
use super::{apgcode, dblife, macrocell, mcell, plaintext};
use crate::engine::{Board, Config, Pattern};

/// Without a header to vouch for the cells, more lines of text than this above them are prose.
const MOST_TITLE_LINES: usize = 3;

/// Of the comments between a rule table and the pattern after it.
const MOST_HELD_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Dblife,
    Macrocell,
    MCell,
    Apgcode,
}

pub(super) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    lines.look_ahead()?;
    let table = lines.unread.iter().position(|line| line.bytes.starts_with(b"@RULE"));
    if let Some(start) = table
        && matches!(recognise(&mut lines.unread.range(..start).cloned().collect()), Ok(None))
        && !read_tables(&mut lines, start, &mut header)?
    {
        return header.with_cells(Default::default());
    }
    let mut seen = Vec::from(std::mem::take(&mut lines.unread));
    let Some((kind, start)) = recognise(&mut seen)? else {
        for line in seen.iter().take_while(|line| !is_content(line)).filter(|line| line.is_comment()) {
            header.read_comment(line)?;
        }
        // Only our own settings line vouches for an empty plaintext file.
        let is_ours = seen.iter().any(|line| line.bytes.starts_with(b"!CXRLE")) && !seen.iter().any(is_content);
        return if is_ours { header.with_cells(Default::default()) } else { Err(refusal(&seen)) };
    };
    header.has_rule_tag = matches!(kind, Kind::Macrocell | Kind::Life105 | Kind::Life106);
    let (titles, rest): (Vec<Line>, Vec<Line>) = seen.drain(..start).partition(is_content);
    // What a grid's first rows are is for its reader to say.
    let (comments, kept) = if kind == Kind::Plaintext { (Vec::new(), rest) } else { (rest, Vec::new()) };
    lines.unread = kept.into_iter().chain(seen).collect();
    comments.iter().filter(|line| line.is_comment()).try_for_each(|line| header.read_comment(line))?;
    let is_named =
        lines.unread.iter().take_while(|line| !is_content(line)).any(|line| line.bytes.starts_with(b"!Name:"));
    for title in titles {
        match header.description.name {
            None if !is_named => header.description.name = Some(title.text().into_owned()),
            _ => header.add_comment(&title.text(), &title)?,
        }
    }
    match kind {
        Kind::Rle => rle::reader::read(lines, header, config),
        Kind::Plaintext => plaintext::read(lines, header, false, config),
        Kind::Life105 => plaintext::read(lines, header, true, config),
        Kind::Life106 => plaintext::read_coordinates(lines, header, config),
        Kind::Dblife => dblife::read(lines, header, config),
        Kind::Macrocell => macrocell::reader::read(lines, header, config),
        Kind::MCell => mcell::read(lines, header, config),
        Kind::Apgcode => {
            let line = &lines.unread[0];
            let text = line.text();
            let (code, rule) = apgcode::split_address(&text).unwrap_or_default();
            let code = code.to_ascii_lowercase();
            rule.into_iter().for_each(|rule| header.read_rule(rule, line));
            let rule = header.bad_rule.take().map_or_else(|| header.find_rule(), Err)?;
            // Without a rule of its own, its layers are those of the one that it is to run under.
            let rule = header.overrides.rule.filter(|_| header.world.is_none()).unwrap_or(rule);
            let cells = apgcode::decode_in(&code, rule).map_err(|cause| line.error(cause))?;
            header.set_world(World { name: rule.to_string(), rule: Some(rule), board: header.board() }, line);
            header.description.name.get_or_insert(code);
            lines
                .unread
                .iter()
                .skip(1)
                .filter(|line| is_content(line))
                .take(1)
                .for_each(|line| header.notice_second_pattern(line));
            header.with_cells(cells)
        }
    }
}

/// Reads the rule files that begin at the unread line `start`. Returns whether a pattern follows them. If none does,
/// they open as in Golly: as an empty board in the first rule.
fn read_tables(lines: &mut Lines<'_>, start: usize, header: &mut Header) -> Result<bool> {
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

/// The format, and the line on which its reader starts. Joined lines are taken apart.
fn recognise(seen: &mut Vec<Line>) -> Result<Option<(Kind, usize)>> {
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

fn refusal(seen: &[Line]) -> FormatError {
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
fn declared_kind(line: &Line) -> Option<Kind> {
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

fn is_content(line: &Line) -> bool {
    !line.bytes.is_empty() && !line.is_comment()
}

/// The format of a text without a header, and the line on which its cells start.
fn guess(lines: &[Line]) -> Option<(Kind, usize)> {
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
