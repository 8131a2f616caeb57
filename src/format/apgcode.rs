//! Catagolue's apgcodes, whose cells are in extended Wechsler format: strips five cells high, a
//! character for each column. With more than two states, a code has a layer for each bit of them.

use crate::engine::block::bits;
use crate::engine::{Blend, Cells, Point, Rule};

/// Enough for 256 states of Generations.
const MOST_LAYERS: usize = 10;

pub(crate) fn is_apgcode(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let Some((prefix, cells)) = text.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].into_iter().find_map(|kind| prefix.strip_prefix(kind));
    number.is_some_and(|number| number.parse::<u64>().is_ok())
        && cells.split('_').count() <= MOST_LAYERS
        && cells.split('_').all(|layer| !layer.is_empty() && layer.chars().all(|c| c.is_ascii_alphanumeric()))
}

/// The code and the rule, from an apgcode alone, from `xp2_7/b36s23`, or from the address of a page on Catagolue.
pub(crate) fn split_address(text: &str) -> Option<(&str, Option<&str>)> {
    let on_site = text
        .split_once("/object/")
        .filter(|(site, _)| site.to_ascii_lowercase().contains("catagolue") && !site.contains(' '));
    let path = on_site.map_or(text, |(_, path)| path.split(['?', '#']).next().unwrap_or(path).trim_end_matches('/'));
    let (code, rule) = path.split_once('/').map_or((path, None), |(code, rule)| (code, Some(rule)));
    is_apgcode(code).then_some((code, rule))
}

/// The one that a code claims.
pub(crate) fn period_of(code: &str) -> u32 {
    code.strip_prefix("xp")
        .or(code.strip_prefix("xq"))
        .and_then(|rest| rest.split('_').next()?.parse().ok())
        .unwrap_or(1)
}

/// A bit for each layer that has a cell in this state. As on Catagolue, a dying cell is in the second layer, and the
/// further ones count the generations that it has left.
fn layers_of(state: u8, rule: Rule) -> u16 {
    if state > 1 && rule.has_dying_cells() { 2 | (rule.states() - 1 - u16::from(state)) << 2 } else { state.into() }
}

/// The cells, all in state 1. `code` is in lower case.
pub(crate) fn decode(code: &str) -> Result<Cells, String> {
    cells_and_layers(code).map(|(cells, _)| cells)
}

fn cells_and_layers(code: &str) -> Result<(Cells, Vec<Cells>), String> {
    let ((prefix, body), mut cells) = (code.split_once('_').unwrap_or_default(), Cells::default());
    let layers: Vec<Cells> = body.split('_').map(decode_layer).collect::<Result<_, _>>()?;
    layers.iter().for_each(|layer| cells.blend(layer, Blend::Or));
    match prefix.strip_prefix("xs").and_then(|claimed| claimed.parse::<u64>().ok()) {
        Some(claimed) if claimed != cells.population() => {
            Err(format!("this apgcode claims {claimed} cells but has {}", cells.population()))
        }
        _ => Ok((cells, layers)),
    }
}

/// The cells with the states that the layers stand for in `rule`.
pub(crate) fn decode_in(code: &str, rule: Rule) -> Result<Cells, String> {
    let (cells, layers) = cells_and_layers(code)?;
    if layers.len() == 1 {
        return Ok(cells);
    }
    let with_state = |cell: Point| {
        let own: u16 = (0..).zip(&layers).map(|(bit, layer)| u16::from(layer.contains(cell)) << bit).sum();
        Some((cell, (1..=(rule.states() - 1) as u8).find(|&state| layers_of(state, rule) == own)?))
    };
    let cells = cells.points().map(with_state).collect::<Option<Vec<_>>>().map(Cells::with_states);
    cells.ok_or_else(|| format!("this apgcode has states that {rule} lacks: add its own rule, as in xq1_3_03/g3b2s"))
}

fn decode_layer(body: &str) -> Result<Cells, String> {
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
    Ok(cells)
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
pub(crate) fn spelling(cells: impl Iterator<Item = (Point, u8)> + Clone, rule: Rule) -> String {
    let (left, top, used) = cells.clone().fold((i64::MAX, i64::MAX, 1), |(left, top, used), (cell, state)| {
        (left.min(cell.x), top.min(cell.y), used | layers_of(state, rule))
    });
    let Point { x: left, y: top } = rule.tiling().origin_near(Point::new(left, top));
    let layer = |bit: u32| {
        let cells = cells.clone().filter(|&(_, state)| layers_of(state, rule) >> bit & 1 != 0);
        spell_layer(cells.map(|(cell, _)| cell), left, top)
    };
    (0..=used.ilog2()).map(layer).collect::<Vec<_>>().join("_")
}

fn spell_layer(cells: impl Iterator<Item = Point>, left: i64, top: i64) -> String {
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
