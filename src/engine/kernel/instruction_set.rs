//! Which vector instructions this CPU has.

use std::str::FromStr;

use crate::engine::error::{Error, Result};

/// An instruction set that this CPU is known to have. Parses from its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx512Vbmi2,
    /// The portable kernel, by the name of what it compiles to here.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl Kernel {
    /// Every kernel that this CPU can run, fastest first.
    pub fn supported() -> Vec<Self> {
        #[allow(unused_mut, reason = "some targets have only this one")]
        let mut sets = vec![InstructionSet::Portable];
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
                sets.insert(0, InstructionSet::Avx2);
                if has!("avx512f") && has!("avx512vl") && has!("avx512bw") {
                    sets.insert(
                        0,
                        if has!("avx512vbmi2") { InstructionSet::Avx512Vbmi2 } else { InstructionSet::Avx512 },
                    );
                }
            }
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        sets.insert(0, InstructionSet::Neon);
        sets.into_iter().map(Self).collect()
    }

    pub(super) fn instruction_set(self) -> InstructionSet {
        self.0
    }

    /// Of the widest vectors that it uses.
    pub(super) fn vector_bits(self) -> u32 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => 256,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 | InstructionSet::Avx512Vbmi2 => 512,
            _ => 128,
        }
    }

    pub(crate) fn best() -> Self {
        Self::supported()[0]
    }

    /// `avx512`, `avx2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            InstructionSet::Portable if cfg!(target_feature = "simd128") => "simd128",
            InstructionSet::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 | InstructionSet::Avx512Vbmi2 => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            InstructionSet::Neon => "neon",
        }
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let supported = Self::supported();
        supported.iter().copied().find(|kernel| kernel.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = supported.iter().map(|kernel| kernel.name()).collect();
            Error::Invalid(format!("this CPU has no kernel '{name}'; it can run {}", names.join(", ")))
        })
    }
}
