//! A packed product: the sum of a_i * (b * z^i), where each shift of b is a window of one sequence.

use bytemuck::{Zeroable, cast_slice};

use super::WidePackedExtension;
use crate::arch::ShuffleSimd;
use crate::error::ParameterError;
use crate::field::digit::sum::{Digits, Sum};
use crate::mask::Mask;
use crate::unroll::{unrolled, within};

/// So b_j times a coefficient of the modulus needs no reduction. Three such terms are below 2^90,
/// whose top digit times that of a_i is one digit, and a whole sum is below p*2^95 < p*R.
const SMALL_BITS: u32 = 24;

/// A coefficient of the modulus.
#[derive(Clone, Copy)]
pub(super) struct Small<Vector> {
    size: Vector,
    is_negative: bool,
}

impl<Vector> Small<Vector> {
    pub(super) fn new<S>(simd: S, p: u64, residue: u64) -> Result<Self, ParameterError>
    where
        S: ShuffleSimd<Vector = Vector>,
    {
        let size = residue.min(p - residue);
        let small = Self { size: simd.splat(size), is_negative: size != residue };
        if size >> SMALL_BITS == 0 { Ok(small) } else { Err(ParameterError::Size) }
    }
}

impl<S: ShuffleSimd, const N: usize, const V: usize> WidePackedExtension<S, N, V> {
    /// Cost: 7N + 11 products for each vector, and 3 more with a `u`.
    ///
    /// Coefficient k of b * z^i is entry k - i of a sequence: b_j at j, and at j - N what b_j leaves
    /// when it wraps around. That is w*b_j in its new place, and u*b_j in the next. But nothing is
    /// carried into the constant coefficient, which keeps to the sequence without u.
    #[inline(always)]
    pub(super) fn product(
        &self,
        u: Option<&Small<S::Vector>>,
        a: &[S::Vector; V],
        b: &[S::Vector; V],
    ) -> [S::Vector; V] {
        let simd = self.lanes.modulus.simd;
        let (zero, in_last) = (simd.splat(0), N - (V - 1) * Self::LANES);
        let below = |vectors: &[_; V], v: usize| if v == 0 { zero } else { vectors[v - 1] };
        let top = Self::each(
            #[inline(always)]
            |v| simd.shuffle([below(b, v), b[v]], simd.counting_from(in_last)),
        );
        let plain = [
            Self::each(
                #[inline(always)]
                |v| self.plus_multiple([zero; 2], &self.w, top[v]),
            ),
            Self::each(
                #[inline(always)]
                |v| self.lanes.digits(b[v]),
            ),
        ];
        let mut sequence = plain;
        if let Some(u) = u {
            unrolled!(v in 0..V + 1, at most 5 => {
                let pair = [below(&top, v), *top.get(v).unwrap_or(&zero)];
                let carried = simd.shuffle(pair, simd.counting_from(Self::LANES - 1));
                let entry = &mut sequence.as_flattened_mut()[v];
                *entry = self.plus_multiple(*entry, u, carried);
            });
        }
        let mut product = self.combination(
            a,
            #[inline(always)]
            |i, v| {
                let start = (V + v) * Self::LANES - i;
                let row = self.window(&sequence, start);
                if u.is_none() || v > 0 {
                    return row;
                }
                let (first, constant) = (S::Mask::from_bits(1), self.window(&plain, start));
                match i {
                    0 => constant,
                    _ => within!(
                        simd,
                        [
                            simd.select(first, constant[0], row[0]),
                            simd.select(first, constant[1], row[1]),
                        ]
                    ),
                }
            },
        );
        product[V - 1] = simd.select(S::Mask::from_bits((1 << in_last) - 1), product[V - 1], zero);
        product
    }

    /// The square modulo a binomial, in one vector with a lane to spare. Cost: 7(N/2 + 1) + 11 products.
    #[inline(always)]
    pub(super) fn binomial_square(&self, a: S::Vector) -> S::Vector {
        let simd = self.lanes.modulus.simd;
        let once = self.lanes.digits(a);
        let twice = [simd.add(a, a), simd.shift_down(a, S::DIGIT_BITS - 1)];
        let wrapped = self.plus_multiple(Zeroable::zeroed(), &self.w, a);
        let mut sum = Sum::new(simd);
        unrolled!(term in 0..N / 2 + 1, at most N => {
            let places = &const { square_terms::<N>(Self::LANES) }[term];
            let left = self.shuffle([once, twice], simd.vector(|k| places[k][0]));
            let right = self.shuffle([once, wrapped], simd.vector(|k| places[k][1]));
            sum.add_product::<1>(left, right);
        });
        sum.residue(&self.lanes)
    }

    /// The sum of a_i times `images[i]`.
    #[inline(always)]
    pub(super) fn linear_map(
        &self,
        a: &[S::Vector; V],
        images: &[[S::Vector; V]; N],
    ) -> [S::Vector; V] {
        self.combination(
            a,
            #[inline(always)]
            |i, v| within!(self.lanes.modulus.simd, self.lanes.digits(images[i][v])),
        )
    }

    /// `sum + factor * a`, unreduced.
    #[inline(always)]
    fn plus_multiple(&self, sum: Digits<S>, factor: &Small<S::Vector>, a: S::Vector) -> Digits<S> {
        let simd = self.lanes.modulus.simd;
        let a = self.lanes.digits(if factor.is_negative { simd.sub(self.lanes.p, a) } else { a });
        let [low, high] = simd.add_product([simd.lowest_digit(sum[0]), sum[1]], a[0], factor.size);
        let high = simd.add(high, simd.mul_low(a[1], factor.size));
        [low, simd.add(high, simd.shift_down(low, S::DIGIT_BITS))]
    }

    /// A vector of the entries of a `sequence` from `start` on.
    #[inline(always)]
    fn window(&self, sequence: &[[Digits<S>; V]; 2], start: usize) -> Digits<S> {
        let simd = self.lanes.modulus.simd;
        within!(
            simd,
            match (&sequence.as_flattened()[start / Self::LANES..], start % Self::LANES) {
                (&[low, high, ..], shift @ 1..) =>
                    self.shuffle([low, high], simd.counting_from(shift)),
                (vectors, _) => vectors[0],
            }
        )
    }

    #[inline(always)]
    fn shuffle(&self, [low, high]: [Digits<S>; 2], sources: S::Vector) -> Digits<S> {
        let simd = self.lanes.modulus.simd;
        [simd.shuffle([low[0], high[0]], sources), simd.shuffle([low[1], high[1]], sources)]
    }

    /// The sum of a_i times the polynomial whose vector v is `row(i, v)`.
    #[inline(always)]
    fn combination(
        &self,
        a: &[S::Vector; V],
        row: impl Fn(usize, usize) -> Digits<S>,
    ) -> [S::Vector; V] {
        let (lanes, simd) = (&self.lanes, self.lanes.modulus.simd);
        let mut sums = [Sum::new(simd); V];
        macro_rules! add_term {
            ($i:expr) => {{
                let factor = within!(simd, lanes.digits(simd.splat(cast_slice(a)[$i])));
                unrolled!(v in 0..V, at most V => sums[v].add_product::<V>(factor, row($i, v)));
            }};
        }
        // One loop of more than 16 turns would not be unrolled.
        if const { N <= 16 } {
            unrolled!(i in 0..N, at most N => add_term!(i));
        } else {
            unrolled!(i in 0..16, at most 16 => add_term!(i));
            unrolled!(i in 0..N - 16, at most 16 => add_term!(16 + i));
        }
        Self::each(
            #[inline(always)]
            |v| sums[v].residue(lanes),
        )
    }
}

/// For each term of a square and each coefficient k, the places of its factors: a pair i <= j whose sum
/// is k or N + k. A place is `lanes` higher for 2*a_i where i < j, and for w*a_j where the sum wraps.
/// A coefficient with no pair left takes a_0 times the lane N, which is zero.
const fn square_terms<const N: usize>(lanes: usize) -> [[[u64; 2]; 8]; N] {
    let (mut terms, mut counts, mut pair) = ([[[0, N as u64]; 8]; N], [0; N], 0);
    while pair < N * N {
        let (i, j) = (pair / N, pair % N);
        let k = (i + j) % N;
        if i <= j && k < 8 {
            let raised = [i + (i < j) as usize * lanes, j + (i + j >= N) as usize * lanes];
            terms[counts[k]][k] = [raised[0] as u64, raised[1] as u64];
            counts[k] += 1;
        }
        pair += 1;
    }
    terms
}
