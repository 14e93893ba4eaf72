//! Eight lanes of 32 bits.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::MaybeUninit;

use crate::arch::SimdOps;
use crate::mask::{Bit, LaneMask};

instruction_set!(
    /// AVX2: Intel since Haswell, AMD since Excavator.
    Avx2, "avx2", "avx2"
);

impl SimdOps for Avx2 {
    type Vector = __m256i;
    type Mask = LaneMask<8>;

    binary_operations! {
        __m256i:
        add => _mm256_add_epi32,
        sub => _mm256_sub_epi32,
        min => _mm256_min_epu32,
        or => _mm256_or_si256,
        permute => _mm256_permutevar8x32_epi32,
        add_pairs => _mm256_add_epi64,
        sub_pairs => _mm256_sub_epi64,
    }

    /// In assembly, because the intrinsic is a masked 64-bit product to the optimiser. Where it
    /// moves the masks away or regroups the factors, one instruction becomes seven.
    #[inline(always)]
    fn mul_even(self, a: __m256i, b: __m256i) -> __m256i {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn instruction(a: __m256i, b: __m256i) -> __m256i {
            let product;
            // SAFETY: this function has AVX2, and the instruction touches only its operands.
            unsafe {
                asm!("vpmuludq {}, {}, {}", lateout(ymm_reg) product, in(ymm_reg) a, in(ymm_reg) b,
                     options(pure, nomem, nostack, preserves_flags));
            }
            product
        }
        // SAFETY: `self` proves AVX2.
        unsafe { instruction(a, b) }
    }

    #[inline(always)]
    fn opaque(self, a: __m256i) -> __m256i {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn in_register(mut a: __m256i) -> __m256i {
            // SAFETY: the assembly is a comment.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) a, options(pure, nomem, nostack, preserves_flags))
            }
            a
        }
        // SAFETY: `self` proves AVX2.
        unsafe { in_register(a) }
    }

    /// Rust 1.95 spills vectors to a stack that is aligned to 16 bytes only, so every other spill
    /// straddles two cache lines. One aligned local whose address escapes realigns the frame.
    #[inline(always)]
    fn align_spills(self) {
        let local = MaybeUninit::<__m256i>::uninit();
        // SAFETY: the assembly is a comment, and does nothing with the address.
        unsafe {
            asm!("/* {} */", in(reg) local.as_ptr(), options(readonly, nostack, preserves_flags))
        }
    }

    #[inline(always)]
    fn load(self, lanes: &[u32]) -> __m256i {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&lanes[..8]))
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi32(value.cast_signed()) }
    }

    #[inline(always)]
    fn lane(self, a: __m256i, lane: usize) -> u32 {
        bytemuck::cast::<_, [u32; 8]>(a)[lane]
    }

    #[inline(always)]
    fn is_zero(self, a: __m256i) -> LaneMask<8> {
        // SAFETY: `self` proves AVX2.
        let bits = unsafe {
            let zero_lanes = _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zero_lanes))
        };
        LaneMask(bits.cast_unsigned())
    }

    #[inline(always)]
    fn is_all_zero(self, a: __m256i) -> Bit {
        // SAFETY: `self` proves AVX2.
        Bit::new(unsafe { _mm256_testz_si256(a, a) } != 0)
    }

    #[inline(always)]
    fn select(self, mask: LaneMask<8>, if_set: __m256i, if_clear: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        let choice = unsafe {
            let own_bit = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
            _mm256_cmpeq_epi32(_mm256_and_si256(self.splat(mask.0), own_bit), own_bit)
        };
        self.blend(choice, if_set, if_clear)
    }

    #[inline(always)]
    fn select_all(self, bit: Bit, if_set: __m256i, if_clear: __m256i) -> __m256i {
        self.blend(self.splat(bit.signed() as u32), if_set, if_clear)
    }

    #[inline(always)]
    fn blend(self, choice: __m256i, if_set: __m256i, if_clear: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blendv_epi8(if_clear, if_set, choice) }
    }

    #[inline(always)]
    fn odd_lanes(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_castps_si256(_mm256_movehdup_ps(_mm256_castsi256_ps(a))) }
    }

    #[inline(always)]
    fn high_halves(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srli_epi64::<32>(a) }
    }

    #[inline(always)]
    fn raise(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_slli_epi64::<32>(a) }
    }

    #[inline(always)]
    fn where_below(self, a: __m256i, b: __m256i, value: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_andnot_si256(_mm256_cmpeq_epi32(self.min(a, b), b), value) }
    }

    #[inline(always)]
    fn interleave_high(self, even: __m256i, odd: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blend_epi32::<0b1010_1010>(self.odd_lanes(even), odd) }
    }
}
