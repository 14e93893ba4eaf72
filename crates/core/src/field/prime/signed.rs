//! Signed integers in digits shorter than a limb, so that sums of products need no carry flag.

use crate::limb::Limb;
use crate::mask::Bit;

/// An integer below twice the range of `N` limbs in size. Only its top digit has a sign.
#[derive(Clone, Copy)]
pub(super) struct Signed<L, const N: usize>([[L; N]; 2]);

impl<L: Limb, const N: usize> Signed<L, N> {
    /// One or three runs of [division steps](super::divsteps).
    pub(super) const DIGIT_BITS: usize = L::BITS / 20 * 20;
    const DIGITS: usize = (N * L::BITS).div_ceil(Self::DIGIT_BITS);

    fn digit_mask() -> L {
        L::truncate((1 << Self::DIGIT_BITS) - 1)
    }

    pub(super) fn new(limbs: &[L; N]) -> Self {
        let mut digits = [[L::ZERO; N]; 2];
        for (i, digit) in digits.as_flattened_mut()[..Self::DIGITS].iter_mut().enumerate() {
            let (index, shift) = (i * Self::DIGIT_BITS / L::BITS, i * Self::DIGIT_BITS % L::BITS);
            let pair = L::join(limbs[index], limbs.get(index + 1).copied().unwrap_or(L::ZERO));
            *digit = L::split(pair >> shift).0 & Self::digit_mask();
        }
        Self(digits)
    }

    /// For an integer that fits them.
    pub(super) fn limbs(&self) -> [L; N] {
        let mut limbs = [L::ZERO; N];
        for (i, &digit) in self.0.as_flattened()[..Self::DIGITS].iter().enumerate() {
            let (index, shift) = (i * Self::DIGIT_BITS / L::BITS, i * Self::DIGIT_BITS % L::BITS);
            let (low, high) = L::split(L::join(digit, L::ZERO) << shift);
            limbs[index] = limbs[index] | low;
            if let Some(next) = limbs.get_mut(index + 1) {
                *next = high;
            }
        }
        limbs
    }

    /// The lowest digit.
    #[inline(always)]
    pub(super) fn lowest(&self) -> i64 {
        self.0[0][0].to_u64().cast_signed()
    }

    /// -1 if it is negative, else 0.
    #[inline(always)]
    pub(super) fn sign(&self) -> i64 {
        let top = self.0.as_flattened()[Self::DIGITS - 1];
        Bit::new(top >> (L::BITS - 1) != L::ZERO).signed() as i64
    }

    /// The sum of the products, which must be a multiple of the radix, over the radix. The sizes of
    /// the factors add up to at most three times the radix.
    #[inline(always)]
    pub(super) fn combine<const TERMS: usize>(terms: [(i64, &Self); TERMS]) -> Self {
        let mut result = [[L::ZERO; N]; 2];
        let digits = result.as_flattened_mut();
        let mut sum = L::ZERO.sign_extended();
        for i in 0..Self::DIGITS {
            for (factor, integer) in terms {
                let factor = L::truncate(factor.cast_unsigned());
                sum += factor.sign_extended() * integer.0.as_flattened()[i].sign_extended();
            }
            if i > 0 {
                digits[i - 1] = L::split_signed(sum).0 & Self::digit_mask();
            }
            sum = sum >> Self::DIGIT_BITS;
        }
        digits[Self::DIGITS - 1] = L::split_signed(sum).0;
        Self(result)
    }
}
