//! Rules as circuits that work on a whole vector of cells at once.
//!
//! Everything is inlined into one function per instruction set, so the fields of [`Row`] that a
//! circuit does not read cost nothing. Closures are avoided: they would not inherit the
//! instruction set.

use super::vector::Vector;
use crate::engine::rule::{Neighbourhood, Rule, cell};

/// A vector of cells with their left and right neighbours. The sums serve three rows of results.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    west: V,
    centre: V,
    east: V,
    /// West plus east.
    sides: Sum<V>,
    /// West plus centre plus east.
    all: Sum<V>,
}

#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

impl<V: Vector> Sum<V> {
    #[inline(always)]
    fn of(a: V, b: V) -> Self {
        Self { ones: a.xor(b), twos: a.and(b) }
    }

    /// Adds one more bit to a sum of two.
    #[inline(always)]
    fn plus(self, c: V) -> Self {
        Self { ones: self.ones.xor(c), twos: self.twos.or(self.ones.and(c)) }
    }
}

/// Builds a [`Row`] by calling one vector method on every field.
macro_rules! each_field {
    ($row:ident . $method:ident ( $($other:ident)? )) => {
        Row {
            west: $row.west.$method($($other.west)?),
            centre: $row.centre.$method($($other.centre)?),
            east: $row.east.$method($($other.east)?),
            sides: Sum { ones: $row.sides.ones.$method($($other.sides.ones)?), twos: $row.sides.twos.$method($($other.sides.twos)?) },
            all: Sum { ones: $row.all.ones.$method($($other.all.ones)?), twos: $row.all.twos.$method($($other.all.twos)?) },
        }
    };
}

impl<V: Vector> Row<V> {
    #[inline(always)]
    pub fn new(west: V, centre: V, east: V) -> Self {
        let sides = Sum::of(west, east);
        Self { west, centre, east, sides, all: sides.plus(centre) }
    }

    #[inline(always)]
    pub fn above(self, previous: Self) -> Self {
        each_field!(self.above(previous))
    }

    #[inline(always)]
    pub fn below(self, next: Self) -> Self {
        each_field!(self.below(next))
    }
}

impl<V: super::vector::LeafVector> Row<V> {
    #[inline(always)]
    pub fn rows_up(self) -> Self {
        each_field!(self.rows_up())
    }

    #[inline(always)]
    pub fn rows_down(self) -> Self {
        each_field!(self.rows_down())
    }
}

pub(super) trait Logic {
    /// Whether sixteen copies of the circuit still fit in a core's cache of decoded instructions.
    const IS_SMALL: bool = true;

    fn next<V: Vector>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V;
}

/// B3/S23 in 14 gates beyond the row sums.
#[derive(Clone, Debug)]
pub(super) struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<V: Vector>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let low = Sum::of(above.all.ones, row.sides.ones).plus(below.all.ones);
        // Two or three neighbours: exactly one of the four twos is set.
        let (a, b, c, d) = (above.all.twos, row.sides.twos, below.all.twos, low.twos);
        let exactly_one = a.xor(b).xor(c.xor(d)).and(a.or(b).xor(c.or(d)));
        exactly_one.and(low.ones.or(row.centre))
    }
}

/// Turns a truth table into algebraic normal form, in which choosing by a bit takes two gates.
fn to_normal_form(table: &mut [usize]) {
    for bit in (0..table.len().ilog2()).map(|bit| 1 << bit) {
        for index in (0..table.len()).filter(|index| index & bit != 0) {
            table[index] ^= table[index ^ bit];
        }
    }
}

/// Evaluates a normal form in three variables whose coefficients are picked from `terms`.
#[inline(always)]
fn evaluate<V: Vector, const N: usize>(form: &[usize; 8], terms: &[V; N], [x, y, z]: [V; 3]) -> V {
    let mut level = [x; 4];
    for (pair, value) in level.iter_mut().enumerate() {
        *value = terms[form[2 * pair] % N].xor(x.and(terms[form[2 * pair + 1] % N]));
    }
    level[0].xor(y.and(level[1])).xor(z.and(level[2].xor(y.and(level[3]))))
}

/// Any rule that depends only on the number of neighbours, out of `NEIGHBOURS`.
#[derive(Clone, Debug)]
pub(super) struct Totalistic<const NEIGHBOURS: u32> {
    /// Over the three low bits of the count. A coefficient has bit 0 for birth, bit 1 for survival.
    form: [usize; 8],
    /// How eight neighbours differ from none.
    eight: usize,
}

impl<const NEIGHBOURS: u32> Totalistic<NEIGHBOURS> {
    fn new(rule: &Rule) -> Self {
        let outcome = |count: u32| {
            let cells = rule.some_neighbours(count);
            usize::from(rule.lives(cells)) | usize::from(rule.lives(cells | cell::CENTRE)) << 1
        };
        let mut form = std::array::from_fn(|count| outcome(count as u32));
        to_normal_form(&mut form);
        Self { form, eight: outcome(8) ^ outcome(0) }
    }
}

impl<const NEIGHBOURS: u32> Logic for Totalistic<NEIGHBOURS> {
    #[inline(always)]
    fn next<V: Vector>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let (none, every) = (V::splat(0), V::splat(!0));
        let (upper, lower) = match NEIGHBOURS {
            8 => (above.all, below.all),
            6 => (Sum::of(above.west, above.centre), Sum::of(below.centre, below.east)),
            _ => (Sum { ones: above.centre, twos: none }, Sum { ones: below.centre, twos: none }),
        };
        let low = Sum::of(upper.ones, row.sides.ones).plus(lower.ones);
        let high = Sum::of(upper.twos, row.sides.twos).plus(lower.twos);
        let twos = Sum::of(high.ones, low.twos);
        let fours = Sum::of(high.twos, twos.twos);
        let terms = [none, every.xor(row.centre), row.centre, every];
        evaluate(&self.form, &terms, [low.ones, twos.ones, fours.ones]).xor(fours.twos.and(terms[self.eight % 4]))
    }
}

/// Any rule that is unchanged by rotation and reflection.
///
/// Each cell's neighbourhood is reflected until its four edge neighbours are in one of six
/// standard positions, which leaves six small functions of the corners and the centre.
#[derive(Clone, Debug)]
pub(super) struct Isotropic {
    /// Over three corners. A coefficient is a truth table over the centre and the fourth corner.
    forms: [[usize; 8]; 6],
}

impl Isotropic {
    fn new(rule: &Rule) -> Self {
        use cell::*;
        let pick = |bits: usize, cells: &[usize]| -> usize {
            (0..cells.len()).map(|bit| (bits >> bit & 1) * cells[bit]).sum()
        };
        let forms = [0, N, N | S, N | W, N | S | W, N | S | W | E].map(|edges| {
            let mut form = std::array::from_fn(|corners| {
                let lives = |rest: usize| rule.lives(edges | pick(corners, &[NE, SW, SE]) | pick(rest, &[CENTRE, NW]));
                (0..4).map(|rest| usize::from(lives(rest)) << rest).sum()
            });
            to_normal_form(&mut form);
            form
        });
        Self { forms }
    }
}

#[inline(always)]
fn swap_where<V: Vector>(condition: V, a: V, b: V) -> (V, V) {
    let differing = a.xor(b).and(condition);
    (a.xor(differing), b.xor(differing))
}

impl Logic for Isotropic {
    const IS_SMALL: bool = false;

    #[inline(always)]
    fn next<V: Vector>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let (flip_y, flip_x) = (below.centre.and_not(above.centre), row.east.and_not(row.west));
        let ((nw, sw), (ne, se)) =
            (swap_where(flip_y, above.west, below.west), swap_where(flip_y, above.east, below.east));
        let ((nw, ne), (sw, se)) = (swap_where(flip_x, nw, ne), swap_where(flip_x, sw, se));
        let (n, s, w, e) = (
            above.centre.or(below.centre),
            above.centre.and(below.centre),
            row.west.or(row.east),
            row.west.and(row.east),
        );
        let (ne, sw) = swap_where(w.and_not(n).or(e.and_not(s)), ne, sw);
        let (n, s, w, e) = (n.or(w), s.or(e), n.and(w), s.and(e));

        let every = V::splat(!0);
        let c = row.centre;
        let (only_c, only_nw, both, one, any) = (c.and_not(nw), nw.and_not(c), c.and(nw), c.xor(nw), c.or(nw));
        #[rustfmt::skip]
        let terms = [
            V::splat(0), every.xor(any), only_c, every.xor(nw), only_nw, every.xor(c), one, every.xor(both),
            both, every.xor(one), c, every.xor(only_nw), nw, every.xor(only_c), any, every,
        ];
        let positions = [every.xor(n), n.and_not(s.or(w)), s.and_not(w), w.and_not(s), s.and(w).and_not(e), e];
        let mut next = V::splat(0);
        for (form, position) in self.forms.iter().zip(&positions) {
            next = next.or(position.and(evaluate(form, &terms, [ne, sw, se])));
        }
        next
    }
}

/// The cheapest circuit for a rule, from even and from odd generations.
#[derive(Clone, Debug)]
pub(super) enum Circuit {
    Conway([Conway; 2]),
    Moore([Totalistic<8>; 2]),
    Hexagonal([Totalistic<6>; 2]),
    VonNeumann([Totalistic<4>; 2]),
    Isotropic(Box<[Isotropic; 2]>),
}

impl Circuit {
    pub fn new(rule: &Rule) -> Self {
        let phases = rule.phases();
        let phases = phases.each_ref();
        let counts_suffice = |cells: usize| {
            rule.lives(cells)
                == rule.lives(rule.some_neighbours((cells & !cell::CENTRE).count_ones()) | cells & cell::CENTRE)
        };
        match rule.neighbourhood {
            _ if phases.iter().all(|phase| phase.is_conway()) => Self::Conway([Conway, Conway]),
            Neighbourhood::Hexagonal => Self::Hexagonal(phases.map(Totalistic::new)),
            Neighbourhood::VonNeumann => Self::VonNeumann(phases.map(Totalistic::new)),
            Neighbourhood::Moore if (0..512).all(counts_suffice) => Self::Moore(phases.map(Totalistic::new)),
            Neighbourhood::Moore => Self::Isotropic(Box::new(phases.map(Isotropic::new))),
        }
    }
}
