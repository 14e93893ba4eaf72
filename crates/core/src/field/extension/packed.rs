//! An extension with a whole element in one vector register.

use super::frobenius::FrobeniusMap;
use crate::arch::Simd;
use crate::error::ParameterError;
use crate::field::itoh_tsujii::{self, Conjugates};
use crate::field::{Encoding, Field, LanePrime, WordField, word};
use crate::mask::{Bit, MOST_LANES, Mask};
use crate::unroll;

/// GF(p)\[z\]/(z^N - w) for p below 2^31, vectorised within one product.
///
/// Lane k holds the coefficient of z^k, and the lanes from `N` up hold zero. The portable twin is
/// [`Extension`](super::Extension) over [`WordPrime<u32>`](crate::field::WordPrime).
#[derive(Clone)]
pub struct PackedExtension<S: Simd, const N: usize> {
    lanes: LanePrime<S>,
    w: S::Vector,
    w_is_two: bool,
    one: S::Vector,
    /// The sources and the factors of each power of the Frobenius map.
    frobenius: [(S::Vector, S::Vector); N],
}

/// The lane moves for term i of a product.
#[derive(Clone, Copy)]
struct Shuffle {
    /// Puts the pair of coefficients that holds a_i in every pair of lanes.
    pair: [u32; MOST_LANES],
    /// All ones for the coefficients of b that wrap around in b * z^(i+1).
    wrapping: [u32; MOST_LANES],
    /// Moves the coefficients to their places in b * z^(i+1).
    rotation: [u32; MOST_LANES],
}

impl Shuffle {
    const fn for_each_term<const N: usize>() -> [Self; N] {
        let none = [0; MOST_LANES];
        let mut shuffles = [Self { pair: none, wrapping: none, rotation: none }; N];
        let mut cell = 0;
        while cell < N * MOST_LANES {
            let (i, lane) = (cell / MOST_LANES, cell % MOST_LANES);
            let Self { pair, wrapping, rotation } = &mut shuffles[i];
            pair[lane] = (i & !1 | lane & 1) as u32;
            wrapping[lane] = if lane < N && lane + i + 1 >= N { u32::MAX } else { 0 };
            rotation[lane] = if lane < N { (N + lane - i - 1) % N } else { lane } as u32;
            cell += 1;
        }
        shuffles
    }
}

impl<S: Simd, const N: usize> PackedExtension<S, N> {
    /// The field in which z^N = `w`, for an irreducible z^N - w. The degree is at least 2, and at
    /// most the number of lanes.
    ///
    /// # Errors
    ///
    /// If `w` is 0 modulo p.
    pub fn new(lanes: LanePrime<S>, w: u64) -> Result<Self, ParameterError> {
        const { assert!(2 <= N && N <= S::Mask::LANES) };
        let w = lanes.element(w % lanes.characteristic());
        if lanes.is_zero(&w).any_vartime() {
            return Err(ParameterError::Reducible);
        }
        let frobenius = FrobeniusMap::<_, N>::powers(&lanes, &w).map(|map| {
            let source = |k| map.sources.get(k).map_or(k, |&source| source) as u32;
            let factor = |k| map.factors.get(k).map_or(0, |factor| lanes.residue(factor, 0));
            (lanes.simd.vector(source), lanes.elements(factor))
        });
        Ok(Self {
            w,
            w_is_two: lanes.residue(&w, 0) == 2,
            one: lanes.elements(|k| u64::from(k == 0)),
            frobenius,
            lanes,
        })
    }
}

impl<S: Simd, const N: usize> Field for PackedExtension<S, N> {
    type Element = S::Vector;
    type Mask = Bit;

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.lanes.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> S::Vector {
        self.lanes.zero()
    }

    #[inline(always)]
    fn one(&self) -> S::Vector {
        self.one
    }

    #[inline(always)]
    fn add(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        self.lanes.add(a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        self.lanes.sub(a, b)
    }

    /// The sum of a_i * (b * z^i): 2N + 4 vector products. It serves as the square too.
    ///
    /// This does not enter: the optimiser would keep the call, and a curve formula would then
    /// wait for a trip through memory after each product.
    #[inline(always)]
    fn mul(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        let simd = self.lanes.simd;
        simd.align_spills();
        let w_b = if self.w_is_two { self.lanes.double(b) } else { self.lanes.mul(b, &self.w) };

        // a_i in the even lanes, and the even and the odd lanes of b * z^i, also in the even lanes
        let (mut spread, mut even, mut odd) = ([*a; N], [*b; N], [*b; N]);
        let mut shifted = *b;
        unroll::up_to::<N>(
            N,
            #[inline(always)]
            |i| {
                let Shuffle { pair, wrapping, rotation } =
                    &const { Shuffle::for_each_term::<N>() }[i];
                let wrapped = simd.blend(simd.load(wrapping), w_b, *b);
                let next = simd.opaque(simd.permute(wrapped, simd.load(rotation)));
                if i % 2 == 0 {
                    spread[i] = simd.opaque(simd.permute(*a, simd.load(pair)));
                } else {
                    spread[i] = simd.odd_lanes(spread[i - 1]);
                }
                // For even N, an odd shift is made from its two neighbours. That halves the
                // permutations, and leaves those that move whole pairs, which are the faster.
                (even[i], odd[i]) = if N.is_multiple_of(2) && i % 2 == 1 {
                    (simd.odd_lanes(if i + 1 == N { w_b } else { next }), even[i - 1])
                } else {
                    (shifted, simd.odd_lanes(shifted))
                };
                shifted = next;
            },
        );
        self.lanes.reduce_sums::<N>(
            N,
            #[inline(always)]
            |i| simd.mul_even(spread[i], even[i]),
            #[inline(always)]
            |i| simd.mul_even(spread[i], odd[i]),
        )
    }

    fn invert(&self, a: &S::Vector) -> S::Vector {
        itoh_tsujii::invert(self, a)
    }

    #[inline(always)]
    fn is_zero(&self, a: &S::Vector) -> Bit {
        enter!(self, self.lanes.simd.is_all_zero(*a))
    }

    #[inline(always)]
    fn select(&self, mask: Bit, if_set: &S::Vector, if_clear: &S::Vector) -> S::Vector {
        enter!(self, self.lanes.simd.select_all(mask, *if_set, *if_clear))
    }
}

impl<S: Simd, const N: usize> Conjugates for PackedExtension<S, N> {
    fn degree(&self) -> usize {
        N
    }

    #[inline(always)]
    fn frobenius(&self, a: &S::Vector, power: usize) -> S::Vector {
        let (sources, factors) = &self.frobenius[power];
        self.lanes.mul(&self.lanes.simd.permute(*a, *sources), factors)
    }

    #[inline(always)]
    fn divide_by_norm(&self, a: &S::Vector, others: &S::Vector) -> S::Vector {
        let norm = self.lanes.simd.permute(self.mul(a, others), self.lanes.simd.splat(0));
        self.lanes.mul(others, &self.lanes.invert(&norm))
    }
}

impl<S: Simd, const N: usize> Encoding for PackedExtension<S, N> {
    fn byte_length(&self) -> usize {
        word::byte_length::<N>(self.lanes.characteristic())
    }

    fn decode_vartime(&self, bytes: &[u8]) -> Option<S::Vector> {
        let digits: [u64; N] = word::decode_vartime(self.lanes.characteristic(), bytes)?;
        Some(self.lanes.elements(|k| digits.get(k).copied().unwrap_or(0)))
    }

    fn encode(&self, a: &S::Vector, _lane: usize, bytes: &mut [u8]) {
        let digits: [u64; N] = core::array::from_fn(|k| self.lanes.residue(a, k));
        word::encode(self.lanes.characteristic(), &digits, bytes);
    }
}
