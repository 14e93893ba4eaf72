//! Long polynomials over a 32-bit prime, a vector of coefficients at a time.
//!
//! Coefficients are in the form of [`WordPrime<u32>`]. All that is here is a sum of
//! single coefficients times rows of them, with one reduction.

use super::{LanePrime, WordField, WordPrime};
use crate::arch::Simd;
use crate::field::Field;
use crate::limb::Limb;
use crate::mask::Mask;
use crate::unroll::unrolled;

/// A sum has at most 2 to this power of terms.
const LOG_TERMS: u32 = 7;

/// The sums of products for one vector of coefficients.
#[derive(Clone, Copy)]
struct Sums<V> {
    /// For the even and the odd lanes, modulo 2^64.
    wrapped: [V; 2],
    /// In the top 16 bits of each lane, the sum in units of 2^(48 + `LOG_TERMS`). A term falls short
    /// by under 2.01 units, and so the whole by under 2^64, which tells how often the sum wrapped.
    estimate: V,
}

/// One coefficient times a row, for each of the `factors`.
#[derive(Clone, Copy)]
enum Terms<'a> {
    /// The row of the last factor starts at `rows[0]`, and each one before it a place further on.
    Sliding { factors: &'a [u32], rows: &'a [u32] },
    /// The rows stand end to end, and have this `length`.
    Matrix { factors: &'a [u32], rows: &'a [u32], length: usize },
}

/// Where the vectors start that cover `length` coefficients. The last may overlap its neighbour.
#[inline(always)]
pub(in crate::field) fn vector_starts(length: usize, lanes: usize) -> impl Iterator<Item = usize> {
    (0..length.div_ceil(lanes)).map(move |i| (i * lanes).min(length - lanes))
}

/// The constant coefficient of a*b modulo z^n - u*z - w.
#[inline(always)]
pub(in crate::field) fn constant_of_product<L: Limb>(
    field: &WordPrime<L>,
    w: &L,
    [a, b]: [&[L]; 2],
) -> L {
    let n = a.len();
    let top = field.sum_of_products::<{ usize::MAX }>(n - 1, |i| (&a[i + 1], &b[n - 1 - i]));
    field.sum_of_products::<2>(2, |i| [(&a[0], &b[0]), (w, &top)][i])
}

impl<S: Simd> LanePrime<S, true> {
    const LANES: usize = S::Mask::LANES;

    /// The most coefficients that a sum here may run over.
    #[doc(hidden)]
    pub const MOST_TERMS: usize = 1 << LOG_TERMS;

    /// Coefficients `first` and up of the product of two polynomials. `padded` is the second, with as
    /// many zeros as there are lanes on each side.
    #[doc(hidden)]
    pub fn product_part(&self, a: &[u32], padded: &[u32], first: usize, part: &mut [u32]) {
        let (lanes, length) = (Self::LANES, padded.len() - 2 * Self::LANES);
        enter!(self, {
            for (degree, part) in (first..).step_by(lanes).zip(part.chunks_mut(lanes)) {
                let mut end = a.len().min(degree + part.len());
                let (start, mut total) = ((degree + 1).saturating_sub(length), self.zero());
                while end > start {
                    let factors = &a[start.max(end.saturating_sub(Self::MOST_TERMS))..end];
                    let rows = &padded[lanes + degree + 1 - end..];
                    let [sums] = self.combination([Terms::Sliding { factors, rows }], [0]);
                    (total, end) = (self.add(&total, &sums), end - factors.len());
                }
                match part.len() {
                    full if full == lanes => self.simd.store(total, part),
                    short => part.copy_from_slice(&bytemuck::cast_slice(&[total])[..short]),
                }
            }
        });
    }

    /// The product modulo z^n - w, for n from the number of lanes to `MOST_TERMS`, given `scratch` for
    /// 2n + 1 coefficients.
    #[doc(hidden)]
    #[inline(always)]
    pub fn mul_binomial(
        &self,
        w: u32,
        [a, b]: [&[u32]; 2],
        product: &mut [u32],
        scratch: &mut [u32],
    ) {
        let (simd, n) = (self.simd, a.len());
        for start in vector_starts(n, Self::LANES) {
            let piece = simd.load(&b[start..]);
            simd.store(self.mul(&piece, &simd.splat(w)), &mut scratch[start..]);
            simd.store(piece, &mut scratch[n + start..]);
        }
        self.write([Terms::Sliding { factors: a, rows: &scratch[1..] }], product);
    }

    /// The same modulo z^n - u*z - w, for n above the number of lanes.
    ///
    /// What wraps around adds u times itself to the next coefficient. So the rows slide as for a
    /// binomial, but for the constant coefficient, which is summed apart.
    #[doc(hidden)]
    #[inline(always)]
    pub fn mul_trinomial(
        &self,
        [w, u]: &[u32; 2],
        [a, b]: [&[u32]; 2],
        product: &mut [u32],
        scratch: &mut [u32],
    ) {
        let (simd, single, n) = (self.simd, &self.single, a.len());
        let factors = [simd.splat(*u), simd.splat(*w)];
        for start in vector_starts(n - 1, Self::LANES) {
            let pieces = [simd.load(&b[start..]), simd.load(&b[start + 1..])];
            let wrapped = self.sum_of_products::<2>(2, |i| (&factors[i], &pieces[i]));
            simd.store(wrapped, &mut scratch[start + 1..]);
            simd.store(pieces[1], &mut scratch[n + start + 1..]);
        }
        scratch[n] = single.add(&b[0], &single.mul(u, &b[n - 1]));
        self.write([Terms::Sliding { factors: a, rows: &scratch[1..] }], product);
        product[0] = constant_of_product(single, w, [a, b]);
    }

    /// The product modulo any polynomial whose degree n is from the number of lanes to half of
    /// `MOST_TERMS`, given z^n to z^(2n-2) as `powers`, and `scratch` for 4n + 1 coefficients that was
    /// zero before its first use here.
    #[doc(hidden)]
    #[inline(always)]
    pub fn mul_dense(
        &self,
        powers: &[u32],
        [a, b]: [&[u32]; 2],
        product: &mut [u32],
        scratch: &mut [u32],
    ) {
        let (simd, n) = (self.simd, a.len());
        let (high, padded) = scratch.split_at_mut(n);
        for start in vector_starts(n, Self::LANES) {
            simd.store(simd.load(&b[start..]), &mut padded[n + start..]);
        }
        self.write([Terms::Sliding { factors: &a[1..], rows: &padded[n + 1..] }], high);
        let low = Terms::Sliding { factors: a, rows: &padded[1..] };
        self.write(
            [low, Terms::Matrix { factors: &high[..n - 1], rows: powers, length: n }],
            product,
        );
    }

    /// The sum of `factors` times `rows`, which fill a vector and are at most `MOST_TERMS`.
    #[doc(hidden)]
    pub fn mul_matrix(&self, factors: &[u32], rows: &[u32], sum: &mut [u32]) {
        enter!(self, self.write([Terms::Matrix { factors, rows, length: sum.len() }], sum));
    }

    /// Writes the sum of the `terms`, two vectors at a time while there are two.
    #[inline(always)]
    fn write<const T: usize>(&self, terms: [Terms<'_>; T], sum: &mut [u32]) {
        let mut starts = vector_starts(sum.len(), Self::LANES);
        while let Some(first) = starts.next() {
            if let Some(second) = starts.next() {
                let pair = self.combination(terms, [first, second]);
                self.simd.store(pair[0], &mut sum[first..]);
                self.simd.store(pair[1], &mut sum[second..]);
            } else {
                self.simd.store(self.combination(terms, [first])[0], &mut sum[first..]);
            }
        }
    }

    /// The vectors of the sum of the `terms` from each of these `starts` on.
    #[inline(always)]
    fn combination<const T: usize, const V: usize>(
        &self,
        terms: [Terms<'_>; T],
        starts: [usize; V],
    ) -> [S::Vector; V] {
        let mut count = 0;
        for Terms::Sliding { factors, .. } | Terms::Matrix { factors, .. } in terms {
            count += factors.len();
        }
        assert!(count <= Self::MOST_TERMS);
        match (count as u64 * self.characteristic()) >> 32 {
            0 => self.combination_that::<false, T, V>(terms, starts),
            _ => self.combination_that::<true, T, V>(terms, starts),
        }
    }

    /// A term takes two products and two additions for each vector, and if the sums may wrap one more
    /// of each. The odd lanes of a sliding row are the even lanes of the next, so nothing is shuffled.
    #[inline(always)]
    fn combination_that<const MAY_WRAP: bool, const T: usize, const V: usize>(
        &self,
        terms: [Terms<'_>; T],
        starts: [usize; V],
    ) -> [S::Vector; V] {
        let (simd, zero) = (self.simd, self.zero());
        let mut sums = [Sums { wrapped: [zero; 2], estimate: zero }; V];
        unrolled!(t in 0..T, at most T => match terms[t] {
            Terms::Sliding { factors, rows } => {
                let rows = starts.map(|start| &rows[start..][..factors.len() + Self::LANES]);
                let mut even = [zero; V];
                unrolled!(v in 0..V, at most V => even[v] = simd.load(rows[v]));
                for (i, &factor) in factors.iter().rev().enumerate() {
                    unrolled!(v in 0..V, at most V => {
                        let odd = simd.load(&rows[v][i + 1..]);
                        self.add_term::<MAY_WRAP>(&mut sums[v], factor, [even[v], odd]);
                        even[v] = odd;
                    });
                }
            }
            Terms::Matrix { factors, rows, length } => {
                for (i, &factor) in factors.iter().enumerate() {
                    unrolled!(v in 0..V, at most V => {
                        let row = simd.load(&rows[i * length + starts[v]..]);
                        self.add_term::<MAY_WRAP>(&mut sums[v], factor, [row, simd.odd_lanes(row)]);
                    });
                }
            }
        });
        let mut results = [zero; V];
        unrolled!(v in 0..V, at most V => {
            results[v] = self.reduce_long(if MAY_WRAP { self.unwrapped(sums[v]) } else { sums[v].wrapped });
        });
        results
    }

    /// Adds `factor` times a row, which is given as it is and with its odd lanes in the even ones.
    #[inline(always)]
    fn add_term<const MAY_WRAP: bool>(
        &self,
        sums: &mut Sums<S::Vector>,
        factor: u32,
        row: [S::Vector; 2],
    ) {
        let (simd, factor) = (self.simd, self.simd.splat(factor));
        for (sum, half) in sums.wrapped.iter_mut().zip(row) {
            *sum = simd.add_pairs(*sum, simd.mul_even(factor, half));
        }
        if MAY_WRAP {
            let short = simd.shift_lanes_down(factor, LOG_TERMS);
            sums.estimate = simd.add_short_products(sums.estimate, short, row[0]);
        }
    }

    /// Pairs below 2p*2^32 that are congruent to the sums.
    #[inline(always)]
    fn unwrapped(
        &self,
        Sums { wrapped: [even, odd], estimate }: Sums<S::Vector>,
    ) -> [S::Vector; 2] {
        let simd = self.simd;
        let rest = simd.shift_lanes_up(simd.shift_lanes_down(estimate, 16), 16 + LOG_TERMS);
        let carry = simd.where_below(simd.interleave_high(even, odd), rest, simd.splat(1));
        let top = simd.add(simd.shift_lanes_down(estimate, 32 - LOG_TERMS), carry);
        [self.shortened(even, top), self.shortened(odd, simd.odd_lanes(top))]
    }
}
