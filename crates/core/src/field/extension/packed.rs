//! An extension with a whole element in one vector register.

use super::frobenius::FrobeniusMap;
use crate::arch::Simd;
use crate::error::ParameterError;
use crate::field::itoh_tsujii::{self, Conjugates};
use crate::field::{Encoding, Field, LanePrime, WordField, word};
use crate::mask::{Bit, Mask};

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

    /// Coefficient `k` of `a` in every even lane. Two coefficients share a move across the vector.
    #[inline(always)]
    fn spread(&self, a: S::Vector, k: usize) -> S::Vector {
        let simd = self.lanes.simd;
        let pair = simd.opaque(simd.permute(a, simd.vector(|lane| (k & !1 | lane & 1) as u32)));
        if k % 2 == 1 { simd.odd_lanes(pair) } else { pair }
    }

    /// `b * z^shift` for `shift <= N`: the top coefficients wrap around, times w.
    #[inline(always)]
    fn shifted(&self, b: S::Vector, w_b: S::Vector, shift: usize) -> S::Vector {
        if shift.is_multiple_of(N) {
            return if shift == 0 { b } else { w_b };
        }
        let simd = self.lanes.simd;
        let wrapping = S::Mask::from_fn(|k| k < N && k + shift >= N);
        let sources = simd.vector(|k| if k < N { (N + k - shift) % N } else { k } as u32);
        simd.opaque(simd.permute(simd.select(wrapping, w_b, b), sources))
    }

    /// A vector whose even lanes are those of `b * z^shift`.
    ///
    /// They are also the odd lanes of the next shift. For even N that halves the permutations,
    /// and leaves those that move whole pairs, which are the faster ones.
    #[inline(always)]
    fn even_of_shifted(&self, b: S::Vector, w_b: S::Vector, shift: usize) -> S::Vector {
        if N.is_multiple_of(2) && shift % 2 == 1 {
            self.lanes.simd.odd_lanes(self.shifted(b, w_b, shift + 1))
        } else {
            self.shifted(b, w_b, shift)
        }
    }

    /// A vector whose even lanes are the odd lanes of `b * z^shift`.
    #[inline(always)]
    fn odd_of_shifted(&self, b: S::Vector, w_b: S::Vector, shift: usize) -> S::Vector {
        if N.is_multiple_of(2) && shift % 2 == 1 {
            self.shifted(b, w_b, shift - 1)
        } else {
            self.lanes.simd.odd_lanes(self.shifted(b, w_b, shift))
        }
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
        self.lanes.reduce_sums::<N>(
            N,
            #[inline(always)]
            |i| simd.mul_even(self.spread(*a, i), self.even_of_shifted(*b, w_b, i)),
            #[inline(always)]
            |i| simd.mul_even(self.spread(*a, i), self.odd_of_shifted(*b, w_b, i)),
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
