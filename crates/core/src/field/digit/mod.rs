//! GF(p) in lanes of 64 bits, for primes too long for one product of a lane.
//!
//! A number is cut into `D` digits that leave room in their lanes, so sums of products need no
//! carries until the end. The residue x is kept as x*R mod p, where R is the range of `D` digits.

mod convolution;
#[cfg(target_arch = "x86_64")]
mod eager;
mod long;
mod packed;
mod sum;
mod wide;

pub use convolution::WideConvolution;
#[cfg(target_arch = "x86_64")]
pub use eager::EagerLanePrime;
pub use long::LongLanePrime;
pub use packed::WidePackedExtension;
pub use wide::WideLanePrime;

use crate::arch::DigitSimd;
use crate::error::ParameterError;
use crate::limb;
use crate::unroll::unrolled;

/// An odd prime below R, and Montgomery's reduction modulo it.
#[derive(Clone, Copy)]
struct Modulus<S: DigitSimd, const D: usize> {
    simd: S,
    p: [S::Vector; D],
    /// R - p.
    complement: [S::Vector; D],
    /// -1/p modulo one digit.
    negated_inverse: S::Vector,
}

/// A sum of products, by digits: the lower half, and the upper.
type Columns<V, const D: usize> = [[V; D]; 2];

/// The lowest `D` digits of an integer.
fn digits_of<S: DigitSimd, const D: usize>(limbs: &[u64]) -> [u64; D] {
    let limb = |i: usize| u128::from(limbs.get(i).copied().unwrap_or(0));
    core::array::from_fn(|i| {
        let (index, shift) = (i * S::DIGIT_BITS / 64, i * S::DIGIT_BITS % 64);
        ((limb(index + 1) << 64 | limb(index)) >> shift) as u64 & ((1 << S::DIGIT_BITS) - 1)
    })
}

impl<S: DigitSimd, const D: usize> Modulus<S, D> {
    /// The most products that one sum takes. The reduction is like one more.
    const MOST_TERMS: usize = S::COLUMN_CAPACITY / D - 1;

    fn new(simd: S, prime: &[u64]) -> Result<Self, ParameterError> {
        match limb::bit_length_vartime(prime) {
            bits if bits > D * S::DIGIT_BITS => return Err(ParameterError::Size),
            bits if bits < 2 || prime[0].is_multiple_of(2) => {
                return Err(ParameterError::EvenPrime);
            }
            _ => {}
        }
        let p = digits_of::<S, D>(prime);
        let mut complement = p.map(|digit| (1 << S::DIGIT_BITS) - 1 - digit);
        complement[0] += 1;
        Ok(Self {
            simd,
            p: p.map(|digit| simd.splat(digit)),
            complement: complement.map(|digit| simd.splat(digit)),
            negated_inverse: simd.splat(limb::invert_odd(prime[0]).wrapping_neg()),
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
        unrolled!(j in 0..D, at most D => if j >= first {
            [columns[j], columns[j + 1]] =
                self.simd.add_product([columns[j], columns[j + 1]], factor, b[j]);
        });
    }

    /// The sum of no products. Its upper half holds R - p, for [`reduced`](Self::reduced).
    #[inline(always)]
    fn empty_sum(&self) -> Columns<S::Vector, D> {
        [[self.simd.splat(0); D], self.complement]
    }

    /// Cost: D^2 digit products.
    #[inline(always)]
    fn add_product(&self, sum: &mut Columns<S::Vector, D>, a: &[S::Vector; D], b: &[S::Vector; D]) {
        let columns = sum.as_flattened_mut();
        unrolled!(i in 0..D, at most D => self.add_row(&mut columns[i..], a[i], (b, 0)));
    }

    /// Columns that add up to r + R - p, where r is below 2p and congruent to `sum` over R. That sum
    /// must be below p*R. Cost: D^2 + D digit products.
    ///
    /// So a carry leaves the columns just if r is at least p, and what stays is then r - p.
    #[inline(always)]
    fn reduced(&self, mut sum: Columns<S::Vector, D>) -> [S::Vector; D] {
        let (simd, columns) = (self.simd, sum.as_flattened_mut());
        unrolled!(i in 0..D, at most D => {
            let quotient = simd.mul_low(columns[i], self.negated_inverse);
            columns[i + 1] = simd.cancel_lowest([columns[i], columns[i + 1]], quotient, self.p[0]);
            self.add_row(&mut columns[i..], quotient, (&self.p, 1));
        });
        sum[1]
    }

    /// The digits of what `columns` add up to, and all ones in the lanes that no carry leaves. The
    /// carry must be 0 or 1.
    #[inline(always)]
    fn carried(&self, mut columns: [S::Vector; D]) -> ([S::Vector; D], S::Vector) {
        let (simd, mut carry) = (self.simd, self.simd.splat(0));
        for column in &mut columns {
            let sum = simd.add(*column, carry);
            (*column, carry) = (simd.lowest_digit(sum), simd.shift_down(sum, S::DIGIT_BITS));
        }
        (columns, simd.sub(carry, simd.splat(1)))
    }
}
