//! AVX2 and AVX-512 vectors.
//!
//! Safety: these types are only ever named by the entry points in `dispatch`, which run only for
//! a [`Kernel`](super::Kernel) whose instruction set was detected on this CPU.

use std::arch::x86_64::*;

use super::vector::{LeafVector, Sides, Vector};

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

impl Vector for Avx2 {
    const WORDS: usize = 4;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_set1_epi64x(word as i64) })
    }
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: see the module comment; the slicing checks the length.
        Self(unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: see the module comment; the slicing checks the length.
        unsafe { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }
    #[inline(always)]
    fn push_front(quad: &[u64; 4], first: u64) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe {
            _mm256_blend_epi32::<0b11>(
                _mm256_permute4x64_epi64::<0b10_01_00_00>(Self::load(quad).0),
                Self::splat(first).0,
            )
        })
    }
    #[inline(always)]
    fn push_back(quad: &[u64; 4], last: u64) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe {
            _mm256_blend_epi32::<0b1100_0000>(
                _mm256_permute4x64_epi64::<0b11_11_10_01>(Self::load(quad).0),
                Self::splat(last).0,
            )
        })
    }
    #[inline(always)]
    fn sides(self) -> Sides {
        // SAFETY: see the module comment.
        unsafe {
            Sides {
                west: _mm256_testz_si256(self.0, Self::splat(1).0) == 0,
                any: _mm256_testz_si256(self.0, self.0) == 0,
                east: _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) != 0,
            }
        }
    }
}

impl LeafVector for Avx2 {
    #[inline(always)]
    fn rows_up(self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6)) })
    }
    #[inline(always)]
    fn rows_down(self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0)) })
    }
}

/// The compiler fuses chains of the two-input operations into ternary logic.
#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

impl Vector for Avx512 {
    const WORDS: usize = 8;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_set1_epi64(word as i64) })
    }
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: see the module comment; the slicing checks the length.
        Self(unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: see the module comment; the slicing checks the length.
        unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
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
    fn shl(self, bits: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }
    #[inline(always)]
    fn push_front(quad: &[u64; 4], first: u64) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_broadcast_i64x4(Avx2::push_front(quad, first).0) })
    }
    #[inline(always)]
    fn push_back(quad: &[u64; 4], last: u64) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_broadcast_i64x4(Avx2::push_back(quad, last).0) })
    }
    #[inline(always)]
    fn above(self, previous: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm512_alignr_epi64::<4>(self.0, previous.0) })
    }
    #[inline(always)]
    fn below(self, next: Self) -> Self {
        next.above(self)
    }
}
