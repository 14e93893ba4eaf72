//! A vector of elements of a prime field of up to 32 bits.

mod long_sums;
mod ntt;
mod shoup;
mod tiles;

pub use self::ntt::Twiddles;
use super::{WordField, WordPrime, encoding_by_digits, sums_apart};
use crate::arch::Simd;
use crate::error::ParameterError;
use crate::field::power::times_power_vartime;
use crate::field::{Encoding, Field};
use crate::mask::Mask;
use crate::unroll::{unrolled, within};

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
    twice_p: S::Vector,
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
            twice_p: simd.splat(p.wrapping_mul(2)),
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

    /// Makes room for `coming` more products, at most four, in pairs that stay below 2p*2^32.
    ///
    /// A product is below p^2 < p*2^31, so two fit after a subtraction of p*2^32. Subtracting 2p
    /// times the high half leaves under 2p*2^32 - 4p^2 + 2p, and so room for four.
    #[inline(always)]
    pub(super) fn make_room(&self, sum: S::Vector, coming: usize) -> S::Vector {
        let simd = self.simd;
        match coming {
            ..=2 => enter!(simd, self.subtract_once(sum, self.p_high)),
            _ => {
                enter!(simd, simd.sub_pairs(sum, simd.mul_even(simd.odd_lanes(sum), self.twice_p)))
            }
        }
    }

    /// Pairs below 2p*2^32 that are congruent to the sum of the products.
    #[inline(always)]
    fn sum<const MAX: usize>(
        &self,
        terms: usize,
        product: impl Fn(usize) -> S::Vector,
    ) -> S::Vector {
        let simd = self.simd;
        let (mut sum, mut highs) = (simd.splat(0), simd.splat(0));
        unrolled!(i in 0..terms, at most MAX => {
            if !FULL && i > 0 && i % 4 == 0 {
                sum = self.make_room(sum, terms - i);
            }
            let product = product(i);
            within!(simd, {
                sum = simd.add_pairs(sum, product);
                if FULL {
                    highs = simd.add_pairs(highs, simd.high_halves(product));
                }
            });
        });
        simd.opaque(if FULL && terms > 1 { self.unwrap_sum(sum, highs) } else { sum })
    }

    /// As [`Field::sum_of_products`], for at most 16 terms.
    #[inline(always)]
    fn sum_of_pairs<'a, const MAX: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize) -> (&'a S::Vector, &'a S::Vector),
    ) -> S::Vector {
        self.reduce_sums::<MAX>(
            terms,
            #[inline(always)]
            |i| self.half_product(false, factors(i)),
            #[inline(always)]
            |i| self.half_product(true, factors(i)),
        )
    }

    /// The products of the even lanes, or of the odd ones.
    #[inline(always)]
    fn half_product(&self, is_odd: bool, (a, b): (&S::Vector, &S::Vector)) -> S::Vector {
        let simd = self.simd;
        match is_odd {
            false => simd.mul_even(*a, *b),
            true => enter!(simd, simd.mul_even(simd.odd_lanes(*a), simd.odd_lanes(*b))),
        }
    }

    /// Shortens a sum of under 2^30 products, given it modulo 2^64 and the sum of their high halves.
    #[inline(always)]
    fn unwrap_sum(&self, wrapped: S::Vector, highs: S::Vector) -> S::Vector {
        let simd = self.simd;
        let lows = simd.sub_pairs(wrapped, simd.raise(highs));
        self.shortened(wrapped, simd.high_halves(simd.add_pairs(highs, simd.high_halves(lows))))
    }

    /// Pairs that are congruent to `wrapped + top*2^64`, for a `top` below 2^30 in the even lanes.
    ///
    /// Each power of 2^32 is replaced by its residue, and as that of 2^32 is below 2^31 and below p,
    /// the result is below 2^64 and below 2p*2^32.
    #[inline(always)]
    pub(super) fn shortened(&self, wrapped: S::Vector, top: S::Vector) -> S::Vector {
        let simd = self.simd;
        let middle = simd.mul_even(simd.odd_lanes(wrapped), simd.splat(self.single.one()));
        let top = simd.mul_even(top, simd.splat(self.single.r_squared));
        simd.add_pairs(simd.add_pairs(middle, top), simd.high_halves(simd.raise(wrapped)))
    }

    /// The reduced sums of `terms` products, given as pairs for the even and for the odd lanes.
    ///
    /// Montgomery's reduction as in [`WordPrime`]: 4 products and 7 other instructions, and 2
    /// more beyond two terms. The even lanes finish first, which halves the live registers.
    #[inline(always)]
    pub(in crate::field) fn reduce_sums<const MAX: usize>(
        &self,
        terms: usize,
        even_product: impl Fn(usize) -> S::Vector,
        odd_product: impl Fn(usize) -> S::Vector,
    ) -> S::Vector {
        let even = self.sum::<MAX>(terms, even_product);
        let even_multiple = self.multiple_below(even);
        let odd = self.sum::<MAX>(terms, odd_product);
        let is_long = terms > if FULL { 1 } else { 2 };
        self.finish([even, odd], [even_multiple, self.multiple_below(odd)], is_long)
    }

    /// The multiples of p that agree with `sums` in their low halves.
    #[inline(always)]
    fn multiple_below(&self, sums: S::Vector) -> S::Vector {
        self.simd.mul_even(self.simd.mul_even(sums, self.p_inverse), self.p)
    }

    /// The residues of the even and the odd `sums`, which are below 2p*2^32.
    #[inline(always)]
    pub(super) fn reduce_long(&self, sums: [S::Vector; 2]) -> S::Vector {
        self.finish(sums, [self.multiple_below(sums[0]), self.multiple_below(sums[1])], true)
    }

    /// The residues of the even and the odd `sums`, which are below p*2^32, or if `is_long` twice that.
    #[inline(always)]
    fn finish(&self, sums: [S::Vector; 2], multiples: [S::Vector; 2], is_long: bool) -> S::Vector {
        enter!(self, {
            let high = self.simd.interleave_high(sums[0], sums[1]);
            let high = if is_long { self.subtract_once(high, self.p) } else { high };
            self.wrapping_sub(high, self.simd.interleave_high(multiples[0], multiples[1]))
        })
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
    fn sum_of_products<'a, const MAX: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize) -> (&'a S::Vector, &'a S::Vector),
    ) -> S::Vector {
        let simd = self.simd;
        if terms > 2 {
            simd.align_spills();
        }
        if const { MAX > 16 } {
            let factors = &factors;
            return self.long_sums::<1, _>(terms, |start, _| move |j, _| factors(start + j))[0];
        }
        if const { MAX > 9 } {
            // The long sums of a dense modulus compile faster with their factors found once. Shorter ones
            // would run up to a tenth slower.
            let mut pairs = [(&self.p, &self.p); 16];
            unrolled!(i in 0..terms, at most MAX => pairs[i] = factors(i));
            self.sum_of_pairs::<MAX>(
                terms,
                #[inline(always)]
                |i| pairs[i],
            )
        } else {
            self.sum_of_pairs::<MAX>(terms, factors)
        }
    }

    /// Fermat: a^(p-2).
    fn invert(&self, a: &S::Vector) -> S::Vector {
        let exponent = self.characteristic() - 2;
        enter!(self, times_power_vartime(self.one(), *a, exponent, |a, b| self.mul(a, b)))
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

    const WRAPS_CHEAPLY: bool = !FULL;
    const SHARES_SUMS: bool = !FULL;

    /// The wrapped sum is h*2^32 + l, and the element w is w*2^32 modulo p. So h times the element
    /// and l times the integer stand for w times the sum: for each wrapped term under half a
    /// product's bound, and another half in all.
    #[inline(always)]
    fn wrapping_sum<'a>(
        &self,
        (w, integer): (&S::Vector, u32),
        (direct, terms): (usize, usize),
        factors: impl Fn(usize) -> (&'a S::Vector, &'a S::Vector),
    ) -> S::Vector {
        let (simd, mut sums) = (self.simd, [self.zero(); 2]);
        simd.align_spills();
        unrolled!(half in 0..2, at most 2 => {
            let mut sum = self.zero();
            unrolled!(done in 0..terms, at most 4 => {
                if done > 0 && done == terms - direct {
                    let low = simd.mul_even(sum, simd.splat(integer));
                    sum = simd.add_pairs(low, simd.mul_even(simd.odd_lanes(sum), *w));
                }
                sum = simd.add_pairs(sum, self.half_product(half == 1, factors(terms - 1 - done)));
            });
            sums[half] = simd.opaque(sum);
        });
        self.reduce_long(sums)
    }

    /// The shared sum is the start of both others.
    #[inline(always)]
    fn sums_with_shared<'a, const MAX: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize, usize) -> (&'a S::Vector, &'a S::Vector),
    ) -> [S::Vector; 2] {
        if const { FULL || MAX > 8 } {
            return sums_apart::<_, MAX>(self, terms, factors);
        }
        let (simd, mut sums) = (self.simd, [[self.zero(); 2]; 3]);
        simd.align_spills();
        unrolled!(half in 0..2, at most 2 => unrolled!(column in 0..3, at most 3 => {
            let mut sum = sums[0][half];
            unrolled!(i in 0..terms, at most 4 => {
                let pair = factors(column, i);
                within!(simd, sum = simd.add_pairs(sum, self.half_product(half == 1, pair)));
            });
            sums[column][half] = simd.opaque(if column == 0 && terms > 2 { self.make_room(sum, terms) } else { sum });
        }));
        [self.reduce_long(sums[1]), self.reduce_long(sums[2])]
    }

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
