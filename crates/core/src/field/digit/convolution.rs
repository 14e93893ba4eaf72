//! Long polynomials over a prime of up to 64 bits, a vector of coefficients at a time.

use bytemuck::{bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::sum::Sum;
use super::{Modulus, WideLanePrime};
use crate::arch::DigitSimd;
use crate::error::ParameterError;
use crate::field::word::vector_starts;
use crate::field::{Field, WordField, WordPrime};
use crate::mask::Mask;

/// Products modulo z^n - u*z - w, for coefficients in the form of [`WordPrime<u64>`] and any n above
/// the number of lanes. The method is that of [`WidePackedExtension`](super::WidePackedExtension),
/// with its sequence reduced and in memory.
pub struct WideConvolution<S: DigitSimd> {
    lanes: WideLanePrime<S, 2>,
    single: WordPrime<u64>,
    tail: [u64; 2],
    /// 1, u and w, each times R/2^64, which makes up for the lanes' longer reduction.
    factors: [S::Vector; 3],
}

impl<S: DigitSimd> WideConvolution<S> {
    const LANES: usize = S::Mask::LANES;

    /// The highest n.
    pub const MOST_DEGREE: usize = Modulus::<S, 2>::MOST_TERMS;

    /// For the `tail` w, u.
    ///
    /// # Errors
    ///
    /// As [`WideLanePrime::new`].
    pub fn new(simd: S, single: WordPrime<u64>, tail: [u64; 2]) -> Result<Self, ParameterError> {
        let lanes = WideLanePrime::new(simd, single.characteristic())?;
        let factor = |a| lanes.element(single.residues(&lanes.word(single.residues(&a, 0)), 0));
        Ok(Self { factors: [single.one(), tail[1], tail[0]].map(factor), lanes, single, tail })
    }

    /// Writes a*b, given `scratch` for 2n coefficients.
    pub fn mul(&self, [a, b]: [&[u64]; 2], product: &mut [u64], scratch: &mut [u64]) {
        let (lanes, single, n) = (&self.lanes, &self.single, a.len());
        let (one, [w, u]) = (&self.factors[0], &self.tail);
        assert!(n <= Self::MOST_DEGREE);
        enter!(lanes, {
            for start in vector_starts(n - 1, Self::LANES) {
                let pieces = [Self::load(&b[start..]), Self::load(&b[start + 1..])];
                let wrapped = match u {
                    0 => lanes.mul(&self.factors[2], &pieces[1]),
                    _ => lanes.sum_of_products::<2>(2, |i| (&self.factors[1 + i], &pieces[i])),
                };
                Self::store(wrapped, &mut scratch[start + 1..]);
                Self::store(lanes.mul(one, &pieces[1]), &mut scratch[n + start + 1..]);
            }
            let middle = single.add(&b[0], &single.mul(u, &b[n - 1]));
            scratch[n] = single.residues(&lanes.word(middle), 0);
            for start in vector_starts(n, Self::LANES) {
                Self::store(self.sliding_sum(a, &scratch[start + 1..]), &mut product[start..]);
            }
        });
        if *u != 0 {
            let top =
                single.sum_of_products::<{ usize::MAX }>(n - 1, |i| (&a[i + 1], &b[n - 1 - i]));
            product[0] = single.sum_of_products::<2>(2, |i| [(&a[0], &b[0]), (w, &top)][i]);
        }
    }

    /// The sum of each factor times a row. That of the last starts at `rows[0]`, and each one before it
    /// a place further on.
    #[inline(always)]
    fn sliding_sum(&self, factors: &[u64], rows: &[u64]) -> S::Vector {
        let (lanes, simd) = (&self.lanes, self.lanes.modulus.simd);
        let mut sum = Sum::new(simd);
        for (row, &factor) in rows.windows(Self::LANES).zip(factors.iter().rev()) {
            sum.add_product::<1>(lanes.digits(simd.splat(factor)), lanes.digits(Self::load(row)));
        }
        sum.residue(lanes)
    }

    #[inline(always)]
    fn load(words: &[u64]) -> S::Vector {
        pod_read_unaligned(cast_slice(&words[..Self::LANES]))
    }

    #[inline(always)]
    fn store(vector: S::Vector, words: &mut [u64]) {
        cast_slice_mut(&mut words[..Self::LANES]).copy_from_slice(bytes_of(&vector));
    }
}
