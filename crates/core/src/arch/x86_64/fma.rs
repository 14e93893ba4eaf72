//! Four lanes of 64 bits, read as double-precision numbers.

use core::arch::x86_64::*;

use super::Avx2;

instruction_set!(
    /// AVX2 with fused multiply-add: Intel since Haswell, AMD since Excavator.
    Fma, "fma", "avx2", "fma"
);

/// Defines operations that are one instruction each, on the bits of numbers.
macro_rules! operations_on_floats {
    ($($(#[$doc:meta])* $name:ident($($operand:ident),*) => $intrinsic:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name(self, $($operand: __m256i),*) -> __m256i {
            // SAFETY: `self` proves AVX2 and FMA.
            unsafe { _mm256_castpd_si256($intrinsic($(_mm256_castsi256_pd($operand)),*)) }
        }
    )*};
}

/// Each result is rounded once, in the mode that the thread has. The time is constant, but for
/// subnormal numbers.
impl Fma {
    #[inline(always)]
    pub(crate) fn integers(self) -> Avx2 {
        Avx2(())
    }

    operations_on_floats! {
        sub(a, b) => _mm256_sub_pd;
        mul(a, b) => _mm256_mul_pd;
        /// `c - a*b`.
        mul_sub_from(a, b, c) => _mm256_fnmadd_pd;
        /// The nearest integers, in any mode.
        nearest(a) => _mm256_round_pd::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>;
        /// All ones where `a < b`, and else zero.
        is_below(a, b) => _mm256_cmp_pd::<_CMP_LT_OQ>;
        /// Selects by the top bit of `sign`, which may be an integer.
        by_sign(if_clear, if_set, sign) => _mm256_blendv_pd;
    }
}
