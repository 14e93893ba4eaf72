//! Carry-less products of 64 bits.

use core::arch::x86_64::*;

use super::Vpclmul;
use crate::arch::{CarrylessOps, WithPairOps};
use crate::mask::Bit;

instruction_set!(
    /// PCLMULQDQ in its AVX encoding: Intel since Sandy Bridge, AMD since Bulldozer.
    Pclmul, "pclmulqdq", "pclmulqdq", "avx"
);

/// A word is the low half of a vector register, and the high half means nothing. Words stay
/// there between products, as a trip through the integer registers doubles a product's latency.
impl CarrylessOps for Pclmul {
    type Word = __m128i;
    type Product = __m128i;
    type Mask = Bit;

    binary_operations!(__m128i: xor => _mm_xor_si128, or => _mm_or_si128);

    #[inline(always)]
    fn word(self, limb: u64) -> __m128i {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { _mm_cvtsi64_si128(limb.cast_signed()) }
    }

    #[inline(always)]
    fn limb(self, word: __m128i, _lane: usize) -> u64 {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { _mm_cvtsi128_si64(word) }.cast_unsigned()
    }

    #[inline(always)]
    fn is_zero(self, a: __m128i) -> Bit {
        Bit::new(self.limb(a, 0) == 0)
    }

    #[inline(always)]
    fn select(self, bit: Bit, if_set: __m128i, if_clear: __m128i) -> __m128i {
        // SAFETY: `self` proves AVX, which includes SSE4.1.
        unsafe { _mm_blendv_epi8(if_clear, if_set, _mm_cvtsi64_si128(bit.signed() as i64)) }
    }

    #[inline(always)]
    fn zero_product(self) -> __m128i {
        self.word(0)
    }

    #[inline(always)]
    fn xor_products(self, a: __m128i, b: __m128i) -> __m128i {
        self.xor(a, b)
    }

    #[inline(always)]
    fn low(self, product: __m128i) -> __m128i {
        product
    }

    #[inline(always)]
    fn high(self, product: __m128i) -> __m128i {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { _mm_unpackhi_epi64(product, product) }
    }

    #[inline(always)]
    fn mul(self, a: __m128i, b: __m128i) -> __m128i {
        // SAFETY: `self` proves PCLMULQDQ.
        unsafe { _mm_clmulepi64_si128::<0>(a, b) }
    }

    #[inline(always)]
    fn shifted(self, a: __m128i, bits: u8) -> [__m128i; 2] {
        let (up, down) = (self.word(bits.into()), self.word(64 - u64::from(bits)));
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { [_mm_sll_epi64(a, up), _mm_srl_epi64(a, down)] }
    }

    #[inline(always)]
    fn with_pairs<W: WithPairOps>(self, work: W) -> Option<W::Output> {
        Vpclmul::detect().map(|cpu| work.run(cpu))
    }
}
