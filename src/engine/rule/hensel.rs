//! Alan Hensel's letters for the ways of arranging a number of neighbours.

use std::sync::LazyLock;

use super::cell::{ALL, CENTRE, E, N, NE, NW, S, SE, SW, W};
use crate::engine::block::bits;
use crate::engine::geometry::{Orientation, Point};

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

/// The letter of the neighbours in `cells`; none for 0 and 8 of them.
pub(super) fn letter(cells: usize) -> Option<char> {
    static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
        let mut letters = [None; 512];
        for (letter, shape) in (1..8).flat_map(shapes) {
            for orientation in Orientation::all() {
                let turned =
                    bits(shape as u64).map(|bit| orientation.apply(Point::new(bit as i64 % 3 - 1, bit as i64 / 3 - 1)));
                letters[turned.map(|cell| 1 << (cell.y * 3 + cell.x + 4)).sum::<usize>()] = Some(letter);
            }
        }
        letters
    });
    LETTERS[cells & !CENTRE]
}
