//! Compiles the generic kernel once for each instruction set and circuit, and picks at run time.

use super::instruction_set::{InstructionSet, Kernel};
use super::layout::{Awake, Extent, Plane};
use super::leaf::{self, Leaf};
use super::logic::{Circuit, Logic};
use super::tile::{self, SharedPlanes};
use super::vector::Portable;
use crate::engine::block;
use crate::engine::rule::Rule;

/// Defines the entry points of one instruction set. Callers must know that the CPU has it.
macro_rules! entry_points {
    ($module:ident, $tile:ty, $leaf:ty $(, $features:literal)?) => {
        mod $module {
            use super::*;

            $(#[target_feature(enable = $features)])?
            pub unsafe fn step_chunk<const FETCHES: bool>(logic: &impl Logic, planes: SharedPlanes<'_>, awake: Awake<'_>, next: Awake<'_>, parity: usize) -> u64 {
                // SAFETY: the caller takes on the same contract.
                unsafe { tile::step_chunk::<$tile, FETCHES>(logic, planes, awake, next, parity) }
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn step_tile(logic: &impl Logic, around: [&Plane; 9], extent: Extent, next: &mut Plane) {
                tile::step_cut_tile::<$tile>(logic, around, extent, next);
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn step_leaves(logic: &[impl Logic; 2], quarters: [&Leaf; 4], generations: usize, parity: usize) -> Leaf {
                leaf::step_leaves::<$leaf>(logic, quarters, generations, parity)
            }

            $(#[target_feature(enable = $features)])?
            pub unsafe fn population(plane: &Plane) -> u32 {
                block::population(plane)
            }
        }
    };
}

entry_points!(portable, Portable<4>, Portable<4>);
#[cfg(test)]
entry_points!(portable_wide, Portable<8>, Portable<4>);
#[cfg(target_arch = "x86_64")]
entry_points!(avx2, crate::engine::kernel::x86::Avx2, crate::engine::kernel::x86::Avx2, "avx2,bmi1,bmi2,popcnt");
#[cfg(target_arch = "x86_64")]
entry_points!(
    avx512,
    crate::engine::kernel::x86::Avx512,
    crate::engine::kernel::x86::Avx2,
    "avx512f,avx512vl,avx2,bmi1,bmi2,popcnt"
);
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
entry_points!(neon, crate::engine::kernel::neon::Neon, crate::engine::kernel::neon::Neon);

macro_rules! on_kernel {
    ($kernel:expr, $($call:tt)+) => {
        match $kernel.instruction_set() {
            InstructionSet::Portable => portable::$($call)+,
            #[cfg(test)]
            InstructionSet::PortableWide => portable_wide::$($call)+,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => avx2::$($call)+,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => avx512::$($call)+,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            InstructionSet::Neon => neon::$($call)+,
        }
    };
}

macro_rules! on_circuit {
    ($stepper:expr, $logic:ident => $($call:tt)+) => {
        match &$stepper.circuit {
            Circuit::Conway($logic) => on_kernel!($stepper.kernel, $($call)+),
            Circuit::Moore($logic) => on_kernel!($stepper.kernel, $($call)+),
            Circuit::Hexagonal($logic) => on_kernel!($stepper.kernel, $($call)+),
            Circuit::VonNeumann($logic) => on_kernel!($stepper.kernel, $($call)+),
            Circuit::Isotropic(boxed) => {
                let $logic = &**boxed;
                on_kernel!($stepper.kernel, $($call)+)
            }
        }
    };
}

/// A rule, compiled for a kernel. `parity` is always that of the generation being read.
#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    kernel: Kernel,
    circuit: Circuit,
}

impl Stepper {
    pub fn new(kernel: Kernel, rule: &Rule) -> Self {
        Self { kernel, circuit: Circuit::new(rule) }
    }

    /// # Safety
    /// As for [`tile::step_chunk`].
    #[inline]
    pub unsafe fn step_chunk(
        &self,
        planes: SharedPlanes<'_>,
        awake: Awake<'_>,
        next: Option<Awake<'_>>,
        parity: usize,
    ) -> u64 {
        // SAFETY: holding a `Kernel` proves that the CPU can run it; the caller answers for the rest.
        unsafe {
            match next {
                Some(next) => {
                    on_circuit!(self, logic => step_chunk::<true>(&logic[parity], planes, awake, next, parity))
                }
                None => on_circuit!(self, logic => step_chunk::<false>(&logic[parity], planes, awake, awake, parity)),
            }
        }
    }

    /// The next generation of the middle tile.
    pub fn step_tile(&self, around: [&Plane; 9], extent: Extent, parity: usize) -> Plane {
        let mut next = [0; 64];
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_circuit!(self, logic => step_tile(&logic[parity], around, extent, &mut next)) };
        next
    }

    #[inline]
    pub fn step_leaves(&self, quarters: [&Leaf; 4], generations: usize, parity: usize) -> Leaf {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_circuit!(self, logic => step_leaves(logic, quarters, generations, parity)) }
    }

    pub fn population(&self, plane: &Plane) -> u32 {
        // SAFETY: holding a `Kernel` proves that the CPU can run it.
        unsafe { on_kernel!(self.kernel, population(plane)) }
    }
}
