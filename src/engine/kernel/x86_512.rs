//! A whole row of two tiles in one 512-bit vector: the even columns, then the odd ones.
//!
//! Safety: this type is only ever named by the entry points in `dispatch` that need AVX-512.

use std::arch::x86_64::*;

use super::vector::{Bits, Whole};
use super::x86::Wide;

#[derive(Clone, Copy)]
pub(super) struct Widest(__m512i);

impl Bits for Widest {
    const HAS_GATES_OF_THREE: bool = true;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_set1_epi32(word as i32) })
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
    }
}

impl<const FUNNELS: bool> Whole<Wide<true, FUNNELS>> for Widest {
    #[inline(always)]
    fn join(even: Wide<true, FUNNELS>, odd: Wide<true, FUNNELS>) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(even.0), odd.0) })
    }
    #[inline(always)]
    fn even(self) -> Wide<true, FUNNELS> {
        // SAFETY: see the module comment.
        Wide(unsafe { _mm512_castsi512_si256(self.0) })
    }
    #[inline(always)]
    fn odd(self) -> Wide<true, FUNNELS> {
        // SAFETY: see the module comment.
        Wide(unsafe { _mm512_extracti64x4_epi64::<1>(self.0) })
    }
}
