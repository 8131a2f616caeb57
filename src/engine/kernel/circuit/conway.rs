//! B3/S23, from the sums of three rows.
//!
//! The plain way is to add the three sums with two full adders and compare: 14 gates. These circuits
//! were found by simulated annealing, for the fewest gates when those that read only `b` and `c`
//! count half. Their wires have no meaning to name; a test tries all 512 neighbourhoods.

use super::row::{Logic, Row, Sum};
use crate::engine::kernel::vector::Bits;

#[derive(Clone, Debug)]
pub struct Conway;

impl Logic for Conway {
    const IS_SMALL: bool = true;

    #[inline(always)]
    fn next<V: Bits, const IS_UPPER: bool>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let (a, b, c) = if IS_UPPER { (above.all, row.all, below.all) } else { (below.all, above.all, row.all) };
        if V::HAS_GATES_OF_THREE { in_six_gates(a, b, c, row.centre) } else { in_twelve_gates(a, b, c, row.centre) }
    }
}

#[inline(always)]
fn in_twelve_gates<V: Bits>(a: Sum<V>, b: Sum<V>, c: Sum<V>, centre: V) -> V {
    let (ones, twos) = (b.ones.xor(c.ones), b.twos.xor(c.twos));
    let (p, q) = (twos.xor(b.ones), c.twos.and_not(twos));

    let r = c.ones.xor(a.ones);
    let s = r.or(ones);
    let t = b.ones.xor(r).or(centre).and_not(a.twos.xor(twos).xor(s));
    t.and(s.or(p).xor(q))
}

#[inline(always)]
fn in_six_gates<V: Bits>(a: Sum<V>, b: Sum<V>, c: Sum<V>, centre: V) -> V {
    let (p, q) = (V::gate::<0xe8>(c.ones, c.twos, b.twos), V::gate::<0xd4>(b.twos, c.twos, c.ones));

    let r = V::gate::<0x69>(c.ones, a.ones, b.ones);
    let s = V::gate::<0x72>(r, q, V::gate::<0xdb>(b.ones, r, c.ones));
    V::gate::<0x0d>(V::gate::<0xd6>(a.twos, p, s), centre, r)
}
