//! What a circuit is given: rows of cells, with their horizontal sums.
//!
//! Everything is inlined into one function for each instruction set, so the fields that a circuit
//! does not read cost nothing. Closures are avoided: they would not inherit the instruction set.

use crate::engine::kernel::vector::{Bits, SquareVector, Whole};

/// A vector of cells with their left and right neighbours. The sums serve three rows of results.
#[derive(Clone, Copy)]
pub struct Row<V> {
    pub west: V,
    pub centre: V,
    pub east: V,
    /// West plus centre plus east.
    pub all: Sum<V>,
}

#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Bits> Sum<V> {
    #[inline(always)]
    pub fn of_two(a: V, b: V) -> Self {
        Self { ones: a.xor(b), twos: a.and(b) }
    }

    /// Two sums with the same `a` and `b` share their first two gates.
    #[inline(always)]
    pub fn of_three(a: V, b: V, c: V) -> Self {
        if V::HAS_GATES_OF_THREE {
            return Self { ones: V::gate::<0x96>(a, b, c), twos: V::gate::<0xe8>(a, b, c) };
        }
        let first = Self::of_two(a, b);
        Self { ones: first.ones.xor(c), twos: first.twos.or(first.ones.and(c)) }
    }
}

/// Builds a [`Row`] by applying one function to every field of the given rows.
macro_rules! each_field {
    ($function:path, $($row:ident),+) => {
        Row {
            west: $function($($row.west),+),
            centre: $function($($row.centre),+),
            east: $function($($row.east),+),
            all: Sum { ones: $function($($row.all.ones),+), twos: $function($($row.all.twos),+) },
        }
    };
}

impl<V: Bits> Row<V> {
    #[inline(always)]
    pub fn new(west: V, centre: V, east: V) -> Self {
        Self { west, centre, east, all: Sum::of_three(west, east, centre) }
    }

    /// A whole row. Each of its even and its odd columns is one neighbour of the other.
    #[inline(always)]
    pub(in crate::engine::kernel) fn even_and_odd<H: Bits>(west: H, even: H, odd: H, east: H) -> Self
    where
        V: Whole<H>,
    {
        let first = Row { west, centre: even, east: odd, all: Sum::of_three(even, odd, west) };
        let second = Row { west: even, centre: odd, east, all: Sum::of_three(even, odd, east) };
        each_field!(V::join, first, second)
    }

    #[inline(always)]
    pub(in crate::engine::kernel) fn halves<H>(&self) -> [Row<H>; 2]
    where
        V: Whole<H>,
    {
        [each_field!(V::even, self), each_field!(V::odd, self)]
    }
}

impl<V: SquareVector> Row<V> {
    #[inline(always)]
    pub fn rows_up(self) -> Self {
        each_field!(V::rows_up, self)
    }

    #[inline(always)]
    pub fn rows_down(self) -> Self {
        each_field!(V::rows_down, self)
    }
}

/// A rule as gates that work on a whole vector of cells at once.
pub trait Logic {
    /// Whether sixteen copies of the circuit still fit in a core's cache of decoded instructions.
    const IS_SMALL: bool = false;

    /// Rows are stepped in pairs. `IS_UPPER` says which of its pair `row` is, so that a circuit can
    /// begin with the two rows that both results depend on, and the compiler do that work once.
    fn next<V: Bits, const IS_UPPER: bool>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V;
}

/// [`Logic::next`] for the even and the odd columns of three rows.
#[inline(always)]
pub(in crate::engine::kernel) fn next_of_whole<V: Bits, W: Whole<V>, L: Logic, const IS_UPPER: bool>(
    logic: &L,
    [above, middle, below]: [&Row<W>; 3],
) -> W {
    if !L::IS_SMALL {
        // The rule is looked up once for both.
        return logic.next::<W, IS_UPPER>(above, middle, below);
    }
    // One half after the other needs fewer registers.
    let [above, middle, below] = [above.halves(), middle.halves(), below.halves()];
    W::join(
        logic.next::<V, IS_UPPER>(&above[0], &middle[0], &below[0]),
        logic.next::<V, IS_UPPER>(&above[1], &middle[1], &below[1]),
    )
}
