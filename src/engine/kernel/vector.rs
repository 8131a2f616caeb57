//! The vector operations that the kernel needs, and their portable form.

use std::array::from_fn;

/// Four or eight 64-bit words. Four words, a *quad*, hold one row from each band of a tile.
pub(super) trait Vector: Copy {
    const WORDS: usize;
    /// Whether an operation is so few instructions that the kernel gains from being unrolled.
    const IS_NATIVE: bool = true;

    fn splat(word: u64) -> Self;
    /// Reads the first `WORDS` words.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// Shifts each word by fewer than 64 bits.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// `[first, quad[0], quad[1], quad[2]]` in every quad.
    fn push_front(quad: &[u64; 4], first: u64) -> Self;
    /// `[quad[1], quad[2], quad[3], last]` in every quad.
    fn push_back(quad: &[u64; 4], last: u64) -> Self;

    /// The quads that come one before this vector's own.
    #[inline(always)]
    fn above(self, previous: Self) -> Self {
        previous
    }

    /// The quads that come one after this vector's own.
    #[inline(always)]
    fn below(self, next: Self) -> Self {
        next
    }

    /// The words, padded with zeros.
    #[inline(always)]
    fn words(self) -> [u64; 8] {
        let mut words = [0; 8];
        self.store(&mut words);
        words
    }

    /// Summarises which cells of a tile differ: see [`Sides`].
    #[inline(always)]
    fn sides(self) -> Sides {
        let words = self.words();
        let any = words.iter().fold(0, |any, word| any | word);
        Sides { west: any & 1 != 0, any: any != 0, east: any >> 63 != 0 }
    }
}

/// Whether the lowest bit, any bit and the highest bit is set in some word.
#[derive(Clone, Copy)]
pub(super) struct Sides {
    pub west: bool,
    pub any: bool,
    pub east: bool,
}

/// A 256-bit vector seen as eight 32-bit rows, for HashLife's leaves.
pub(super) trait LeafVector: Vector {
    /// Moves each row to the next higher position. What enters is unspecified.
    fn rows_up(self) -> Self;
    /// Moves each row to the next lower position. What enters is unspecified.
    fn rows_down(self) -> Self;
}

/// Plain words, which the compiler maps to whatever the target always has.
#[derive(Clone, Copy)]
pub(super) struct Portable<const N: usize>([u64; N]);

impl<const N: usize> Vector for Portable<N> {
    const WORDS: usize = N;
    const IS_NATIVE: bool = false;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; N])
    }
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(from_fn(|i| words[i]))
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..N].copy_from_slice(&self.0);
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ other.0[i]))
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & !other.0[i]))
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(from_fn(|i| self.0[i] << bits))
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(from_fn(|i| self.0[i] >> bits))
    }
    #[inline(always)]
    fn push_front(quad: &[u64; 4], first: u64) -> Self {
        Self(from_fn(|i| if i % 4 == 0 { first } else { quad[i % 4 - 1] }))
    }
    #[inline(always)]
    fn push_back(quad: &[u64; 4], last: u64) -> Self {
        Self(from_fn(|i| if i % 4 == 3 { last } else { quad[i % 4 + 1] }))
    }
    #[inline(always)]
    fn above(self, previous: Self) -> Self {
        Self(from_fn(|i| if i < 4 { previous.0[N - 4 + i] } else { self.0[i - 4] }))
    }
    #[inline(always)]
    fn below(self, next: Self) -> Self {
        Self(from_fn(|i| if i + 4 < N { self.0[i + 4] } else { next.0[i + 4 - N] }))
    }
}

impl LeafVector for Portable<4> {
    #[inline(always)]
    fn rows_up(self) -> Self {
        self.shl(32).or(Self::push_front(&self.0, 0).shr(32))
    }
    #[inline(always)]
    fn rows_down(self) -> Self {
        self.shr(32).or(Self::push_back(&self.0, 0).shl(32))
    }
}
