//! Catagolue's apgcodes, whose cells are in extended Wechsler format: strips five cells high, a
//! character for each column.

use crate::engine::block::bits;
use crate::engine::{Cells, Point};

pub(crate) fn is_apgcode(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let Some((prefix, cells)) = text.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].into_iter().find_map(|kind| prefix.strip_prefix(kind));
    number.is_some_and(|number| number.parse::<u64>().is_ok())
        && !cells.is_empty()
        && cells.chars().all(|c| c.is_ascii_alphanumeric())
}

/// `code` is in lower case.
pub(crate) fn decode(code: &str) -> Result<Cells, String> {
    let (prefix, body) = code.split_once('_').unwrap_or_default();
    let (mut cells, mut at, mut symbols) = (Cells::default(), Point::default(), body.chars());
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => at.x += 2,
            'x' => at.x += 3,
            'y' => {
                at.x += 4 + i64::from(
                    symbols
                        .next()
                        .and_then(|count| count.to_digit(36))
                        .ok_or("this apgcode ends in a y without a count")?,
                )
            }
            'z' => at = Point::new(0, at.y + 5),
            _ => {
                let column = symbol.to_digit(32).ok_or_else(|| format!("unexpected {symbol:?} in an apgcode"))?;
                bits(column.into()).for_each(|row| cells.insert(at.offset(0, row as i64)));
                at.x += 1;
            }
        }
    }
    match prefix.strip_prefix("xs").and_then(|claimed| claimed.parse::<u64>().ok()) {
        Some(claimed) if claimed != cells.population() => {
            Err(format!("this apgcode claims {claimed} cells but has {}", cells.population()))
        }
        _ => Ok(cells),
    }
}

/// The part of an apgcode up to and including the underscore.
pub(crate) fn prefix(period: u32, displacement: Point, population: usize) -> String {
    match period {
        _ if displacement != Point::default() => format!("xq{period}_"),
        1 => format!("xs{population}_"),
        _ => format!("xp{period}_"),
    }
}

/// The part of an apgcode after the underscore, for cells in one phase and orientation.
pub(crate) fn wechsler(cells: impl Iterator<Item = Point> + Clone) -> String {
    let (left, top) = cells.clone().fold((i64::MAX, i64::MAX), |(left, top), cell| (left.min(cell.x), top.min(cell.y)));
    let mut sorted: Vec<_> = cells.map(|cell| ((cell.y - top) / 5, cell.x - left, (cell.y - top) % 5)).collect();
    sorted.sort_unstable();
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('0');
    let (mut text, mut strip, mut next_x) = (String::new(), 0, 0);
    for column in sorted.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (column_strip, x, _) = column[0];
        while strip < column_strip {
            text.push('z');
            (strip, next_x) = (strip + 1, 0);
        }
        let mut gap = x - next_x;
        while gap > 39 {
            text.push_str("yz");
            gap -= 39;
        }
        match gap {
            0..4 => text.push_str(["", "0", "w", "x"][gap as usize]),
            _ => text.extend(['y', digit(gap - 4)]),
        }
        text.push(digit(column.iter().map(|&(_, _, row)| 1 << row).sum()));
        next_x = x + 1;
    }
    if text.is_empty() { "0".into() } else { text }
}
