//! Products of digits in columns, and Montgomery's reduction of them.

use crate::arch::DigitSimd;
use crate::error::ParameterError;
use crate::limb;
use crate::unroll::unrolled;

/// An odd prime below R = B^`D`, where B is the range of a digit.
#[derive(Clone, Copy)]
pub(super) struct Modulus<S: DigitSimd, const D: usize> {
    pub(super) simd: S,
    p: [S::Vector; D],
    /// All of p from digit [`TOP`](Self::TOP) up.
    top_of_p: S::Vector,
    /// -p, as a [`Difference`].
    negated: [S::Vector; D],
    /// -1/p modulo B.
    pub(super) negated_inverse: S::Vector,
    /// 1/B modulo p.
    digit_inverse: [S::Vector; D],
    /// Whether p is at most R - R/B.
    pub(super) has_room_to_fold: bool,
}

/// A sum of products, by digits: the lower half, and the upper.
pub(super) type Columns<V, const D: usize> = [[V; D]; 2];

/// Columns that add up to a number in `-p..p`. Column [`TOP`](Modulus::TOP) is signed, and any above it
/// is unused.
pub(super) type Difference<V, const D: usize> = [V; D];

/// The lowest `D` digits of an integer.
pub(super) fn digits_of<S: DigitSimd, const D: usize>(limbs: &[u64]) -> [u64; D] {
    let limb = |i: usize| u128::from(limbs.get(i).copied().unwrap_or(0));
    core::array::from_fn(|i| {
        let (index, shift) = (i * S::DIGIT_BITS / 64, i * S::DIGIT_BITS % 64);
        ((limb(index + 1) << 64 | limb(index)) >> shift) as u64 & ((1 << S::DIGIT_BITS) - 1)
    })
}

impl<S: DigitSimd, const D: usize> Modulus<S, D> {
    /// The most products that one sum takes. The reduction is like one more.
    pub(super) const MAX_TERMS: usize = S::COLUMN_CAPACITY / D - 1;

    /// The last column of the upper half that a product reaches. A whole product spans two digits.
    pub(super) const TOP: usize = if S::SPLITS_PRODUCTS || D == 1 { D - 1 } else { D - 2 };

    const LARGEST_DIGIT: u64 = (1 << S::DIGIT_BITS) - 1;

    pub(super) fn new(simd: S, prime: &[u64]) -> Result<Self, ParameterError> {
        match limb::bit_length_vartime(prime) {
            bits if bits > D * S::DIGIT_BITS => return Err(ParameterError::Size),
            bits if bits < 2 || prime[0].is_multiple_of(2) => {
                return Err(ParameterError::EvenPrime);
            }
            _ => {}
        }
        let p = digits_of::<S, D>(prime);
        let top_of_p = p[Self::TOP..].iter().rfold(0, |top, digit| top << S::DIGIT_BITS | digit);
        let mut negated = p.map(|digit| Self::LARGEST_DIGIT - digit);
        negated[Self::TOP] = !top_of_p;
        negated[0] = negated[0].wrapping_add(1);

        // 1/B is (1 + p*negated_inverse)/B.
        let negated_inverse = limb::invert_odd(prime[0]).wrapping_neg() & Self::LARGEST_DIGIT;
        let multiple = |i| p.get(i).map_or(0, |&p| u128::from(p) * u128::from(negated_inverse));
        let mut column: u128 = 1 + multiple(0);
        let digit_inverse = core::array::from_fn(|i| {
            column = (column >> S::DIGIT_BITS) + multiple(i + 1);
            simd.splat(column as u64 & Self::LARGEST_DIGIT)
        });
        Ok(Self {
            simd,
            p: p.map(|digit| simd.splat(digit)),
            top_of_p: simd.splat(top_of_p),
            negated: negated.map(|digit| simd.splat(digit)),
            negated_inverse: simd.splat(negated_inverse),
            digit_inverse,
            has_room_to_fold: p[D - 1] < Self::LARGEST_DIGIT,
        })
    }

    /// Adds `factor` times the digits of `b` from `first` up to the first `D + 1` of `columns`.
    #[inline(always)]
    fn add_row(
        &self,
        columns: &mut [S::Vector],
        factor: S::Vector,
        (b, first): (&[S::Vector; D], usize),
    ) {
        unrolled!(j in 0..D, at most D, within self.simd => if j >= first {
            [columns[j], columns[j + 1]] =
                self.simd.add_product([columns[j], columns[j + 1]], factor, b[j]);
        });
    }

    /// The sum of no products. Its upper half holds -p, for [`reduced`](Self::reduced).
    #[inline(always)]
    pub(super) fn empty_sum(&self) -> Columns<S::Vector, D> {
        [[self.simd.splat(0); D], self.negated]
    }

    /// Cost: D^2 digit products.
    #[inline(always)]
    pub(super) fn add_product(
        &self,
        sum: &mut Columns<S::Vector, D>,
        a: &[S::Vector; D],
        b: &[S::Vector; D],
    ) {
        let columns = sum.as_flattened_mut();
        unrolled!(i in 0..D, at most D => self.add_row(&mut columns[i..], a[i], (b, 0)));
    }

    /// r - p, where r is below 2p and congruent to `sum` over R. That sum must be below p*R. Cost: D^2 + D
    /// digit products.
    ///
    /// If it `FOLDS`, all rounds but the last two multiply their digit by 1/B. Such a round needs no
    /// quotient, so it takes a product less, and half as long. Together they add under p*R/B too much, and
    /// the sum must leave room for that.
    #[inline(always)]
    pub(super) fn reduced<const FOLDS: bool>(
        &self,
        mut sum: Columns<S::Vector, D>,
    ) -> Difference<S::Vector, D> {
        let (simd, columns) = (self.simd, sum.as_flattened_mut());
        unrolled!(i in 0..D, at most D => if FOLDS && i + 2 < D {
            let digit = simd.factor(columns[i]);
            columns[i + 1] = simd.add(columns[i + 1], simd.shift_down(columns[i], S::DIGIT_BITS));
            self.add_row(&mut columns[i + 1..], digit, (&self.digit_inverse, 0));
        } else {
            let quotient = simd.mul_low(columns[i], self.negated_inverse);
            columns[i + 1] = simd.cancel_lowest([columns[i], columns[i + 1]], quotient, self.p[0]);
            self.add_row(&mut columns[i..], quotient, (&self.p, 1));
        });
        sum[1]
    }

    /// `a + b - p`, for the digits of two residues.
    #[inline(always)]
    pub(super) fn sum(&self, a: &[S::Vector; D], b: &[S::Vector; D]) -> Difference<S::Vector, D> {
        let (simd, mut columns) = (self.simd, *a);
        unrolled!(i in 0..D, at most D => columns[i] = simd.add(a[i], b[i]));
        self.plus(columns, |i| self.negated[i])
    }

    /// `a - b`. Each column below the top borrows B from the next, which keeps it positive.
    #[inline(always)]
    pub(super) fn difference(
        &self,
        a: &[S::Vector; D],
        b: &[S::Vector; D],
    ) -> Difference<S::Vector, D> {
        let (simd, mut columns) = (self.simd, *a);
        unrolled!(i in 0..D, at most D => columns[i] = simd.sub(a[i], b[i]));
        let borrowed = |i| u64::from(i < Self::TOP) << S::DIGIT_BITS;
        self.plus(columns, |i| simd.splat(borrowed(i).wrapping_sub(u64::from(i > 0))))
    }

    /// Merges the `columns` above the top into it, and adds a `term` to each that is left.
    #[inline(always)]
    fn plus(
        &self,
        mut columns: [S::Vector; D],
        term: impl Fn(usize) -> S::Vector,
    ) -> Difference<S::Vector, D> {
        let simd = self.simd;
        if Self::TOP < D - 1 {
            let above = simd.shift_up(columns[D - 1], S::DIGIT_BITS);
            columns[Self::TOP] = simd.add(columns[Self::TOP], above);
        }
        unrolled!(i in 0..Self::TOP + 1, at most D => columns[i] = simd.add(columns[i], term(i)));
        columns
    }

    /// All ones in the lanes where `difference` is negative.
    #[inline(always)]
    pub(super) fn sign(&self, difference: &Difference<S::Vector, D>) -> S::Vector {
        let (simd, mut column) = (self.simd, difference[0]);
        unrolled!(i in 0..Self::TOP, at most D, within simd => {
            column = simd.add(difference[i + 1], simd.shift_down(column, S::DIGIT_BITS));
        });
        simd.sign(column)
    }

    /// The digits of the least residue of `difference`.
    #[inline(always)]
    pub(super) fn residue(&self, difference: &Difference<S::Vector, D>) -> [S::Vector; D] {
        let (simd, negative) = (self.simd, self.sign(difference));
        let mut digits = [simd.splat(0); D];
        unrolled!(i in 0..Self::TOP + 1, at most D, within simd => {
            let p = if i < Self::TOP { self.p[i] } else { self.top_of_p };
            digits[i] = simd.add(simd.add(difference[i], simd.and(p, negative)), digits[i]);
            if i + 1 < D {
                digits[i + 1] = simd.shift_down(digits[i], S::DIGIT_BITS);
                digits[i] = simd.lowest_digit(digits[i]);
            }
        });
        digits
    }
}
