//! Picks one of several vectors by a choice that is known only at run time.

use crate::engine::kernel::vector::Bits;

/// An index below `N`, times eight. A load can multiply by the rest of a vector's size itself, so
/// picking takes no arithmetic, which is a tenth of the work of an isotropic rule.
#[derive(Clone, Copy, Debug)]
pub struct Pick<const N: usize>(u8);

impl<const N: usize> Pick<N> {
    pub fn new(index: usize) -> Self {
        assert!(index < N && N <= 32);
        Self(index as u8 * 8)
    }

    #[inline(always)]
    pub fn from<V: Bits>(self, vectors: &[V; N]) -> V {
        const { assert!(size_of::<V>().is_multiple_of(8)) };
        // SAFETY: that is the index times the size of a vector, and `new` has checked the index.
        unsafe { *vectors.as_ptr().byte_add(usize::from(self.0) * (size_of::<V>() / 8)) }
    }
}
