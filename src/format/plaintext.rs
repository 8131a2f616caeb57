//! The formats that spell out every cell: plaintext, Life 1.05 and Life 1.06.

use std::io::{self, Read, Write};

use super::builder::Builder;
use super::error::Result;
use super::grid::{Alphabet, could_be_row};
use super::header::{Header, parse_point, strip_prefix_in_any_case, write_description};
use super::lines::{Line, Lines};
use super::rows;
use crate::engine::pattern::Content;
use crate::engine::{Cells, Config, Control, Error, Pattern, Point};

/// A plaintext file takes a byte for every cell, dead ones too.
const LARGEST_AREA: u128 = 1 << 32;

/// Reads rows of cells. Each `#P x y` line starts a new block there.
pub(super) fn read(mut lines: Lines<'_>, mut header: Header, is_life_105: bool, config: &Config) -> Result<Pattern> {
    let (mut builder, mut line) = (Builder::new(config), Line::default());
    let first_lines = lines.unread.make_contiguous();
    let alphabet = Alphabet::of(first_lines)?;
    let has_words = first_lines.iter().any(|line| line.bytes.starts_with(b"#") && !could_be_row(line));
    // With a line break for each cell, at worst.
    lines.earned_bytes = 2 * LARGEST_AREA as u64;
    let mut is_placed = is_life_105 || header.position.is_some();
    let mut block = header.position.take().unwrap_or_default();
    // The cell after the last one read, once the block has a row.
    let (mut next, mut has_rows): (Option<Point>, _) = (None, false);
    while lines.next(&mut line)? {
        if line.is_comment() && !alphabet.claims(&line, has_words) {
            if has_rows && starts_another(&line, &header) {
                header.notice_second_pattern(&line);
                break;
            }
            read_comment(&line, &mut header)?;
            if let Some(position) =
                header.position.take().or(line.bytes.eq_ignore_ascii_case(b"#P").then(Point::default))
            {
                (block, next, is_placed) = (position, None, true);
            }
            continue;
        }
        // Life 1.05 writes an empty row as a dot, so there a blank line is only spacing.
        if line.bytes.is_empty() && (is_life_105 || next.is_none()) {
            continue;
        }
        let column = block.x + alphabet.tidy(&mut line)?;
        let mut at =
            next.filter(|_| line.continues).unwrap_or(Point::new(column, next.map_or(block.y, |next| next.y + 1)));
        let mut index = 0;
        for run in line.bytes.chunk_by(|a, b| a == b) {
            if alphabet.cell(run[0]).ok_or_else(|| line.unexpected(index, &alphabet.describe()))? {
                builder.run(at, run.len() as i64).map_err(|error| line.engine_error(error))?;
            }
            (at.x, index) = (at.x + run.len() as i64, index + run.len());
        }
        (next, has_rows) = (Some(at), true);
    }
    header.position = is_placed.then(Point::default);
    header.with_cells(builder.finish())
}

fn is_signature(line: &Line) -> bool {
    strip_prefix_in_any_case(&line.text(), "#Life 1.0").is_some()
}

/// Of a comment that follows some cells.
fn starts_another(line: &Line, header: &Header) -> bool {
    is_signature(line)
        || (header.description.name.is_some() && strip_prefix_in_any_case(&line.text(), "!Name:").is_some())
}

fn read_comment(line: &Line, header: &mut Header) -> Result<()> {
    if is_signature(line) { Ok(()) } else { header.read_comment(line) }
}

/// Reads Life 1.06, and Xlife's lists: one live cell a line. In the latter, `#R x y` moves the cells that follow.
pub(super) fn read_coordinates(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut builder, mut line, mut has_cells) = (Builder::new(config), Line::default(), false);
    let is_xlife = !lines.unread.front().is_some_and(is_signature);
    while lines.next(&mut line)? {
        let text = line.text();
        if has_cells && line.is_comment() && starts_another(&line, &header) {
            header.notice_second_pattern(&line);
            break;
        } else if line.is_comment() {
            read_comment(&line, &mut header)?;
        } else if !text.is_empty() {
            has_cells = true;
            let offset = if is_xlife { header.list_offset } else { Point::default() };
            let cell =
                parse_point(&text).ok_or_else(|| line.error("expected a cell's x and y, as two whole numbers"))?;
            cell.and_then(|cell| builder.run(cell.offset(offset.x, offset.y), 1))
                .map_err(|error| line.engine_error(error))?;
        }
    }
    header.finish(Content::Cells(builder.finish()), None)
}

pub(super) fn write(pattern: &Pattern, cells: &Cells, out: &mut impl Write, control: &Control) -> Result<()> {
    let bounds = cells.bounds().unwrap_or_default();
    if cells.has_states() || pattern.rule.own_table().is_some() {
        return Err(
            Error::Invalid("a .cells file can hold neither states nor a rule table: use .rle or .mc".into()).into()
        );
    } else if bounds.area() > LARGEST_AREA {
        return Err(Error::Invalid(format!(
            "a {}x{} pattern is too large for a .cells file: use .rle or .mc",
            bounds.width(),
            bounds.height()
        ))
        .into());
    }
    write_description(&pattern.description, ["!Name:", "!Author:", "!"], out)?;
    writeln!(
        out,
        "!CXRLE Pos={},{} Gen={} Rule={}{}",
        bounds.left,
        bounds.top,
        pattern.generation,
        pattern.rule,
        pattern.board.suffix()
    )?;
    let mut at = bounds.corner();
    rows::each_run(cells, control, |start, length, _| {
        if start.y != at.y {
            out.write_all(b"\n")?;
            (at.y + 1..start.y).try_for_each(|_| out.write_all(b".\n"))?;
            at.x = bounds.left;
        }
        io::copy(&mut io::repeat(b'.').take((start.x - at.x) as u64).chain(io::repeat(b'O').take(length as u64)), out)?;
        at = start.offset(length, 0);
        Ok(())
    })?;
    Ok(writeln!(out)?)
}
