//! NEON vectors: a quad is a pair of registers.
//!
//! Safety: this module is compiled only for targets on which every CPU has NEON.

use std::arch::aarch64::*;

use super::vector::{LeafVector, Vector};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint64x2_t, uint64x2_t);

impl Vector for Neon {
    const WORDS: usize = 4;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: see the module comment.
        unsafe { Self(vdupq_n_u64(word), vdupq_n_u64(word)) }
    }
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: see the module comment; the slicing checks the length.
        unsafe { Self(vld1q_u64(words[..2].as_ptr()), vld1q_u64(words[2..4].as_ptr())) }
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: see the module comment; the slicing checks the length.
        unsafe { vst1q_u64_x2(words[..4].as_mut_ptr(), uint64x2x2_t(self.0, self.1)) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        unsafe { Self(vandq_u64(self.0, other.0), vandq_u64(self.1, other.1)) }
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        unsafe { Self(vorrq_u64(self.0, other.0), vorrq_u64(self.1, other.1)) }
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        unsafe { Self(veorq_u64(self.0, other.0), veorq_u64(self.1, other.1)) }
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        unsafe { Self(vbicq_u64(self.0, other.0), vbicq_u64(self.1, other.1)) }
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.shifted(bits.into())
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.shifted(-i64::from(bits))
    }
    #[inline(always)]
    fn push_front(quad: &[u64; 4], first: u64) -> Self {
        Self::load(&[first, quad[0], quad[1], quad[2]])
    }
    #[inline(always)]
    fn push_back(quad: &[u64; 4], last: u64) -> Self {
        Self::load(&[quad[1], quad[2], quad[3], last])
    }
}

impl Neon {
    #[inline(always)]
    fn shifted(self, left: i64) -> Self {
        // SAFETY: see the module comment.
        unsafe { Self(vshlq_u64(self.0, vdupq_n_s64(left)), vshlq_u64(self.1, vdupq_n_s64(left))) }
    }

    /// Rotates the 256 bits towards the low end by `BYTES`.
    #[inline(always)]
    fn rotated<const BYTES: i32>(self) -> Self {
        // SAFETY: see the module comment.
        unsafe {
            let (low, high) = (vreinterpretq_u8_u64(self.0), vreinterpretq_u8_u64(self.1));
            Self(vreinterpretq_u64_u8(vextq_u8::<BYTES>(low, high)), vreinterpretq_u64_u8(vextq_u8::<BYTES>(high, low)))
        }
    }
}

impl LeafVector for Neon {
    #[inline(always)]
    fn rows_up(self) -> Self {
        Self(self.1, self.0).rotated::<12>()
    }
    #[inline(always)]
    fn rows_down(self) -> Self {
        self.rotated::<4>()
    }
}
