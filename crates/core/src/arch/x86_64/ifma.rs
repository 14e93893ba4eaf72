//! Eight lanes of 64 bits, with digits of 52.

use core::arch::x86_64::*;

use crate::arch::DigitOps;
use crate::mask::LaneMask;

instruction_set!(
    /// The 52-bit integer products of AVX-512: Intel since Ice Lake, AMD since Zen 4.
    Ifma, "avx512ifma", "avx512f", "avx512ifma"
);

/// A register that asks for no more alignment in memory than those of AVX2 do.
#[derive(Clone, Copy)]
#[repr(C, packed(32))]
pub struct Vector(__m512i);

// SAFETY: it is 64 bytes with no padding, and any bits are a value.
unsafe impl bytemuck::Zeroable for Vector {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Vector {}

impl From<__m512i> for Vector {
    #[inline(always)]
    fn from(register: __m512i) -> Self {
        Self(register)
    }
}

impl From<Vector> for __m512i {
    #[inline(always)]
    fn from(vector: Vector) -> Self {
        vector.0
    }
}

/// A product adds its low 52 bits to one column and its high 52 to the next.
impl DigitOps for Ifma {
    type Vector = Vector;
    type Mask = LaneMask<8>;

    const DIGIT_BITS: usize = 52;
    const COLUMN_CAPACITY: usize = 2047;

    binary_operations! {
        Vector:
        add => _mm512_add_epi64,
        sub => _mm512_sub_epi64,
        and => _mm512_and_si512,
        or => _mm512_or_si512,
    }

    #[inline(always)]
    fn splat(self, value: u64) -> Vector {
        // SAFETY: `self` proves AVX-512F.
        Vector(unsafe { _mm512_set1_epi64(value.cast_signed()) })
    }

    #[inline(always)]
    fn shift_down(self, a: Vector, bits: usize) -> Vector {
        // SAFETY: `self` proves AVX-512F.
        Vector(unsafe { _mm512_srlv_epi64(a.0, self.splat(bits as u64).0) })
    }

    #[inline(always)]
    fn shift_up(self, a: Vector, bits: usize) -> Vector {
        // SAFETY: `self` proves AVX-512F.
        Vector(unsafe { _mm512_sllv_epi64(a.0, self.splat(bits as u64).0) })
    }

    #[inline(always)]
    fn is_zero(self, a: Vector) -> LaneMask<8> {
        // SAFETY: `self` proves AVX-512F.
        LaneMask(unsafe { _mm512_testn_epi64_mask(a.0, a.0) }.into())
    }

    #[inline(always)]
    fn select(self, mask: LaneMask<8>, if_set: Vector, if_clear: Vector) -> Vector {
        // SAFETY: `self` proves AVX-512F.
        Vector(unsafe { _mm512_mask_blend_epi64(mask.0 as u8, if_clear.0, if_set.0) })
    }

    #[inline(always)]
    fn where_below(self, a: Vector, b: Vector, value: Vector) -> Vector {
        // SAFETY: `self` proves AVX-512F.
        Vector(unsafe { _mm512_maskz_mov_epi64(_mm512_cmplt_epu64_mask(a.0, b.0), value.0) })
    }

    #[inline(always)]
    fn mul_low(self, a: Vector, b: Vector) -> Vector {
        self.add_product([self.splat(0); 2], a, b)[0]
    }

    #[inline(always)]
    fn add_product(self, [low, high]: [Vector; 2], a: Vector, b: Vector) -> [Vector; 2] {
        // SAFETY: `self` proves AVX-512 IFMA.
        unsafe {
            [
                Vector(_mm512_madd52lo_epu64(low.0, a.0, b.0)),
                Vector(_mm512_madd52hi_epu64(high.0, a.0, b.0)),
            ]
        }
    }

    /// The instructions read no more than one digit.
    #[inline(always)]
    fn factor(self, a: Vector) -> Vector {
        a
    }
}
