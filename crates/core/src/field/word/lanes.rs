//! A vector of elements of a 31-bit prime field.

use super::{WordField, WordPrime, single_digit_encoding};
use crate::arch::Simd;
use crate::error::ParameterError;
use crate::field::{Field, pow_vartime};
use crate::mask::Mask;
use crate::unroll;

/// GF(p) for any odd prime below 2^31, one element in each lane of a vector.
///
/// Each lane is in the form of [`WordPrime<u32>`], this kernel's portable twin. The spare bit
/// lets a value below 2p be reduced by one subtraction and one minimum.
#[derive(Clone, Copy)]
pub struct LanePrime<S: Simd> {
    pub(in crate::field) simd: S,
    single: WordPrime<u32>,
    p: S::Vector,
    /// 1/p mod 2^32.
    p_inverse: S::Vector,
    /// p*2^32 in each pair.
    p_high: S::Vector,
}

impl<S: Simd> LanePrime<S> {
    /// The field with `p` elements.
    ///
    /// # Errors
    ///
    /// If `p` is even, 1, or has 32 bits.
    pub fn new(simd: S, p: u32) -> Result<Self, ParameterError> {
        let single = WordPrime::new(p)?;
        if p >> 31 != 0 {
            return Err(ParameterError::Size);
        }
        Ok(Self {
            simd,
            single,
            p: simd.splat(p),
            p_inverse: simd.splat(single.p_inverse),
            p_high: simd.vector(|lane| if lane % 2 == 1 { p } else { 0 }),
        })
    }

    /// Subtracts `bound` from the lanes that reach it. The others wrap to a larger value.
    #[inline(always)]
    fn subtract_once(&self, a: S::Vector, bound: S::Vector) -> S::Vector {
        self.simd.min(a, self.simd.sub(a, bound))
    }

    /// Adds term number `index` to a sum of pairs that is kept modulo p*2^32, below 2p*2^32.
    ///
    /// A product is below p^2 < p*2^31. So four fit that bound, and two more fit after each
    /// subtraction of p*2^32.
    #[inline(always)]
    fn accumulate(&self, sum: &mut S::Vector, index: usize, product: S::Vector) {
        if index >= 4 && index.is_multiple_of(2) {
            *sum = self.subtract_once(*sum, self.p_high);
        }
        *sum = self.simd.add_pairs(*sum, product);
    }

    #[inline(always)]
    fn sum<const MOST: usize>(
        &self,
        terms: usize,
        product: impl Fn(usize) -> S::Vector,
    ) -> S::Vector {
        let mut sum = self.simd.splat(0);
        unroll::up_to::<MOST>(
            terms,
            #[inline(always)]
            |i| self.accumulate(&mut sum, i, product(i)),
        );
        self.simd.opaque(sum)
    }

    /// The reduced sums of `terms` products, given as pairs for the even and for the odd lanes.
    ///
    /// Montgomery's reduction as in [`WordPrime`]: 4 products and 7 other instructions, and 2
    /// more beyond two terms. The even lanes finish first, which halves the live registers.
    #[inline(always)]
    pub(in crate::field) fn reduce_sums<const MOST: usize>(
        &self,
        terms: usize,
        even_product: impl Fn(usize) -> S::Vector,
        odd_product: impl Fn(usize) -> S::Vector,
    ) -> S::Vector {
        let simd = self.simd;
        let even = self.sum::<MOST>(terms, even_product);
        let even_multiple = simd.mul_even(simd.mul_even(even, self.p_inverse), self.p);
        let odd = self.sum::<MOST>(terms, odd_product);
        let odd_multiple = simd.mul_even(simd.mul_even(odd, self.p_inverse), self.p);

        let mut high = simd.interleave_high(even, odd);
        if terms > 2 {
            high = self.subtract_once(high, self.p);
        }
        self.sub(&high, &simd.interleave_high(even_multiple, odd_multiple))
    }

    fn is_reduced(&self, a: S::Vector) -> bool {
        (0..S::Mask::LANES).all(|lane| self.simd.lane(a, lane) < self.single.p)
    }

    /// The vector with these residues.
    pub(in crate::field) fn elements(&self, residue: impl Fn(usize) -> u64) -> S::Vector {
        self.simd.vector(|lane| self.single.element(residue(lane)))
    }
}

impl<S: Simd> Field for LanePrime<S> {
    type Element = S::Vector;
    type Mask = S::Mask;

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.simd.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> S::Vector {
        self.simd.splat(0)
    }

    #[inline(always)]
    fn one(&self) -> S::Vector {
        self.simd.splat(self.single.one())
    }

    #[inline(always)]
    fn add(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        debug_assert!(self.is_reduced(*a) && self.is_reduced(*b));
        enter!(self, self.subtract_once(self.simd.add(*a, *b), self.p))
    }

    #[inline(always)]
    fn sub(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        debug_assert!(self.is_reduced(*a) && self.is_reduced(*b));
        enter!(self, {
            let difference = self.simd.sub(*a, *b);
            self.simd.min(difference, self.simd.add(difference, self.p))
        })
    }

    #[inline(always)]
    fn mul(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        enter!(self, self.sum_of_products::<1>(1, |_| (a, b)))
    }

    #[inline(always)]
    fn sum_of_products<'a, const MOST: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize) -> (&'a S::Vector, &'a S::Vector),
    ) -> S::Vector {
        let simd = self.simd;
        if terms > 2 {
            simd.align_spills();
        }
        self.reduce_sums::<MOST>(
            terms,
            #[inline(always)]
            |i| {
                let (a, b) = factors(i);
                simd.mul_even(*a, *b)
            },
            #[inline(always)]
            |i| {
                let (a, b) = factors(i);
                simd.mul_even(simd.odd_lanes(*a), simd.odd_lanes(*b))
            },
        )
    }

    /// Fermat: a^(p-2).
    fn invert(&self, a: &S::Vector) -> S::Vector {
        pow_vartime(self, a, &[self.single.p - 2])
    }

    #[inline(always)]
    fn is_zero(&self, a: &S::Vector) -> S::Mask {
        enter!(self, self.simd.is_zero(*a))
    }

    #[inline(always)]
    fn select(&self, mask: S::Mask, if_set: &S::Vector, if_clear: &S::Vector) -> S::Vector {
        enter!(self, self.simd.select(mask, *if_set, *if_clear))
    }
}

impl<S: Simd> WordField for LanePrime<S> {
    #[inline]
    fn characteristic(&self) -> u64 {
        self.single.characteristic()
    }

    #[inline]
    fn element(&self, residue: u64) -> S::Vector {
        self.simd.splat(self.single.element(residue))
    }

    #[inline]
    fn residue(&self, a: &S::Vector, lane: usize) -> u64 {
        self.single.residue(&self.simd.lane(*a, lane), 0)
    }
}

single_digit_encoding!(LanePrime<S: Simd>);
