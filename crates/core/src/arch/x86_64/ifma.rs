//! Eight lanes of 64 bits, with digits of 52.

use core::arch::x86_64::*;

use crate::arch::DigitOps;
use crate::mask::LaneMask;

instruction_set!(
    /// The 52-bit integer products of AVX-512: Intel since Ice Lake, AMD since Zen 4.
    Ifma, "avx512ifma", "avx512f", "avx512ifma"
);

/// A product adds its low 52 bits to one column and its high 52 to the next.
impl DigitOps for Ifma {
    type Vector = __m512i;
    type Mask = LaneMask<8>;

    const DIGIT_BITS: usize = 52;
    const COLUMN_CAPACITY: usize = 2047;

    binary_operations! {
        __m512i:
        add => _mm512_add_epi64,
        sub => _mm512_sub_epi64,
        and => _mm512_and_si512,
        or => _mm512_or_si512,
    }

    #[inline(always)]
    fn splat(self, value: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_set1_epi64(value.cast_signed()) }
    }

    #[inline(always)]
    fn shift_down(self, a: __m512i, bits: usize) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_srlv_epi64(a, self.splat(bits as u64)) }
    }

    #[inline(always)]
    fn shift_up(self, a: __m512i, bits: usize) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_sllv_epi64(a, self.splat(bits as u64)) }
    }

    #[inline(always)]
    fn is_zero(self, a: __m512i) -> LaneMask<8> {
        // SAFETY: `self` proves AVX-512F.
        LaneMask(unsafe { _mm512_testn_epi64_mask(a, a) }.into())
    }

    #[inline(always)]
    fn select(self, mask: LaneMask<8>, if_set: __m512i, if_clear: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_mask_blend_epi64(mask.0 as u8, if_clear, if_set) }
    }

    #[inline(always)]
    fn where_below(self, a: __m512i, b: __m512i, value: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_maskz_mov_epi64(_mm512_cmplt_epu64_mask(a, b), value) }
    }

    #[inline(always)]
    fn mul_low(self, a: __m512i, b: __m512i) -> __m512i {
        self.add_product([self.splat(0); 2], a, b)[0]
    }

    #[inline(always)]
    fn add_product(self, [low, high]: [__m512i; 2], a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512 IFMA.
        unsafe { [_mm512_madd52lo_epu64(low, a, b), _mm512_madd52hi_epu64(high, a, b)] }
    }

    /// The instructions read no more than one digit.
    #[inline(always)]
    fn factor(self, a: __m512i) -> __m512i {
        a
    }
}
