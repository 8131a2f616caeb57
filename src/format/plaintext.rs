//! The formats that spell out every cell: plaintext, Life 1.05 and Life 1.06.

use std::io::{self, Read, Write};

use super::builder::Builder;
use super::error::Result;
use super::header::{Header, parse_point, strip_prefix_in_any_case, write_description};
use super::lines::{Line, Lines};
use super::rows;
use crate::engine::pattern::Content;
use crate::engine::{Cells, Config, Control, Error, Pattern, Point};

/// A plaintext file takes a byte for every cell, dead ones too.
const LARGEST_AREA: u128 = 1 << 32;

pub(super) fn cell(byte: u8) -> Option<bool> {
    match byte {
        b'.' => Some(false),
        b'O' | b'o' | b'*' | b'X' | b'x' => Some(true),
        _ => None,
    }
}

/// Reads rows of cells. Each `#P x y` line starts a new block there.
pub(super) fn read(mut lines: Lines<'_>, mut header: Header, is_life_105: bool, config: &Config) -> Result<Pattern> {
    let (mut builder, mut line) = (Builder::new(config), Line::default());
    if is_life_105 {
        lines.next(&mut line)?;
    }
    let mut is_placed = is_life_105 || header.position.is_some();
    let mut block = header.position.take().unwrap_or_default();
    // The cell after the last one read, once the block has a row.
    let mut next: Option<Point> = None;
    while lines.next(&mut line)? {
        if line.is_comment() {
            header.read_comment(&line)?;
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
        let mut at = next.map_or(block, |next| if line.continues { next } else { Point::new(block.x, next.y + 1) });
        let mut index = 0;
        for run in line.bytes.chunk_by(|&a, &b| cell(a) == cell(b)) {
            if cell(run[0]).ok_or_else(|| line.unexpected(index, "a row of cells, where only . and O or * belong"))? {
                builder.run(at, run.len() as i64).map_err(|error| line.error(error))?;
            }
            (at.x, index) = (at.x + run.len() as i64, index + run.len());
        }
        next = Some(at);
    }
    header.position = is_placed.then(Point::default);
    header.with_cells(builder.finish())
}

/// Reads Life 1.06: one live cell a line.
pub(super) fn read_coordinates(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut builder, mut line) = (Builder::new(config), Line::default());
    while lines.next(&mut line)? {
        let text = line.text();
        if line.is_comment() && strip_prefix_in_any_case(&text, "#Life").is_none() {
            header.read_comment(&line)?;
        } else if !line.is_comment() && !text.is_empty() {
            let cell =
                parse_point(&text).ok_or_else(|| line.error("expected a cell's x and y, as two whole numbers"))?;
            cell.and_then(|cell| builder.run(cell, 1)).map_err(|error| line.error(error))?;
        }
    }
    header.finish(Content::Cells(builder.finish()), None)
}

pub(super) fn write(pattern: &Pattern, cells: &Cells, out: &mut impl Write, control: &Control) -> Result<()> {
    let bounds = cells.bounds().unwrap_or_default();
    if bounds.area() > LARGEST_AREA {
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
    rows::each_run(cells, control, |start, length| {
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
