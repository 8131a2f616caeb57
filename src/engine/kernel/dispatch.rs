//! Compiles the generic kernel once for each instruction set, and picks at run time.

use std::ops::Range;

use super::chunk::{self, SharedPlanes};
use super::circuit::Logic;
use super::dense::{BlockRow, DenseRing, SLOTS, compare, convert, step};
use super::instruction_set::{InstructionSet, Kernel};
use super::layout::{self, Awake, Plane, Tile};
use super::leaf::{self, Leaf};
use super::portable::Portable;
use super::strips::{self, Strips};
use super::tile;
use super::vector::Both;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512, Avx512Vbmi2};
#[cfg(target_arch = "x86_64")]
use super::x86_512::Widest;
use crate::engine::block::Block;

/// Defines the entry points of one instruction set. Callers must know that the CPU has it.
macro_rules! entry_points {
    ($module:ident, $tile:ty, $whole:ty, $leaf:ty, $squares:ty, $line:ty $(, $features:literal)?) => {
        mod $module {
            use super::*;

            $(#[target_feature(enable = $features)])?
            pub unsafe fn step_chunk<L: Logic, const COMPARES: bool>(logic: &L, planes: SharedPlanes<'_>, awake: Awake<'_>, next: Option<Awake<'_>>, parity: usize) -> u64 {
                // SAFETY: the caller takes on the same contract.
                unsafe {
                    // For a small circuit, joining the halves of each row costs as much as it saves.
                    match L::IS_SMALL {
                        true => chunk::step_chunk::<$tile, Both<$tile>, L, COMPARES>(logic, planes, awake, next, parity),
                        false => chunk::step_chunk::<$tile, $whole, L, COMPARES>(logic, planes, awake, next, parity),
                    }
                }
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn step_aside<L: Logic>(logic: &L, around: &[[Tile<'_>; 9]; 2], next: &mut Plane) {
                match L::IS_SMALL {
                    true => tile::step_aside::<$tile, Both<$tile>, L>(logic, around, next),
                    false => tile::step_aside::<$tile, $whole, L>(logic, around, next),
                }
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn step_leaves(logic: &[impl Logic; 2], quarters: [&Leaf; 4], generations: usize, parity: usize) -> Leaf {
                leaf::step_leaves::<$leaf>(logic, quarters, generations, parity)
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn step_rounds(logic: &[impl Logic; 2], board: &mut Strips, rounds: u32, generations: Range<usize>) -> u32 {
                strips::step_rounds::<$leaf, $squares>(logic, board, rounds, generations)
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn step_band(logic: &impl Logic, from: &DenseRing, to: &mut DenseRing, top: usize) {
                step::step_band::<$line, _>(logic, from, to, top);
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn rows_from_planes(planes: &[&Plane; SLOTS], rows: &mut BlockRow) {
                convert::rows_from_planes::<$line>(planes, rows);
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn planes_from_rows(rows: &BlockRow, planes: &mut [&mut Plane; SLOTS]) {
                convert::planes_from_rows::<$line>(rows, planes);
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn woken_tiles(now: &BlockRow, before: &BlockRow) -> [[u16; SLOTS]; 2] {
                compare::woken_tiles::<$line>(now, before)
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn run<T>(work: impl FnOnce() -> T) -> T {
                work()
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn population(plane: &Plane) -> u32 {
                layout::population(plane)
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn add_differences(sum: &mut Plane, a: &Plane, b: &Plane) {
                layout::add_differences(sum, a, b);
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn block_from_plane(plane: &Plane) -> Block {
                layout::block_from_plane(plane)
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn plane_from_block(block: &Block) -> Plane {
                layout::plane_from_block(block)
            }
        }
    };
}

entry_points!(portable, Portable, Both<Portable>, Both<Portable>, Both<Portable>, Portable);
#[cfg(target_arch = "x86_64")]
entry_points!(avx2, Avx2, Both<Avx2>, Avx2, Avx2, Avx2, "avx2,bmi1,bmi2,popcnt");
#[cfg(target_arch = "x86_64")]
entry_points!(avx512, Avx512, Widest, Avx512, Widest, Widest, "avx512f,avx512vl,avx512bw,avx2,bmi1,bmi2,popcnt");
#[cfg(target_arch = "x86_64")]
entry_points!(
    avx512_vbmi2,
    Avx512Vbmi2,
    Widest,
    Avx512Vbmi2,
    Widest,
    Widest,
    "avx512vbmi2,avx512f,avx512vl,avx512bw,avx2,bmi1,bmi2,popcnt"
);

macro_rules! on_kernel {
    ($kernel:expr, $($call:tt)+) => {
        match $kernel.instruction_set() {
            InstructionSet::Portable => portable::$($call)+,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => avx2::$($call)+,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => avx512::$($call)+,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Vbmi2 => avx512_vbmi2::$($call)+,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            InstructionSet::Neon => portable::$($call)+,
        }
    };
}

impl Kernel {
    /// Returns the tiles that were woken, if `parity` is odd.
    ///
    /// # Safety
    /// As for [`chunk::step_chunk`].
    #[inline(always)]
    pub(super) unsafe fn step_chunk<L: Logic>(
        self,
        logic: &L,
        planes: SharedPlanes<'_>,
        awake: Awake<'_>,
        next: Option<Awake<'_>>,
        parity: usize,
    ) -> u64 {
        // SAFETY: holding a `Kernel` proves that the CPU can run it; the caller answers for the rest.
        unsafe {
            if parity == 0 && L::IS_SMALL {
                on_kernel!(self, step_chunk::<L, false>(logic, planes, awake, next, parity))
            } else {
                on_kernel!(self, step_chunk::<L, true>(logic, planes, awake, next, parity)) * parity as u64
            }
        }
    }

    pub(super) fn step_aside(self, logic: &impl Logic, around: &[[Tile<'_>; 9]; 2], next: &mut Plane) {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, step_aside(logic, around, next)) }
    }

    #[inline(always)]
    pub(super) fn step_leaves(
        self,
        logic: &[impl Logic; 2],
        quarters: [&Leaf; 4],
        generations: usize,
        parity: usize,
    ) -> Leaf {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, step_leaves(logic, quarters, generations, parity)) }
    }

    pub(super) fn step_rounds(
        self,
        logic: &[impl Logic; 2],
        board: &mut Strips,
        rounds: u32,
        generations: Range<usize>,
    ) -> u32 {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, step_rounds(logic, board, rounds, generations)) }
    }

    #[inline]
    pub(super) fn step_band(self, logic: &impl Logic, from: &DenseRing, to: &mut DenseRing, top: usize) {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, step_band(logic, from, to, top)) }
    }

    pub(in crate::engine) fn rows_from_planes(self, planes: &[&Plane; SLOTS], rows: &mut BlockRow) {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, rows_from_planes(planes, rows)) }
    }

    pub(in crate::engine) fn planes_from_rows(self, rows: &BlockRow, planes: &mut [&mut Plane; SLOTS]) {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, planes_from_rows(rows, planes)) }
    }

    /// See [`compare::woken_tiles`].
    pub(in crate::engine) fn woken_tiles(self, now: &BlockRow, before: &BlockRow) -> [[u16; SLOTS]; 2] {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, woken_tiles(now, before)) }
    }

    /// Whatever is inlined into `work` may use this kernel's instructions, such as those that count bits.
    #[inline]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, run(work)) }
    }

    pub(in crate::engine) fn population(self, plane: &Plane) -> u32 {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, population(plane)) }
    }

    pub(in crate::engine) fn add_differences(self, sum: &mut Plane, a: &Plane, b: &Plane) {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, add_differences(sum, a, b)) }
    }

    pub(in crate::engine) fn block_from_plane(self, plane: &Plane) -> Block {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, block_from_plane(plane)) }
    }

    pub(in crate::engine) fn plane_from_block(self, block: &Block) -> Plane {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self, plane_from_block(block)) }
    }
}
