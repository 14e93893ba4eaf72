//! The primitives of each processor, and the only home of `unsafe`.
//!
//! A value of a [`Cpu`] type is proof that the processor has certain instructions: only its
//! `detect` makes one. Kernels are generic over these traits and hold the proof, so they are safe
//! code. The traits are sealed, and their operations are private to this crate.

#[doc(hidden)]
pub mod memcheck;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86_64;

pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use x86_64::{Avx2, Ifma, Mulx, Pclmul, Vpclmul};

pub(crate) use primitives::{CarrylessOps, DigitOps, MultiplierOps, SimdOps};

/// All ones if `value` is true, else zero, in a way that the optimiser cannot see through.
#[inline(always)]
pub(crate) fn opaque_mask(value: bool) -> usize {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        let mut mask = usize::from(value).wrapping_neg();
        // SAFETY: the assembly is a comment.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
        }
        mask
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    {
        let mut mask = 0;
        cmov::Cmov::cmovnz(&mut mask, &usize::MAX, u8::from(value));
        mask
    }
}

/// A set of instructions that this processor is known to have.
pub trait Cpu: primitives::CpuOps {
    /// The name of the instructions, such as `avx2`.
    const NAME: &'static str;
}

/// Multi-word integer arithmetic, for [`PrimeField`](crate::field::PrimeField).
pub trait Multiplier: Cpu + MultiplierOps {}
impl<C: Cpu + MultiplierOps> Multiplier for C {}

/// Products of binary polynomials, for [`BinaryField`](crate::field::BinaryField).
pub trait Carryless: Cpu + CarrylessOps {}
impl<C: Cpu + CarrylessOps> Carryless for C {}

/// Vectors of 32-bit lanes, for [`LanePrime`](crate::field::LanePrime).
pub trait Simd: Cpu + SimdOps {}
impl<C: Cpu + SimdOps> Simd for C {}

/// Vectors of 64-bit lanes that multiply shorter digits, for
/// [`WideLanePrime`](crate::field::WideLanePrime) and [`LongLanePrime`](crate::field::LongLanePrime).
pub trait DigitSimd: Cpu + DigitOps {}
impl<C: Cpu + DigitOps> DigitSimd for C {}

mod primitives {
    use crate::limb::{Limb, LimbOps, Unsigned};
    use crate::mask::{Bit, MOST_LANES, Mask};

    pub trait CpuOps: Copy + Send + Sync + 'static {
        /// The word that this processor's scalar kernels work in.
        type Limb: Limb;

        /// Calls `body` from a function that is compiled for these instructions. Code that is
        /// inlined into that function gets them too; elsewhere each primitive costs a call.
        fn enter<R>(self, body: impl FnOnce() -> R) -> R;
    }

    pub trait MultiplierOps: CpuOps {
        /// The low and the high limb of the product.
        #[inline(always)]
        fn mul_wide(self, a: Self::Limb, b: Self::Limb) -> (Self::Limb, Self::Limb) {
            Self::Limb::split(a.mul_wide(b))
        }

        #[inline(always)]
        fn add_carry(self, a: Self::Limb, b: Self::Limb, carry: bool) -> (Self::Limb, bool) {
            a.add_carry(b, carry)
        }

        #[inline(always)]
        fn sub_borrow(self, a: Self::Limb, b: Self::Limb, borrow: bool) -> (Self::Limb, bool) {
            a.sub_borrow(b, borrow)
        }
    }

    pub trait CarrylessOps: CpuOps {
        /// One limb of a polynomial in each lane, in the register that multiplies it.
        type Word: Copy + Send + Sync;
        /// Two limbs of a polynomial.
        type Product: Copy;
        type Mask: Mask;

        /// `limb` in every lane.
        fn word(self, limb: Self::Limb) -> Self::Word;
        fn limb(self, word: Self::Word, lane: usize) -> Self::Limb;
        fn xor(self, a: Self::Word, b: Self::Word) -> Self::Word;
        fn or(self, a: Self::Word, b: Self::Word) -> Self::Word;
        fn is_zero(self, a: Self::Word) -> Self::Mask;
        fn select(self, mask: Self::Mask, if_set: Self::Word, if_clear: Self::Word) -> Self::Word;
        fn zero_product(self) -> Self::Product;
        fn xor_products(self, a: Self::Product, b: Self::Product) -> Self::Product;
        fn low(self, product: Self::Product) -> Self::Word;
        fn high(self, product: Self::Product) -> Self::Word;
        fn mul(self, a: Self::Word, b: Self::Word) -> Self::Product;

        #[inline(always)]
        fn square(self, a: Self::Word) -> Self::Product {
            self.mul(a, a)
        }

        /// A product whose time may depend on `public`, which is usually sparse.
        #[inline(always)]
        fn mul_by_public(self, a: Self::Word, public: Self::Word) -> Self::Product {
            self.mul(a, public)
        }
    }

    /// Lanes of 64 bits. Arithmetic wraps, and a shift is by less than 64 bits.
    pub trait DigitOps: CpuOps {
        type Vector: bytemuck::Pod + Send + Sync;
        type Mask: Mask;

        /// The length of a digit.
        const DIGIT_BITS: usize;
        /// How many calls of `add_product` may add to one column.
        const COLUMN_CAPACITY: usize;

        fn splat(self, value: u64) -> Self::Vector;
        fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn shift_down(self, a: Self::Vector, bits: usize) -> Self::Vector;
        fn shift_up(self, a: Self::Vector, bits: usize) -> Self::Vector;
        fn is_zero(self, a: Self::Vector) -> Self::Mask;
        fn select(
            self,
            mask: Self::Mask,
            if_set: Self::Vector,
            if_clear: Self::Vector,
        ) -> Self::Vector;
        /// `value` in the lanes where `a < b`, and 0 in the others.
        fn where_below(self, a: Self::Vector, b: Self::Vector, value: Self::Vector)
        -> Self::Vector;
        /// The lowest digit of `a * b`, whatever stands above their own lowest digits.
        fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        /// Adds the product of two factors to a column and the one above it, in any shares.
        fn add_product(
            self,
            columns: [Self::Vector; 2],
            a: Self::Vector,
            b: Self::Vector,
        ) -> [Self::Vector; 2];

        #[inline(always)]
        fn lowest_digit(self, a: Self::Vector) -> Self::Vector {
            self.and(a, self.splat((1 << Self::DIGIT_BITS) - 1))
        }

        /// The lowest digit of `a`, as a factor for `add_product`.
        #[inline(always)]
        fn factor(self, a: Self::Vector) -> Self::Vector {
            self.lowest_digit(a)
        }

        #[inline(always)]
        fn lane(self, a: Self::Vector, lane: usize) -> u64 {
            bytemuck::cast_slice(core::slice::from_ref(&a))[lane]
        }
    }

    /// A vector is read as lanes of 32 bits, or as half as many pairs of 64 bits, in each of
    /// which the even lane is the low half. Arithmetic wraps.
    pub trait SimdOps: CpuOps {
        type Vector: bytemuck::Pod + Send + Sync;
        type Mask: Mask;

        /// The vector of the first lanes.
        fn load(self, lanes: &[u32]) -> Self::Vector;
        fn splat(self, value: u32) -> Self::Vector;
        fn lane(self, a: Self::Vector, lane: usize) -> u32;
        fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn is_zero(self, a: Self::Vector) -> Self::Mask;
        /// Whether every lane is zero.
        fn is_all_zero(self, a: Self::Vector) -> Bit;
        fn select(
            self,
            mask: Self::Mask,
            if_set: Self::Vector,
            if_clear: Self::Vector,
        ) -> Self::Vector;
        fn select_all(self, bit: Bit, if_set: Self::Vector, if_clear: Self::Vector)
        -> Self::Vector;
        /// As `select`, by a vector whose lanes are 0 or all ones.
        fn blend(
            self,
            choice: Self::Vector,
            if_set: Self::Vector,
            if_clear: Self::Vector,
        ) -> Self::Vector;
        /// Lane `i` of the result is lane `sources[i]` of `a`.
        fn permute(self, a: Self::Vector, sources: Self::Vector) -> Self::Vector;
        /// Copies each odd lane to the even lane below it.
        fn odd_lanes(self, a: Self::Vector) -> Self::Vector;
        /// The pairs that are the full products of the even lanes.
        fn mul_even(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn add_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        fn sub_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        /// Each pair shifted down by 32 bits.
        fn high_halves(self, a: Self::Vector) -> Self::Vector;
        /// Each pair shifted up by 32 bits.
        fn raise(self, a: Self::Vector) -> Self::Vector;
        /// `value` in the lanes where `a < b`, and 0 in the others.
        fn where_below(self, a: Self::Vector, b: Self::Vector, value: Self::Vector)
        -> Self::Vector;
        /// The high halves of `even` in the even lanes, and those of `odd` in the odd lanes.
        fn interleave_high(self, even: Self::Vector, odd: Self::Vector) -> Self::Vector;

        /// `a`, with its origin hidden from the optimiser, which would otherwise merge shuffles
        /// that were meant to be shared, and reorder sums that were meant to finish early.
        #[inline(always)]
        fn opaque(self, a: Self::Vector) -> Self::Vector {
            a
        }

        /// Prepares the calling function for vectors that spill to its stack.
        #[inline(always)]
        fn align_spills(self) {}

        #[inline]
        fn vector(self, lane: impl Fn(usize) -> u32) -> Self::Vector {
            let lane = |i| if i < Self::Mask::LANES { lane(i) } else { 0 };
            self.load(&core::array::from_fn::<_, MOST_LANES, _>(lane))
        }
    }
}
