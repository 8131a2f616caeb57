//! Writes RLE as Golly does. A rule table follows the cells.

use std::io::{self, Write};

use crate::engine::{Cells, Control, Pattern};
use crate::format::error::Result;
use crate::format::header::write_description;
use crate::format::rows;

const LINE_LENGTH: usize = 70;

pub(crate) fn write(pattern: &Pattern, cells: &Cells, out: &mut impl Write, control: &Control) -> Result<()> {
    let bounds = cells.bounds().unwrap_or_default();
    // Golly looks for this on the first line only.
    write!(out, "#CXRLE Pos={},{}", bounds.left, bounds.top)?;
    if pattern.generation != 0 {
        write!(out, " Gen={}", pattern.generation)?;
    }
    writeln!(out)?;
    write_description(&pattern.description, ["#N", "#O", "#C"], out)?;
    writeln!(
        out,
        "x = {}, y = {}, rule = {}{}",
        bounds.width(),
        bounds.height(),
        pattern.rule,
        pattern.board.suffix()
    )?;

    let mut column = 0;
    let mut token = |count: i64, symbol: &[u8]| -> io::Result<()> {
        let length = if count > 1 { count.ilog10() as usize + 1 + symbol.len() } else { count as usize * symbol.len() };
        if column + length > LINE_LENGTH {
            column = 0;
            out.write_all(b"\n")?;
        }
        column += length;
        match count {
            0 => return Ok(()),
            1 => {}
            2..10 => out.write_all(&[b'0' + count as u8])?,
            _ => write!(out, "{count}")?,
        }
        out.write_all(symbol)
    };
    let (mut at, has_states) = (bounds.corner(), pattern.rule.states() > 2);
    rows::each_run(cells, control, |start, length, state| {
        token(start.y - at.y, b"$")?;
        token(start.x - if start.y == at.y { at.x } else { bounds.left }, if has_states { b"." } else { b"b" })?;
        at = start.offset(length, 0);
        let letters = [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24];
        token(length, if has_states { &letters[usize::from(state <= 24)..] } else { b"o" })
    })?;
    token(1, b"!")?;
    Ok(write!(out, "\n{}", pattern.rule.own_table().map_or("", |table| &table.text))?)
}
