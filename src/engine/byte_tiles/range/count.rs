//! The integers in which neighbours are counted.

use std::ops::{Add, Sub};

/// Wide enough for all of a rule's neighbours.
pub(in crate::engine::byte_tiles) trait Count:
    Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> + From<u8> + Into<u32>
{
    fn narrowed(count: impl Into<u32>) -> Self;
    /// `self + other * factor`, which may wrap around on the way to a count that fits.
    fn plus(self, other: Self, factor: i32) -> Self;
}

macro_rules! impl_count {
    ($($type:ty)*) => {$(
        impl Count for $type {
            #[inline(always)]
            fn narrowed(count: impl Into<u32>) -> Self {
                count.into() as Self
            }

            #[inline(always)]
            fn plus(self, other: Self, factor: i32) -> Self {
                self.wrapping_add(other.wrapping_mul(factor as Self))
            }
        }
    )*};
}
impl_count!(u8 u16 u32);
