//! Pairs of binary polynomials: in the halves of one register, or in two registers.

use core::arch::x86_64::*;

use bytemuck::cast;

use super::{Pclmul, Vpclmul};
use crate::arch::{CarrylessOps, PairOps};
use crate::mask::Bit;

impl PairOps for Vpclmul {
    type Pair = __m256i;

    binary_operations!(__m256i:
        xor => _mm256_xor_si256,
        and => _mm256_and_si256,
        low_limbs => _mm256_unpacklo_epi64,
        high_limbs => _mm256_unpackhi_epi64,
    );

    #[inline(always)]
    fn pair(self, lanes: [[u64; 2]; 2]) -> __m256i {
        cast(lanes)
    }

    #[inline(always)]
    fn unpair(self, a: __m256i) -> [[u64; 2]; 2] {
        cast(a)
    }

    #[inline(always)]
    fn is_zero(self, a: __m256i) -> Bit {
        // SAFETY: `self` proves AVX2.
        Bit::new(unsafe { _mm256_testz_si256(a, a) } != 0)
    }

    /// For a swap within one register the optimiser would take `vpermq`, which on AMD has twice the latency.
    #[inline(always)]
    fn lanes<const I: usize, const J: usize>(self, a: __m256i, b: __m256i) -> __m256i {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn crossed(a: __m256i, b: __m256i) -> __m256i {
            let pair;
            // SAFETY: this function has AVX2, and the instruction touches only its operands.
            unsafe {
                core::arch::asm!("vperm2i128 {}, {}, {}, 0x21", lateout(ymm_reg) pair, in(ymm_reg) a, in(ymm_reg) b,
                    options(pure, nomem, nostack, preserves_flags));
            }
            pair
        }
        // SAFETY: `self` proves AVX2.
        unsafe {
            match (I, J) {
                (0, 0) => _mm256_permute2x128_si256::<0x20>(a, b),
                (0, _) => _mm256_permute2x128_si256::<0x30>(a, b),
                (_, 0) => crossed(a, b),
                (_, _) => _mm256_permute2x128_si256::<0x31>(a, b),
            }
        }
    }

    #[inline(always)]
    fn mul_low(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves VPCLMULQDQ.
        unsafe { _mm256_clmulepi64_epi128::<0x00>(a, b) }
    }

    #[inline(always)]
    fn mul_high(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves VPCLMULQDQ.
        unsafe { _mm256_clmulepi64_epi128::<0x11>(a, b) }
    }

    #[inline(always)]
    fn times_z(self, a: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_add_epi64(a, a), _mm256_srli_epi64::<63>(a)] }
    }

    #[inline(always)]
    fn select_limbs(self, mask: __m256i, if_set: __m256i, if_clear: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blendv_epi8(if_clear, if_set, mask) }
    }

    #[inline(always)]
    fn shifted(self, a: __m256i, bits: u8) -> [__m256i; 2] {
        CarrylessOps::shifted(self, a, bits)
    }
}

impl PairOps for Pclmul {
    type Pair = [__m128i; 2];

    operations_on_two_registers!(
        xor => _mm_xor_si128,
        and => _mm_and_si128,
        low_limbs => _mm_unpacklo_epi64,
        high_limbs => _mm_unpackhi_epi64,
        mul_low => _mm_clmulepi64_si128::<0x00>,
        mul_high => _mm_clmulepi64_si128::<0x11>,
    );

    #[inline(always)]
    fn times_z(self, [a, b]: [__m128i; 2]) -> [[__m128i; 2]; 2] {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            [
                [_mm_add_epi64(a, a), _mm_add_epi64(b, b)],
                [_mm_srli_epi64::<63>(a), _mm_srli_epi64::<63>(b)],
            ]
        }
    }

    #[inline(always)]
    fn is_zero(self, [a, b]: [__m128i; 2]) -> Bit {
        // SAFETY: `self` proves AVX, which includes SSE4.1.
        Bit::new(unsafe { _mm_testz_si128(_mm_or_si128(a, b), _mm_set1_epi8(-1)) } != 0)
    }
}
