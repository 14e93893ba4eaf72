//! An extension with a whole element in one vector register.

mod binomial;
mod dense;
mod shuffle;
mod trinomial;

use self::binomial::Binomial;
use self::shuffle::Shuffle;
use crate::arch::Simd;
use crate::field::itoh_tsujii::conjugate_product;
use crate::field::power::times_power_vartime;
use crate::field::word::encoding_by_digits;
use crate::field::{Encoding, Field, LanePrime, WordField};
use crate::mask::{Bit, Mask};
use crate::unroll::unrolled;

/// GF(p)\[z\]/(f) for p below 2^31, vectorised within one product. The degree `N` is at least 2,
/// and at most the number of lanes. `M` is the shape of f: a binomial by default.
///
/// Lane k holds the coefficient of z^k, and the lanes from `N` up hold zero. The portable twin is
/// [`Extension`](super::Extension) over [`WordPrime<u32>`](crate::field::WordPrime).
#[derive(Clone)]
pub struct PackedExtension<S: Simd, const N: usize, M = Binomial<S, N>> {
    lanes: LanePrime<S>,
    one: S::Vector,
    modulus: M,
}

/// What depends on the shape of the modulus.
pub trait Shape<S: Simd>: Clone {
    /// `a * b`.
    fn mul(&self, lanes: &LanePrime<S>, a: S::Vector, b: S::Vector) -> S::Vector;

    /// `a^(p^power)`, for a power below the degree.
    fn frobenius(&self, lanes: &LanePrime<S>, a: S::Vector, power: usize) -> S::Vector;
}

fn pack<S: Simd, const N: usize>(simd: S, coefficients: [u32; N]) -> S::Vector {
    simd.vector(|k| coefficients.get(k).copied().unwrap_or(0))
}

/// Each coefficient of `a`, in the even lanes of a vector. Two share a move across the vector.
#[inline(always)]
fn spread<S: Simd, const N: usize>(simd: S, a: S::Vector) -> [S::Vector; N] {
    let mut spread = [a; N];
    unrolled!(i in 0..N, at most N, within simd => {
        let pair = &const { Shuffle::for_each_term::<N>() }[i].pair;
        spread[i] = match i % 2 {
            0 => simd.opaque(simd.permute(a, simd.load(pair))),
            _ => simd.odd_lanes(spread[i - 1]),
        };
    });
    spread
}

/// The sum of the products `term(i)`: a coefficient in the even lanes, and a polynomial.
#[inline(always)]
fn combination<S: Simd, const MAX: usize>(
    lanes: &LanePrime<S>,
    terms: usize,
    term: impl Fn(usize) -> (S::Vector, S::Vector),
) -> S::Vector {
    let simd = lanes.simd;
    lanes.reduce_sums::<MAX>(
        terms,
        #[inline(always)]
        |i| simd.mul_even(term(i).0, term(i).1),
        #[inline(always)]
        |i| simd.mul_even(term(i).0, simd.odd_lanes(term(i).1)),
    )
}

impl<S: Simd, const N: usize, M: Shape<S>> PackedExtension<S, N, M> {
    fn with_modulus(lanes: LanePrime<S>, modulus: M) -> Self {
        const { assert!(N <= S::Mask::LANES) };
        Self { one: pack(lanes.simd, [lanes.single.one()]), lanes, modulus }
    }

    /// The product as a call, for code that is not worth another copy of it.
    #[inline(always)]
    fn mul_apart(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        enter!(self, self.mul(a, b))
    }

    /// z.
    fn variable(&self) -> S::Vector {
        pack(self.lanes.simd, [0, self.lanes.single.one()])
    }

    /// `a^p` by products, for the constants of the Frobenius map.
    #[inline(never)]
    fn power_of_characteristic(&self, a: S::Vector) -> S::Vector {
        times_power_vartime(self.one, a, self.lanes.characteristic(), |a, b| self.mul_apart(a, b))
    }
}

impl<S: Simd, const N: usize, M: Shape<S>> Field for PackedExtension<S, N, M> {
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

    /// It serves as the square too.
    #[inline(always)]
    fn mul(&self, a: &S::Vector, b: &S::Vector) -> S::Vector {
        self.modulus.mul(&self.lanes, *a, *b)
    }

    /// Itoh-Tsujii.
    fn invert(&self, a: &S::Vector) -> S::Vector {
        let (lanes, simd) = (&self.lanes, self.lanes.simd);
        let frobenius = |a: &_, power| enter!(self, self.modulus.frobenius(lanes, *a, power));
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

impl<S: Simd, const N: usize, M: Shape<S>> WordField for PackedExtension<S, N, M> {
    type Residues = [u64; N];

    fn characteristic(&self) -> u64 {
        self.lanes.characteristic()
    }

    fn element(&self, residues: [u64; N]) -> S::Vector {
        pack(self.lanes.simd, residues.map(|residue| self.lanes.single.element(residue)))
    }

    fn residues(&self, a: &S::Vector, _lane: usize) -> [u64; N] {
        core::array::from_fn(|k| self.lanes.residues(a, k))
    }
}

impl<S: Simd, const N: usize, M: Shape<S>> Encoding for PackedExtension<S, N, M> {
    encoding_by_digits!();
}
