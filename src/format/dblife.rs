//! David Bell's dblife format, as Golly reads it: comments after `!`, and rows with run counts.

use super::builder::Builder;
use super::error::Result;
use super::header::Header;
use super::lines::{Line, Lines};
use crate::engine::{COORDINATE_LIMIT, Config, Error, Pattern, Point};

/// Such as `3k2h@!`, which moves dblife's cursor to the top left cell.
fn is_command(line: &Line) -> bool {
    let moves = line.bytes.strip_suffix(b"@!").or(line.bytes.strip_suffix(b"@"));
    moves.is_some_and(|moves| moves.iter().all(|byte| byte.is_ascii_digit() || b"hjklHJKL".contains(byte)))
}

fn is_row(line: &Line) -> bool {
    line.bytes.iter().all(|byte| byte.is_ascii_digit() || b".Oo*".contains(byte))
}

/// Whether these first lines that are no comments are dblife, and no plain grid.
pub(super) fn is_dblife<'a>(mut content: impl Iterator<Item = &'a Line> + Clone) -> bool {
    let has_count = |line: &Line| {
        let is_number = |run: &[u8]| matches!(run, [b'2'..=b'9', ..] | [b'1', _, ..]);
        is_row(line) && line.bytes.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).any(is_number)
    };
    let has_life = content.clone().any(|line| line.bytes.iter().any(|byte| b"Oo*".contains(byte)));
    // A number above a grid is its title.
    let starts_well = content
        .clone()
        .next()
        .is_some_and(|first| is_command(first) || (is_row(first) && !first.bytes.iter().all(u8::is_ascii_digit)));
    has_life && starts_well && content.any(|line| (is_command(line) && line.bytes.len() > 1) || has_count(line))
}

pub(super) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut builder, mut line) = (Builder::new(config), Line::default());
    let (mut at, mut count, mut has_rows) = (Point::new(0, -1), 0i64, false);
    while lines.next(&mut line)? {
        if line.is_comment() {
            header.read_comment(&line)?;
        } else if is_command(&line) && has_rows {
            header.notice_second_pattern(&line);
            break;
        } else if !is_command(&line) && (has_rows || !line.bytes.is_empty()) {
            if !line.continues {
                (at, count, has_rows) = (Point::new(0, at.y + 1), 0, true);
            }
            for (index, &byte) in line.bytes.iter().enumerate() {
                match byte {
                    b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0').into()),
                    _ if count >= COORDINATE_LIMIT - at.x => return Err(line.error(Error::CoordinateLimit)),
                    b'.' | b'O' | b'o' | b'*' => {
                        let run = std::mem::take(&mut count).max(1);
                        if byte != b'.' {
                            builder.run(at, run).map_err(|error| line.engine_error(error))?;
                        }
                        at.x += run;
                    }
                    _ => return Err(line.unexpected(index, "a dblife row, where only counts, . and O belong")),
                }
            }
            if count > 1 {
                header.notice("as in Golly, a count at the end of a dblife row adds no empty rows".into());
            }
        }
    }
    header.with_cells(builder.finish())
}
