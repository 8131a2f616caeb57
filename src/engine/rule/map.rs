//! Rules that list their whole table: MAP rules, and Wolfram's elementary ones.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{Neighbourhood, Rule, cell};
use crate::engine::block::bits;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
/// By the number of characters.
const LENGTHS: [(usize, Neighbourhood); 3] =
    [(86, Neighbourhood::Moore), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::VonNeumann)];

/// Golly reads a hexagon's cells in one order for two states, and in another for Generations, History and Super.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    TwoStates,
    ManyStates,
}

/// The cells in reading order, as a number whose highest bit is the first.
fn place(cells: usize, mask: usize) -> usize {
    bits(mask as u64).fold(0, |place, bit| place << 1 | cells >> bit & 1)
}

/// Where a MAP lists the result for these cells.
fn place_in_map(cells: usize, neighbourhood: Neighbourhood, dialect: Dialect) -> usize {
    use cell::*;
    if (neighbourhood, dialect) == (Neighbourhood::Hexagonal, Dialect::TwoStates) {
        [S, SE, W, CENTRE, E, NW, N].iter().fold(0, |place, cell| place << 1 | usize::from(cells & cell != 0))
    } else {
        place(cells, neighbourhood.mask() | CENTRE)
    }
}

/// Whether it has a length that what follows `MAP` can have.
pub(super) fn is_whole(code: &str) -> bool {
    LENGTHS.iter().any(|&(length, _)| length == code.trim_end_matches('=').len())
}

pub(super) fn parse(code: &str, dialect: Dialect) -> Result<Rule, String> {
    let code = code.trim_end_matches('=');
    let (_, neighbourhood) =
        LENGTHS.into_iter().find(|&(length, _)| length == code.len()).ok_or("MAP needs 86, 22 or 6 characters")?;
    let bytes = BASE64.decode(code).map_err(|_| "what follows MAP is not base64")?;
    let lives = |place: usize| bytes[place / 8] << (place % 8) & 0x80 != 0;
    Ok(Rule::from_fn(neighbourhood, |cells| lives(place_in_map(cells, neighbourhood, dialect))))
}

pub(super) fn spell(rule: &Rule, dialect: Dialect) -> String {
    let mask = rule.neighbourhood.mask() | cell::CENTRE;
    let mut bytes = vec![0; 1 << mask.count_ones() >> 3];
    for place in
        (0..512).filter(|&cells| rule.lives(cells)).map(|cells| place_in_map(cells, rule.neighbourhood, dialect))
    {
        bytes[place / 8] |= 0x80 >> (place % 8);
    }
    format!("MAP{}", BASE64.encode(bytes))
}

const ABOVE: usize = cell::NW | cell::N | cell::NE;

/// As in Golly, each row is born from the one above, and stays.
pub(super) fn wolfram(number: u8) -> Rule {
    Rule::from_fn(Neighbourhood::Moore, |cells| cells & cell::CENTRE != 0 || number >> place(cells, ABOVE) & 1 != 0)
}

pub(super) fn wolfram_number(rule: &Rule) -> Option<u8> {
    let number = (0..=ABOVE).map(|cells| u8::from(rule.lives(cells)) << place(cells, ABOVE)).sum();
    (number % 2 == 0 && wolfram(number) == *rule).then_some(number)
}
