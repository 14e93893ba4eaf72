//! Products of long polynomials over a 32-bit prime, a vector of coefficients at a time.

use super::{LanePrime, WordField};
use crate::arch::Simd;
use crate::field::Field;
use crate::mask::Mask;

impl<S: Simd> LanePrime<S, true> {
    /// Coefficients `first` and up of the product of two polynomials in the form of
    /// [`WordPrime<u32>`](super::WordPrime). `padded` is the second polynomial, with as many zeros
    /// as there are lanes on each side. The first has fewer than 2^30 coefficients.
    #[doc(hidden)]
    pub fn product_part(&self, a: &[u32], padded: &[u32], first: usize, part: &mut [u32]) {
        let lanes = S::Mask::LANES;
        let length = padded.len() - 2 * lanes;
        let may_wrap = (a.len() as u64 * self.characteristic()) >> 32 != 0;
        enter!(self, {
            for (index, part) in part.chunks_mut(lanes).enumerate() {
                let degree = first + index * lanes;
                let end = a.len().min(degree + part.len());
                let a = &a[(degree + 1).saturating_sub(length).min(end)..end];
                let windows = &padded[(lanes + degree + 1 - end).min(length + lanes)..];
                let sums = match may_wrap {
                    true => self.sliding_sums::<true>(a, windows),
                    false => self.sliding_sums::<false>(a, windows),
                };
                let sums: &[u32] = bytemuck::cast_slice(core::slice::from_ref(&sums));
                match part.len() {
                    full if full == lanes => part.copy_from_slice(sums),
                    short => part.copy_from_slice(&sums[..short]),
                }
            }
        });
    }

    /// Lane k is the sum of `b[i + k]` times coefficient i from the top of `a`.
    ///
    /// The odd lanes of one window are the even lanes of the next, so nothing is shuffled. A term
    /// takes two loads and two products, with six more instructions if the sums may wrap, else two.
    #[inline(always)]
    fn sliding_sums<const MAY_WRAP: bool>(&self, a: &[u32], b: &[u32]) -> S::Vector {
        let simd = self.simd;
        let (mut sums, mut highs) = ([self.zero(); 2], [self.zero(); 2]);
        let mut even = simd.load(b);
        for (&factor, next) in a.iter().rev().zip(b[1..].windows(S::Mask::LANES)) {
            let (factor, odd) = (simd.splat(factor), simd.load(next));
            for (half, window) in [even, odd].into_iter().enumerate() {
                let product = simd.mul_even(factor, window);
                sums[half] = simd.add_pairs(sums[half], product);
                if MAY_WRAP {
                    highs[half] = simd.add_pairs(highs[half], simd.high_halves(product));
                }
            }
            even = odd;
        }
        if MAY_WRAP {
            sums = [self.unwrap_sum(sums[0], highs[0]), self.unwrap_sum(sums[1], highs[1])];
        }
        self.finish(sums, [self.multiple_below(sums[0]), self.multiple_below(sums[1])], MAY_WRAP)
    }
}
