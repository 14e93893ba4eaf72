//! An extension with a whole element in one vector register.

use super::{Extension, FrobeniusMap};
use crate::arch::Simd;
use crate::field::itoh_tsujii::conjugate_product;
use crate::field::word::encoding_by_digits;
use crate::field::{Encoding, Field, LanePrime, WordField};
use crate::mask::{Bit, MOST_LANES, Mask};
use crate::unroll;

/// GF(p)\[z\]/(z^N - w) for p below 2^31, vectorised within one product.
///
/// Lane k holds the coefficient of z^k, and the lanes from `N` up hold zero. The portable twin is
/// [`Extension`] over [`WordPrime<u32>`](crate::field::WordPrime).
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
    pub fn new(lanes: LanePrime<S>, w: u64) -> Self {
        const { assert!(N <= S::Mask::LANES) };
        let (single, simd) = (lanes.single, lanes.simd);
        let w = w % single.characteristic();
        let map = FrobeniusMap::<_, N>::new(&Extension::fixed_binomial(single, single.element(w)));

        // phi^e moves z^j to z^(j*p^e), and its factors are the image of all ones.
        let remainder = (single.characteristic() % N as u64) as usize;
        let frobenius = core::array::from_fn(|power| {
            let moved = |j: usize| (0..power).fold(j, |degree, _| degree * remainder % N);
            let sources = simd.vector(|k| (0..N).find(|&j| moved(j) == k).unwrap_or(k) as u32);
            (sources, Self::pack(simd, map.apply(&single, &[single.one(); N], power)))
        });
        let one = simd.vector(|k| if k == 0 { single.one() } else { 0 });
        Self { w: lanes.element(w), w_is_two: w == 2, one, frobenius, lanes }
    }

    fn pack(simd: S, coefficients: [u32; N]) -> S::Vector {
        simd.vector(|k| coefficients.get(k).copied().unwrap_or(0))
    }

    /// The product as a call, for code that is not worth another copy of it.
    #[inline(always)]
    fn mul_apart(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        enter!(self, self.mul(a, b))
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

    /// Itoh-Tsujii.
    fn invert(&self, a: &S::Vector) -> S::Vector {
        let (lanes, simd) = (&self.lanes, self.lanes.simd);
        let frobenius = |a: &_, power: usize| {
            let (sources, factors) = &self.frobenius[power];
            enter!(self, lanes.mul(&simd.permute(*a, *sources), factors))
        };
        let others =
            conjugate_product(frobenius(a, 1), N - 1, &|a, b| self.mul_apart(a, b), &frobenius);
        let norm = simd.lane(self.mul_apart(a, &others), 0);
        enter!(self, lanes.mul(&others, &simd.splat(lanes.single.invert(&norm))))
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

impl<S: Simd, const N: usize> WordField for PackedExtension<S, N> {
    type Residues = [u64; N];

    fn characteristic(&self) -> u64 {
        self.lanes.characteristic()
    }

    fn element(&self, residues: [u64; N]) -> S::Vector {
        Self::pack(self.lanes.simd, residues.map(|residue| self.lanes.single.element(residue)))
    }

    fn residues(&self, a: &S::Vector, _lane: usize) -> [u64; N] {
        core::array::from_fn(|k| self.lanes.residues(a, k))
    }
}

impl<S: Simd, const N: usize> Encoding for PackedExtension<S, N> {
    encoding_by_digits!();
}
