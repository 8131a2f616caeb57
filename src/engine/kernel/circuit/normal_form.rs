//! Functions that are known only at run time, in algebraic normal form: choosing by a bit takes two
//! gates there, and the coefficients are picked from a table of vectors.

use super::pick::Pick;
use crate::engine::kernel::vector::Bits;

/// A function of three bits, whose values are indices into a table of `TERMS` vectors. The table
/// must be linear: the vector at `a ^ b` is the exclusive or of those at `a` and `b`.
#[derive(Clone, Debug)]
pub struct NormalForm<const TERMS: usize>([Pick<TERMS>; 8]);

impl<const TERMS: usize> NormalForm<TERMS> {
    pub fn new(value: impl Fn(usize) -> usize) -> Self {
        let mut form: [usize; 8] = std::array::from_fn(value);
        for bit in [1, 2, 4] {
            for index in (0..8).filter(|index| index & bit != 0) {
                form[index] ^= form[index ^ bit];
            }
        }
        Self(form.map(Pick::new))
    }

    #[inline(always)]
    pub fn evaluate<V: Bits>(&self, terms: &[V; TERMS], [x, y, z]: [V; 3]) -> V {
        let mut level = [x; 4];
        for (pair, value) in level.iter_mut().enumerate() {
            *value = self.0[2 * pair].from(terms).xor(x.and(self.0[2 * pair + 1].from(terms)));
        }
        level[0].xor(y.and(level[1])).xor(z.and(level[2].xor(y.and(level[3]))))
    }
}
