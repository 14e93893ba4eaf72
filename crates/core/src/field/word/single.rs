//! One element of a word-sized prime field, in portable code.

use super::{WordField, encoding_by_digits};
use crate::arch::opaque_word;
use crate::error::ParameterError;
use crate::field::power::times_power_vartime;
use crate::field::{Encoding, Field, WideProduct, pow_vartime};
use crate::limb::{self, Limb, Unsigned};
use crate::mask::Bit;
use crate::unroll::unrolled;

/// GF(p) for any odd prime that fits the limb `L`.
///
/// The residue x is kept as x*R mod p, below p, where R is 2 to the width of the limb.
#[derive(Clone, Copy, Debug)]
pub struct WordPrime<L> {
    pub(super) p: L,
    /// 1/p mod R.
    pub(super) p_inverse: L,
    /// R mod p.
    one: L,
    /// R^2 mod p.
    pub(super) r_squared: L,
    /// The most products whose sum is below R^2 and below 2p*R.
    short_terms: u32,
}

/// 1/p mod R, R mod p and R^2 mod p, for R = 2^`bits`.
const fn constants(p: u64, bits: usize) -> [u64; 3] {
    let one = (1 << bits) % p as u128;
    [limb::invert_odd(p), one as u64, (one * one % p as u128) as u64]
}

/// A lower bound on both 2R/p and R^2/p^2.
const fn short_terms(p: u64, bits: usize) -> u32 {
    match bits as u32 + p.leading_zeros() - u64::BITS {
        0 => 1,
        spare @ ..30 => 2 << spare,
        _ => 1 << 30,
    }
}

macro_rules! at_compile_time {
    ($($limb:ty),*) => {$(
        impl WordPrime<$limb> {
            /// As [`new`](Self::new), in a constant.
            ///
            /// # Panics
            ///
            /// If `p` is even or 1.
            pub const fn fixed(p: $limb) -> Self {
                assert!(p % 2 == 1 && p != 1, "the kernel needs an odd prime");
                let [p_inverse, one, r_squared] = constants(p as u64, <$limb>::BITS as usize);
                let short_terms = short_terms(p as u64, <$limb>::BITS as usize);
                Self { p, p_inverse: p_inverse as _, one: one as _, r_squared: r_squared as _, short_terms }
            }

            /// The element `integer` modulo p, for a public constant.
            pub const fn constant(&self, integer: i64) -> $limb {
                (integer as i128 * self.one as i128).rem_euclid(self.p as i128) as _
            }
        }
    )*};
}

at_compile_time!(u32, u64);

impl<L: Limb> WordPrime<L> {
    /// The field with `p` elements.
    ///
    /// # Errors
    ///
    /// If `p` is even or 1.
    pub fn new(p: L) -> Result<Self, ParameterError> {
        if p & L::ONE == L::ZERO || p == L::ONE {
            return Err(ParameterError::EvenPrime);
        }
        let [p_inverse, one, r_squared] = constants(p.to_u64(), L::BITS).map(L::truncate);
        Ok(Self { p, p_inverse, one, r_squared, short_terms: short_terms(p.to_u64(), L::BITS) })
    }

    /// Montgomery's reduction: `(high*R + low) / R mod p`, for `high < p`.
    ///
    /// The multiple q*p agrees with the input in its low limb, so only the high limbs are
    /// subtracted, and both are below p.
    #[inline(always)]
    fn reduce(&self, low: L, high: L) -> L {
        debug_assert!(high < self.p);
        high.sub_mod(self.high_of_multiple(low), self.p)
    }

    /// The high limb of the multiple of p whose low limb is `low`.
    #[inline(always)]
    fn high_of_multiple(&self, low: L) -> L {
        L::split(low.mul_low(self.p_inverse).mul_wide(self.p)).1
    }

    /// floor(`value` * R / p), for a value below p. Less the residue of that product the division is exact,
    /// and so a product with 1/p modulo R.
    #[inline]
    pub(crate) fn shoup_quotient(&self, value: L) -> L {
        L::ZERO.sub_borrow(self.mul(&value, &self.r_squared), false).0.mul_low(self.p_inverse)
    }

    /// Two limbs that are congruent to three.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(always))]
    fn shortened(&self, [low, high, top]: [L; 3]) -> (L, L) {
        let sum = L::join(low, L::ZERO).add_carry(high.mul_wide(self.one), false).0;
        L::split(sum.add_carry(top.mul_wide(self.r_squared), false).0)
    }

    /// A product without its correction, for p below R/4. It is below 2p, and so may the factors be.
    #[inline(always)]
    fn mul_loosely(&self, a: L, b: L) -> L {
        let (low, high) = L::split(a.mul_wide(b));
        L::truncate(high.to_u64() + self.p.to_u64() - self.high_of_multiple(low).to_u64())
    }
}

/// A sum of products in two limbs, and if `CARRIES` the limb above. Seeing all the carries, the
/// optimiser would gather and count them, which takes longer than the products.
#[inline(always)]
fn accumulate<'a, L: Limb, const MAX: usize, const CARRIES: bool>(
    terms: usize,
    factors: &impl Fn(usize) -> (&'a L, &'a L),
) -> ((L, L), L) {
    let mut sum = (L::Double::ZERO, L::ZERO);
    unrolled!(i in 0..terms, at most MAX => sum = with_term::<L, CARRIES>(sum, factors, i));
    (L::split(sum.0), sum.1)
}

/// A function of its own, which is simplified once before it is inlined for each term.
#[cfg_attr(target_pointer_width = "64", inline)]
#[cfg_attr(not(target_pointer_width = "64"), inline(always))]
fn with_term<'a, L: Limb, const CARRIES: bool>(
    (sum, top): (L::Double, L),
    factors: &impl Fn(usize) -> (&'a L, &'a L),
    term: usize,
) -> (L::Double, L) {
    let (a, b) = factors(term);
    let (sum, carry) = sum.add_carry(a.mul_wide(*b), false);
    match CARRIES {
        true => (sum, L::truncate(opaque_word(top.add_carry(L::ZERO, carry).0.to_u64()))),
        false => (sum, top),
    }
}

/// 2^64/a modulo a prime `p` below 2^32, or 0 for 0, given 1/p modulo 2^32.
///
/// A product has no high word here, so Montgomery's reduction by 2^64 is only the high word of q*p:
/// below p with no correction, and c = -1/2^64 times the product. So -1 times the power p - 2 comes
/// out as -1/(c*a).
#[inline]
fn invert_half_word(a: u64, p: u64, p_inverse: u64) -> u64 {
    let p_inverse = p_inverse.wrapping_mul(2_u64.wrapping_sub(p * p_inverse));
    let mul = |a: &u64, b: &u64| (a * b).wrapping_mul(p_inverse).carrying_mul(p, 0).1;
    times_power_vartime(p - 1, a, p - 2, mul)
}

impl<L: Limb> Field for WordPrime<L> {
    type Element = L;
    type Mask = Bit;

    #[inline(always)]
    fn zero(&self) -> L {
        L::ZERO
    }

    #[inline(always)]
    fn one(&self) -> L {
        self.one
    }

    #[inline(always)]
    fn add(&self, a: &L, b: &L) -> L {
        a.add_mod(*b, self.p)
    }

    #[inline(always)]
    fn sub(&self, a: &L, b: &L) -> L {
        a.sub_mod(*b, self.p)
    }

    #[inline(always)]
    fn mul(&self, a: &L, b: &L) -> L {
        let (low, high) = L::split(a.mul_wide(*b));
        self.reduce(low, high)
    }

    /// The sum takes three limbs, top*R^2 + middle*R + low. Unless it is short, each power of R is
    /// replaced by its residue. That of R is below R/2 and below p, so the result is short.
    #[inline(always)]
    fn sum_of_products<'a, const MAX: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize) -> (&'a L, &'a L),
    ) -> L {
        assert!(terms < 1 << 30, "too many terms");
        let is_short = terms <= 1 || terms <= self.short_terms as usize;
        // With one copy of the sum, the optimiser works its carries out again where they are used. That
        // costs a long word a seventh more; a short one stays small, for firmware.
        let ((low, high), top) = match const { L::BITS == 64 } && is_short {
            true => accumulate::<L, MAX, false>(terms, &factors),
            false => accumulate::<L, MAX, true>(terms, &factors),
        };
        let (low, high) = if is_short { (low, high) } else { self.shortened([low, high, top]) };
        self.reduce(low, if terms > 1 { high.sub_mod(self.p, self.p) } else { high })
    }

    /// Fermat: a^(p-2).
    fn invert(&self, a: &L) -> L {
        let p = self.characteristic();
        if cfg!(not(target_pointer_width = "64")) {
            // A microcontroller overlaps no products, so the fewest are the fastest.
            pow_vartime(self, a, &[p - 2])
        } else if L::BITS == 32 {
            L::truncate(invert_half_word(a.to_u64(), p, self.p_inverse.to_u64()))
        } else if p < 1 << 62 {
            let mul = |a: &L, b: &L| self.mul_loosely(*a, *b);
            times_power_vartime(self.one, *a, p - 2, mul).sub_mod(self.p, self.p)
        } else {
            times_power_vartime(self.one, *a, p - 2, |a, b| self.mul(a, b))
        }
    }

    #[inline(always)]
    fn is_zero(&self, a: &L) -> Bit {
        Bit::new(*a == L::ZERO)
    }

    #[inline(always)]
    fn select(&self, mask: Bit, if_set: &L, if_clear: &L) -> L {
        L::select(mask, *if_set, *if_clear)
    }
}

/// A wide value is a low and a high limb, and is kept modulo p*R.
impl<L: Limb> WideProduct for WordPrime<L> {
    type Wide = (L, L);

    #[inline(always)]
    fn mul_wide(&self, a: &L, b: &L) -> (L, L) {
        L::split(a.mul_wide(*b))
    }

    #[inline(always)]
    fn add_wide(&self, a: &(L, L), b: &(L, L)) -> (L, L) {
        let (low, carry) = a.0.add_carry(b.0, false);
        (low, self.add(&self.add(&a.1, &b.1), &L::truncate(carry.into())))
    }

    #[inline(always)]
    fn sub_wide(&self, a: &(L, L), b: &(L, L)) -> (L, L) {
        let (low, borrow) = a.0.sub_borrow(b.0, false);
        (low, self.sub(&self.sub(&a.1, &b.1), &L::truncate(borrow.into())))
    }

    #[inline(always)]
    fn reduce_wide(&self, &(low, high): &(L, L)) -> L {
        self.reduce(low, high)
    }
}

impl<L: Limb> WordField for WordPrime<L> {
    type Residues = u64;

    #[inline]
    fn characteristic(&self) -> u64 {
        self.p.to_u64()
    }

    #[inline]
    fn element(&self, residue: u64) -> L {
        debug_assert!(residue < self.characteristic());
        self.mul(&L::truncate(residue), &self.r_squared)
    }

    #[inline]
    fn residues(&self, a: &L, _lane: usize) -> u64 {
        self.reduce(*a, L::ZERO).to_u64()
    }
}

impl<L: Limb> Encoding for WordPrime<L> {
    encoding_by_digits!();
}
