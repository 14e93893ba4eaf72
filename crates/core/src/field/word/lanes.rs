//! A vector of elements of a prime field of up to 32 bits.

use super::{WordField, WordPrime, encoding_by_digits};
use crate::arch::Simd;
use crate::error::ParameterError;
use crate::field::{Encoding, Field, pow_vartime};
use crate::mask::Mask;
use crate::unroll::unrolled;

/// GF(p) for any odd prime below 2^31, or if `FULL` below 2^32, one element in each lane.
///
/// Each lane is in the form of [`WordPrime<u32>`], this kernel's portable twin. A spare bit lets a
/// value below 2p be reduced by one subtraction and one minimum; without it, sums cost half more.
#[derive(Clone, Copy)]
pub struct LanePrime<S: Simd, const FULL: bool = false> {
    pub(in crate::field) simd: S,
    pub(in crate::field) single: WordPrime<u32>,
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
        if p >> 31 != 0 { Err(ParameterError::Size) } else { Self::of(simd, p) }
    }
}

impl<S: Simd> LanePrime<S, true> {
    /// The field with `p` elements, which may have 32 bits.
    ///
    /// # Errors
    ///
    /// If `p` is even or 1.
    pub fn full(simd: S, p: u32) -> Result<Self, ParameterError> {
        Self::of(simd, p)
    }
}

impl<S: Simd, const FULL: bool> LanePrime<S, FULL> {
    fn of(simd: S, p: u32) -> Result<Self, ParameterError> {
        let single = WordPrime::new(p)?;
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

    /// `a - b` modulo p, for a difference in `-p..p`.
    #[inline(always)]
    fn wrapping_sub(&self, a: S::Vector, b: S::Vector) -> S::Vector {
        let (simd, difference) = (self.simd, self.simd.sub(a, b));
        if FULL {
            simd.add(difference, simd.where_below(a, b, self.p))
        } else {
            simd.min(difference, simd.add(difference, self.p))
        }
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

    /// Pairs below 2p*2^32 that are congruent to the sum of the products.
    #[inline(always)]
    fn sum<const MOST: usize>(
        &self,
        terms: usize,
        product: impl Fn(usize) -> S::Vector,
    ) -> S::Vector {
        let simd = self.simd;
        let (mut sum, mut highs) = (simd.splat(0), simd.splat(0));
        unrolled!(i in 0..terms, at most MOST => {
            let product = product(i);
            if FULL {
                sum = simd.add_pairs(sum, product);
                highs = simd.add_pairs(highs, simd.high_halves(product));
            } else {
                self.accumulate(&mut sum, i, product);
            }
        });
        simd.opaque(if FULL && terms > 1 { self.unwrap_sum(sum, highs) } else { sum })
    }

    /// Shortens a sum of under 2^30 products, given it modulo 2^64 and the sum of their high halves.
    ///
    /// The sum is h1*2^64 + h0*2^32 + l. Each power of 2 is replaced by its residue, and as that
    /// of 2^32 is below 2^31 and below p, the result is below 2^64 and below 2p*2^32.
    #[inline(always)]
    pub(super) fn unwrap_sum(&self, wrapped: S::Vector, highs: S::Vector) -> S::Vector {
        let simd = self.simd;
        let lows = simd.sub_pairs(wrapped, simd.raise(highs));
        let h = simd.add_pairs(highs, simd.high_halves(lows));
        let middle = simd.mul_even(h, simd.splat(self.single.one()));
        let top = simd.mul_even(simd.high_halves(h), simd.splat(self.single.r_squared));
        simd.add_pairs(simd.add_pairs(middle, top), simd.high_halves(simd.raise(lows)))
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
        let even = self.sum::<MOST>(terms, even_product);
        let even_multiple = self.multiple_below(even);
        let odd = self.sum::<MOST>(terms, odd_product);
        let is_long = terms > if FULL { 1 } else { 2 };
        self.finish([even, odd], [even_multiple, self.multiple_below(odd)], is_long)
    }

    /// The multiples of p that agree with `sums` in their low halves.
    #[inline(always)]
    pub(super) fn multiple_below(&self, sums: S::Vector) -> S::Vector {
        self.simd.mul_even(self.simd.mul_even(sums, self.p_inverse), self.p)
    }

    /// The residues of the even and the odd `sums`, which are below p*2^32, or if `is_long` twice that.
    #[inline(always)]
    pub(super) fn finish(
        &self,
        sums: [S::Vector; 2],
        multiples: [S::Vector; 2],
        is_long: bool,
    ) -> S::Vector {
        let high = self.simd.interleave_high(sums[0], sums[1]);
        let high = if is_long { self.subtract_once(high, self.p) } else { high };
        self.wrapping_sub(high, self.simd.interleave_high(multiples[0], multiples[1]))
    }

    fn is_reduced(&self, a: S::Vector) -> bool {
        (0..S::Mask::LANES).all(|lane| self.simd.lane(a, lane) < self.single.p)
    }
}

impl<S: Simd, const FULL: bool> Field for LanePrime<S, FULL> {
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
        enter!(self, {
            if FULL {
                self.wrapping_sub(*a, self.simd.sub(self.p, *b))
            } else {
                self.subtract_once(self.simd.add(*a, *b), self.p)
            }
        })
    }

    #[inline(always)]
    fn sub(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        debug_assert!(self.is_reduced(*a) && self.is_reduced(*b));
        enter!(self, self.wrapping_sub(*a, *b))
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

impl<S: Simd, const FULL: bool> WordField for LanePrime<S, FULL> {
    type Residues = u64;

    #[inline]
    fn characteristic(&self) -> u64 {
        self.single.characteristic()
    }

    #[inline]
    fn element(&self, residue: u64) -> S::Vector {
        self.simd.splat(self.single.element(residue))
    }

    #[inline]
    fn residues(&self, a: &S::Vector, lane: usize) -> u64 {
        self.single.residues(&self.simd.lane(*a, lane), 0)
    }
}

impl<S: Simd, const FULL: bool> Encoding for LanePrime<S, FULL> {
    encoding_by_digits!();
}
