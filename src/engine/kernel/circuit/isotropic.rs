//! Any rule that is unchanged by rotation and reflection.
//!
//! Each cell's neighbourhood is reflected until its four edge neighbours are in one of six
//! standard positions, which leaves six small functions of the corners and the centre.

use super::normal_form::NormalForm;
use super::row::{Logic, Row};
use crate::engine::kernel::vector::Bits;
use crate::engine::rule::{Rule, cell};

#[derive(Clone, Debug)]
pub struct Isotropic {
    /// Over three corners. A value is a truth table over the centre and the fourth corner.
    forms: [NormalForm<16>; 6],
}

impl Isotropic {
    pub fn new(rule: &Rule) -> Self {
        use cell::*;
        let pick = |bits: usize, cells: &[usize]| -> usize {
            (0..cells.len()).map(|bit| (bits >> bit & 1) * cells[bit]).sum()
        };
        let forms = [0, N, N | S, N | W, N | S | W, N | S | W | E].map(|edges| {
            NormalForm::new(|corners| {
                let lives = |rest: usize| rule.lives(edges | pick(corners, &[NE, SW, SE]) | pick(rest, &[CENTRE, NW]));
                (0..4).map(|rest| usize::from(lives(rest)) << rest).sum()
            })
        });
        Self { forms }
    }
}

#[inline(always)]
fn swap_where<V: Bits>(condition: V, a: V, b: V) -> (V, V) {
    let differing = a.xor(b).and(condition);
    (a.xor(differing), b.xor(differing))
}

impl Logic for Isotropic {
    #[inline(always)]
    fn next<V: Bits, const IS_UPPER: bool>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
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
            next = next.or(position.and(form.evaluate(&terms, [ne, sw, se])));
        }
        next
    }
}
