//! Alan Hensel's letters for the ways of arranging a number of neighbours.

use super::cell::{ALL, CENTRE, E, N, NE, NW, S, SE, SW, W};

/// One arrangement for each letter of the counts 1 to 4. Counts 5 to 7 are their complements.
#[rustfmt::skip]
const SHAPES: [(char, usize); 31] = [
    ('c', NW), ('e', N),
    ('a', NW | N), ('c', NW | NE), ('e', N | W), ('i', N | S), ('k', NW | E), ('n', NW | SE),
    ('a', NW | N | W), ('c', NW | NE | SW), ('e', N | W | E), ('i', NW | N | NE), ('j', NW | N | E),
    ('k', NW | E | S), ('n', NW | NE | E), ('q', NW | N | SE), ('r', NW | N | S), ('y', NW | NE | S),
    ('a', NW | N | NE | E), ('c', NW | NE | SW | SE), ('e', N | W | E | S), ('i', NW | NE | W | E),
    ('j', NW | W | E | S), ('k', NW | N | E | SW), ('n', NW | N | NE | SW), ('q', NW | N | W | SE),
    ('r', NW | N | W | E), ('t', NW | N | NE | S), ('w', NW | N | E | SE), ('y', NW | NE | E | SW),
    ('z', NW | N | S | SE),
];

/// The letters of a count in alphabetical order, each with one of its arrangements.
pub(crate) fn shapes(count: u32) -> impl Iterator<Item = (char, usize)> {
    let complement = if count > 4 { ALL & !CENTRE } else { 0 };
    (SHAPES.into_iter().map(move |(letter, shape)| (letter, shape ^ complement)))
        .filter(move |(_, shape)| shape.count_ones() == count)
}

/// The same for six neighbours: ortho, meta and para.
pub(super) fn hexagonal_shapes(count: u32) -> impl Iterator<Item = (char, usize)> {
    let pairs = [('o', NW | N), ('m', NW | E), ('p', NW | SE)];
    let triples = [('o', NW | N | E), ('m', NW | N | SE), ('p', NW | E | S)];
    let fours = pairs.map(|(letter, shape)| (letter, shape ^ (NW | N | W | E | S | SE)));
    [pairs, triples, fours].into_iter().flatten().filter(move |(_, shape)| shape.count_ones() == count)
}
