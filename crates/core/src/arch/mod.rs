//! The primitives of each processor, and the only home of `unsafe`.
//!
//! A value of a [`Cpu`] type is proof that the processor has certain instructions: only its
//! `detect` makes one. Kernels are generic over these traits and hold the proof, so they are safe
//! code. The traits are sealed, and their operations are private to this crate.

#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
#[macro_use]
mod macros;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod aarch64;
#[cfg(target_arch = "arm")]
pub(crate) mod arm;
#[doc(hidden)]
pub mod memcheck;
mod portable;
mod portable_bytes;
mod portable_lanes;
mod portable_pair;
mod primitives;
pub(crate) mod vector_call;
#[cfg(target_arch = "x86_64")]
mod x86_64;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub use aarch64::{Neon, Pmull};
pub use portable::Portable;
#[doc(hidden)]
pub use portable_lanes::PortableLanes;
#[cfg(target_arch = "x86_64")]
pub use x86_64::{Avx2, Avx512, HalfIfma, Ifma, Mulx, Pclmul, Vpclmul};
#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
pub use x86_64::{Fma, Gfni};

#[cfg(target_arch = "x86_64")]
pub(crate) use x86_64::word;

pub(crate) use primitives::{BitMatrixOps, LookUpOps};
pub(crate) use primitives::{CarrylessOps, DigitOps, MultiplierOps, SimdOps};
pub(crate) use primitives::{CpuOps, FoldingOps, PairOps, ShuffleOps, WithPairOps};

/// `value`, with its origin hidden from the optimiser if it fits one register.
#[inline(always)]
pub(crate) fn opaque_word(value: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        let mut word = value;
        // SAFETY: the assembly is a comment.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        }
        word
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    value
}

/// All ones if `value` is true, else zero, in a way that the optimiser cannot see through.
#[inline(always)]
pub(crate) fn opaque_mask(value: bool) -> usize {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        opaque_word(u64::from(value).wrapping_neg()) as usize
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    {
        let mut mask = 0;
        cmov::Cmov::cmovnz(&mut mask, &usize::MAX, u8::from(value));
        mask
    }
}

/// Asks for the cache line at the start of `value` to be brought to the second cache. It is only a hint.
#[doc(hidden)]
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes memory.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(core::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// A set of instructions that this processor is known to have.
pub trait Cpu: primitives::CpuOps {
    /// The name of the instructions, such as `avx2`.
    const NAME: &'static str;
}

/// Multi-word integer arithmetic, for [`PrimeField`](crate::field::PrimeField).
pub trait Multiplier: Cpu + FoldingOps {}
impl<C: Cpu + FoldingOps> Multiplier for C {}

/// Products of binary polynomials, for [`BinaryField`](crate::field::BinaryField).
pub trait Carryless: Cpu + CarrylessOps {}
impl<C: Cpu + CarrylessOps> Carryless for C {}

/// Two such products side by side, for [`BinaryQuadratic`](crate::field::BinaryQuadratic).
pub trait CarrylessPairs: Cpu + PairOps {}
impl<C: Cpu + PairOps> CarrylessPairs for C {}

/// Vectors of 32-bit lanes, for [`LanePrime`](crate::field::LanePrime).
pub trait Simd: Cpu + SimdOps {}
impl<C: Cpu + SimdOps> Simd for C {}

/// Vectors of 64-bit lanes that multiply shorter digits, for
/// [`WideLanePrime`](crate::field::WideLanePrime) and [`LongLanePrime`](crate::field::LongLanePrime).
pub trait DigitSimd: Cpu + DigitOps {}
impl<C: Cpu + DigitOps> DigitSimd for C {}

/// Such vectors with digits of 52 bits, whose lanes can be shuffled.
#[doc(hidden)]
pub trait ShuffleSimd: DigitSimd + ShuffleOps {}
impl<C: DigitSimd + ShuffleOps> ShuffleSimd for C {}

/// Look-ups of bytes in constant time.
#[doc(hidden)]
pub trait LookUps: Cpu + LookUpOps {}
impl<C: Cpu + LookUpOps> LookUps for C {}

/// Linear maps of bytes.
#[doc(hidden)]
pub trait BitMatrices: Cpu + BitMatrixOps {}
impl<C: Cpu + BitMatrixOps> BitMatrices for C {}
