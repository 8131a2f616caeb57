//! 256-bit vectors, with AVX2 alone or with the instructions that AVX-512 adds at that width.
//!
//! Safety: these types are only ever named by the entry points in `dispatch`, which run only for
//! a [`Kernel`](super::Kernel) whose instruction set was detected on this CPU.

use std::arch::x86_64::*;

use super::layout::Quad;
use super::vector::{Bits, LeafVector, LineVector, SquareVector, Vector};

/// `GATES` needs AVX-512VL, and `FUNNELS`, which shift across two words, need VBMI2 as well.
#[derive(Clone, Copy)]
pub(super) struct Wide<const GATES: bool, const FUNNELS: bool>(pub __m256i);

pub(super) type Avx2 = Wide<false, false>;
pub(super) type Avx512 = Wide<true, false>;
pub(super) type Avx512Vbmi2 = Wide<true, true>;

impl<const GATES: bool, const FUNNELS: bool> Bits for Wide<GATES, FUNNELS> {
    const HAS_GATES_OF_THREE: bool = GATES;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_set1_epi32(word as i32) })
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
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        assert!(GATES);
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
    }
}

impl<const GATES: bool, const FUNNELS: bool> Vector for Wide<GATES, FUNNELS> {
    const TILES: usize = 2;

    #[inline(always)]
    fn gather([first, second]: [&Quad; 2]) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_set_m128i(bytemuck::cast(*second), bytemuck::cast(*first)) })
    }
    #[inline(always)]
    fn quad(self, tile: usize) -> Quad {
        // SAFETY: see the module comment.
        bytemuck::cast(unsafe {
            if tile == 0 { _mm256_castsi256_si128(self.0) } else { _mm256_extracti128_si256::<1>(self.0) }
        })
    }
    #[inline(always)]
    fn load(quads: &[Quad; 2]) -> Self {
        Self(bytemuck::cast(*quads))
    }
    #[inline(always)]
    fn store(self, quads: &mut [Quad; 2]) {
        *quads = bytemuck::cast(self.0);
    }
    #[inline(always)]
    fn with_west(self, west: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe {
            match FUNNELS {
                true => _mm256_shldi_epi32::<1>(self.0, west.0),
                false => _mm256_or_si256(_mm256_slli_epi32::<1>(self.0), _mm256_srli_epi32::<31>(west.0)),
            }
        })
    }
    #[inline(always)]
    fn with_east(self, east: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe {
            match FUNNELS {
                true => _mm256_shrdi_epi32::<1>(self.0, east.0),
                false => _mm256_or_si256(_mm256_srli_epi32::<1>(self.0), _mm256_slli_epi32::<31>(east.0)),
            }
        })
    }
    #[inline(always)]
    fn with_north(self, north: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_alignr_epi8::<12>(self.0, north.0) })
    }
    #[inline(always)]
    fn with_south(self, south: Self) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_alignr_epi8::<4>(south.0, self.0) })
    }
    #[inline(always)]
    fn lanes_set(self) -> [u32; 3] {
        // SAFETY: see the module comment.
        unsafe {
            let (lowest, none) = (_mm256_slli_epi32::<31>(self.0), _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()));
            [
                _mm256_movemask_ps(_mm256_castsi256_ps(lowest)) as u32,
                !_mm256_movemask_ps(_mm256_castsi256_ps(none)) as u32,
                _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32,
            ]
        }
    }
}

impl<const GATES: bool, const FUNNELS: bool> SquareVector for Wide<GATES, FUNNELS> {
    #[inline(always)]
    fn sideways(self) -> (Self, Self) {
        // SAFETY: see the module comment.
        unsafe { (Self(_mm256_slli_epi32::<1>(self.0)), Self(_mm256_srli_epi32::<1>(self.0))) }
    }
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

impl<const GATES: bool, const FUNNELS: bool> LeafVector for Wide<GATES, FUNNELS> {
    #[inline(always)]
    fn from_rows(rows: [u32; 8]) -> Self {
        Self(bytemuck::cast(rows))
    }
    #[inline(always)]
    fn rows(self) -> [u32; 8] {
        bytemuck::cast(self.0)
    }
    #[inline(always)]
    fn beside(west: Self, east: Self, distance: u32) -> Self {
        // SAFETY: see the module comment.
        unsafe {
            let distance = _mm_cvtsi32_si128(distance as i32);
            Self(_mm256_or_si256(_mm256_srl_epi32(west.0, distance), _mm256_sll_epi32(east.0, distance)))
        }
    }
    #[inline(always)]
    fn rows_with_cells(self) -> u32 {
        self.lanes_set()[1] & 0xff
    }
}

impl LineVector for Avx2 {
    const WORDS: usize = 8;

    #[inline(always)]
    fn read(words: &[u32]) -> Self {
        // SAFETY: see the module comment. The slice has all eight words.
        Self(unsafe { _mm256_loadu_si256(words[..8].as_ptr().cast()) })
    }
    #[inline(always)]
    fn write(self, words: &mut [u32]) {
        // SAFETY: see the module comment. The slice has all eight words.
        unsafe { _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }
    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        // SAFETY: see the module comment.
        Self(unsafe { _mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }
    #[inline(always)]
    fn interleaved(self, other: Self) -> [Self; 2] {
        // SAFETY: see the module comment.
        unsafe {
            let (low, high) = (_mm256_unpacklo_epi32(self.0, other.0), _mm256_unpackhi_epi32(self.0, other.0));
            [Self(_mm256_permute2x128_si256::<0x20>(low, high)), Self(_mm256_permute2x128_si256::<0x31>(low, high))]
        }
    }
}
