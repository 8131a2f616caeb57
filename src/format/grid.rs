//! Which characters of a grid are dead cells, and which live ones. People use many, so that is decided
//! from its first rows, and whatever could be read in two ways is an error.

use std::collections::BTreeSet;

use super::error::Result;
use super::lines::{Indent, Line};

/// These mean a live cell in any mix, where the dead ones are dots.
const USUAL: &[u8] = b"Oo*Xx";
/// These do only as the one symbol beside the dead one.
const UNUSUAL: &[u8] = b"#01@";
const DEAD: &[u8] = b"._-";

fn is_symbol(byte: &u8) -> bool {
    USUAL.contains(byte) || UNUSUAL.contains(byte) || DEAD.contains(byte) || *byte == b' '
}

/// A bare `#O` names no author.
pub(super) fn could_be_row(line: &Line) -> bool {
    !line.bytes.is_empty() && line.bytes.iter().all(is_symbol) && !line.bytes.eq_ignore_ascii_case(b"#O")
}

pub(super) fn is_all_dead(line: &Line) -> bool {
    line.bytes.iter().all(|byte| DEAD.contains(byte) || *byte == b' ')
}

pub(super) struct Alphabet {
    dead: u8,
    /// None is the usual ones.
    live: Option<u8>,
    /// Whether there is a space between any two cells.
    is_spread: bool,
    /// The indents that shift no row. Where spaces are cells, only the least.
    margins: Vec<Indent>,
    /// Of all the first rows, if they have the same. Then no indent can be missing cells.
    width: Option<usize>,
}

impl Alphabet {
    /// From the first lines of a grid, with their comments.
    pub fn of(lines: &[Line]) -> Result<Self> {
        let candidates = || lines.iter().filter(|line| could_be_row(line));
        let has_usual = candidates().any(|line| line.bytes.iter().any(|byte| USUAL.contains(byte)));
        let has_words = lines.iter().any(|line| line.bytes.starts_with(b"#") && !could_be_row(line));
        // Among other comments, and beside other live cells, a line of hashes is only a rule across the page.
        let is_banner = |line: &Line| has_usual && (has_words || line.bytes == b"#") && is_decoration(line);
        let rows: Vec<&Line> = candidates().filter(|line| !is_banner(line)).collect();
        let is_spread =
            rows.len() > 1 && rows.iter().all(|row| row.bytes.len() == rows[0].bytes.len() && is_spread_out(row));
        let symbols: BTreeSet<u8> =
            rows.iter().flat_map(|row| &row.bytes).copied().filter(|&byte| byte != b' ').collect();
        let marked_dead = DEAD.iter().copied().find(|dead| symbols.contains(dead));
        let is_binary = symbols.iter().eq(b"01");
        let has_gaps = rows.iter().any(|row| row.bytes.contains(&b' ') || row.indent != rows[0].indent);
        let dead = marked_dead.or(is_binary.then_some(b'0')).unwrap_or(if has_gaps { b' ' } else { b'.' });
        let live: Vec<u8> = symbols.iter().copied().filter(|&symbol| symbol != dead).collect();

        let has_two = live.iter().any(|symbol| !symbol.eq_ignore_ascii_case(&live[0]));
        if let Some(row) = rows.first().filter(|_| marked_dead.is_none() && (has_two || (live == b"0" && !has_gaps))) {
            let names: Vec<String> = live.iter().map(|&symbol| format!("{:?}", char::from(symbol))).collect();
            return Err(row.error(format!(
                "it is not clear whether {} is a live cell: use . for dead cells, and O for live ones",
                names.join(" or ")
            )));
        }
        let live = live.first().copied().filter(|symbol| live.len() == 1 && UNUSUAL.contains(symbol));
        let bare_hash =
            lines.windows(2).find(|pair| pair[1].bytes == b"#" && pair[0].is_comment() && !could_be_row(&pair[0]));
        if let Some(pair) = bare_hash.filter(|_| live == Some(b'#')) {
            return Err(pair[1].error("it is not clear whether this # is a comment or a live cell"));
        }
        let least = rows.iter().map(|row| row.indent).min().unwrap_or_default();
        let of_full_rows = rows.iter().filter(|row| row.bytes[0] == dead).map(|row| row.indent);
        let width = rows
            .first()
            .map(|first| first.bytes.len())
            .filter(|&width| rows.iter().all(|row| row.bytes.len() == width));
        let margins = [least].into_iter().chain(of_full_rows).collect();
        Ok(Self { dead, live, is_spread: is_spread && dead != b' ', margins, width })
    }

    /// Whether a line that starts with `#` is cells, or at least too much like them to be dropped.
    pub fn claims(&self, line: &Line, has_words: bool) -> bool {
        could_be_row(line) && (self.live == Some(b'#') || !(is_decoration(line) && (has_words || line.bytes == b"#")))
    }

    /// None if it is no cell.
    pub fn cell(&self, byte: u8) -> Option<bool> {
        let is_alive = self.live.map_or_else(|| matches!(byte, b'O' | b'o' | b'*' | b'X' | b'x'), |live| live == byte);
        (is_alive || byte == self.dead).then_some(is_alive)
    }

    /// Leaves only the cells in the line, and returns the column of the first.
    pub fn tidy(&self, line: &mut Line) -> Result<i64> {
        if self.is_spread && is_spread_out(line) {
            line.bytes.retain(|&byte| byte != b' ');
            return Ok(0);
        }
        match (line.bytes.first(), line.indent, self.margins[0]) {
            (None, ..) => Ok(0),
            (_, indent, margin) if self.dead == b' ' && indent.tabs == margin.tabs && !line.continues => {
                Ok(indent.spaces as i64 - margin.spaces as i64)
            }
            _ if self.dead == b' ' => {
                Err(line.error("spaces are dead cells here, so a row can have no tab, and at most a million cells"))
            }
            (Some(&first), indent, _)
                if line.continues
                    || first == self.dead
                    || self.margins.contains(&indent)
                    || self.width == Some(line.bytes.len()) =>
            {
                Ok(0)
            }
            _ => Err(line.error("it is not clear whether the spaces before this row are dead cells")),
        }
    }

    pub fn describe(&self) -> String {
        let dead = if self.dead == b' ' { "spaces".into() } else { char::from(self.dead).to_string() };
        let live = self.live.map_or("O or *".into(), |live| char::from(live).to_string());
        format!("a row of cells, where only {dead} and {live} belong")
    }
}

/// Such as `#####` or `# -----`.
fn is_decoration(line: &Line) -> bool {
    line.bytes.starts_with(b"#")
        && (line.bytes.iter().all(|byte| b"# -_".contains(byte)) || line.bytes.iter().all(|byte| b"# *".contains(byte)))
}

fn is_spread_out(row: &Line) -> bool {
    row.bytes.len() > 1 && row.bytes.iter().enumerate().all(|(index, &byte)| (byte == b' ') == (index % 2 == 1))
}
