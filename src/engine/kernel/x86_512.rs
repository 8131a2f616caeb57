//! 512-bit vectors: a line of a dense row, the rows of two squares, or a whole row of two tiles, with the even columns before the odd ones.
//!
//! Safety: this type is only ever named by the entry points in `dispatch` that need AVX-512.

use std::arch::x86_64::*;

use super::vector::{Bits, LineVector, SquareVector, Squares, Whole};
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

impl LineVector for Widest {
    const WORDS: usize = 16;

    #[inline(always)]
    fn read(words: &[u32]) -> Self {
        // SAFETY: see the module comment. The slice has all sixteen words.
        Self(unsafe { _mm512_loadu_si512(words[..16].as_ptr().cast()) })
    }
    #[inline(always)]
    fn write(self, words: &mut [u32]) {
        // SAFETY: see the module comment. The slice has all sixteen words.
        unsafe { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }
    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }
    #[inline(always)]
    fn interleaved(self, other: Self) -> [Self; 2] {
        // SAFETY: see the module comment.
        unsafe {
            let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
            [
                Self(_mm512_permutex2var_epi32(self.0, low, other.0)),
                Self(_mm512_permutex2var_epi32(self.0, high, other.0)),
            ]
        }
    }
}

impl SquareVector for Widest {
    #[inline(always)]
    fn sideways(self) -> (Self, Self) {
        (self.up(1), self.down(1))
    }
    #[inline(always)]
    fn rows_up(self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_alignr_epi32::<15>(self.0, self.0) })
    }
    #[inline(always)]
    fn rows_down(self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_alignr_epi32::<1>(self.0, self.0) })
    }
}

impl<const FUNNELS: bool> Squares<Wide<true, FUNNELS>> for Widest {
    const COUNT: usize = 2;

    #[inline(always)]
    fn of([first, second]: [Wide<true, FUNNELS>; 2]) -> Self {
        Self::join(first, second)
    }
    #[inline(always)]
    fn square(self, index: usize) -> Wide<true, FUNNELS> {
        if index == 0 { self.even() } else { self.odd() }
    }
}
