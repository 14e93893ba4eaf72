//! Four lanes of 64 bits, read as double-precision numbers.

use core::arch::x86_64::*;

use super::Avx2;

instruction_set!(
    /// AVX2 with fused multiply-add: Intel since Haswell, AMD since Excavator.
    Fma, "fma", "avx2", "fma"
);

/// Defines operations that are one instruction each, on the bits of numbers.
macro_rules! operations_on_floats {
    ($($(#[$doc:meta])* $name:ident($($operand:ident),*) => $intrinsic:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name(self, $($operand: __m256i),*) -> __m256i {
            // SAFETY: `self` proves AVX2 and FMA.
            unsafe { _mm256_castpd_si256($intrinsic($(_mm256_castsi256_pd($operand)),*)) }
        }
    )*};
}

/// Each result is rounded once, to the nearest. The time is constant, but for subnormal numbers.
impl Fma {
    #[inline(always)]
    pub(crate) fn integers(self) -> Avx2 {
        Avx2(())
    }

    operations_on_floats! {
        add(a, b) => _mm256_add_pd;
        sub(a, b) => _mm256_sub_pd;
        mul(a, b) => _mm256_mul_pd;
        /// `a*b + c`.
        mul_add(a, b, c) => _mm256_fmadd_pd;
        /// `c - a*b`.
        mul_sub_from(a, b, c) => _mm256_fnmadd_pd;
        /// Selects by the top bit of `sign`, and so serves integers too.
        by_sign(if_clear, if_set, sign) => _mm256_blendv_pd;
    }
}
