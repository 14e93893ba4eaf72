//! An extension of small degree over a word-sized prime, as an array of coefficients.

mod frobenius;
mod golden;
mod packed;
mod product;
mod quartic;
mod trinomial;

pub use packed::{PackedExtension, Shape};
pub use product::multiply_by_z;

use self::frobenius::FrobeniusMap;
use self::trinomial::Trinomial;
use super::itoh_tsujii::conjugate_product;
use super::word::encoding_by_digits;
use super::{Constant, Encoding, Field, WordField};
use crate::mask::Mask;
use crate::unroll::unrolled;

/// B\[z\]/(f) for a modulus of degree `N`, at least 2, with the lanes of its base field `B`.
///
/// An element is its `N` coefficients, lowest degree first. Each coefficient of a product is one
/// sum of products in the base field, and so is reduced once. The base may be an extension too.
#[derive(Clone)]
pub struct Extension<B: WordField, const N: usize> {
    base: B,
    tail: Tail<B::Element, N>,
    /// The w of a binomial as an integer, if it is small and the base field gains by that.
    small_w: Option<u32>,
    frobenius: Option<FrobeniusMap<B::Element, N>>,
    /// The product that inversions call, so that firmware with a binomial links no other.
    #[cfg(not(target_pointer_width = "64"))]
    product: Product<Self, [B::Element; N]>,
}

#[cfg(not(target_pointer_width = "64"))]
type Product<F, E> = fn(&F, &E, &E) -> E;

/// What z^N equals.
#[derive(Clone)]
enum Tail<E, const N: usize> {
    /// w.
    Binomial(Constant<E>),
    Trinomial(Trinomial<E>),
    /// z^(N/2) + 1, for a multiple N of 4. Those degrees have no binomial over 2^31 - 1.
    Golden,
    Dense([E; N]),
    /// z^N to z^(2N-2), modulo a dense cubic or quartic.
    Powers(Powers<E>),
}

type Powers<E> = [[E; 4]; KEPT_POWERS];

/// They take room in a field of any degree, which firmware would find on its stack.
const KEPT_POWERS: usize = if cfg!(target_pointer_width = "64") { 3 } else { 0 };

/// `$a` with coefficient `$k` replaced by `$value`, from degree `$first` up.
macro_rules! coefficients {
    ($a:expr, $k:ident in $first:expr => $value:expr) => {
        Self::replace_from(
            $a,
            $first,
            #[inline(always)]
            |$k| $value,
        )
    };
}

use coefficients;

impl<B: WordField, const N: usize> Extension<B, N> {
    const WRAPS: bool = B::WRAPS_CHEAPLY && N <= 4;

    /// Below degree 8, Karatsuba's sums cost as much as the products that they save.
    const SPLITS_IN_HALVES: bool = B::SHARES_SUMS && N == 8;

    /// Longer products have enough other work while a quotient comes out.
    const KEEPS_POWERS: bool = 2 < N && N - 1 <= KEPT_POWERS;

    /// The field in which z^N is the polynomial `tail`, lowest degree first. The modulus must be
    /// irreducible.
    pub fn new(base: B, tail: [B::Element; N]) -> Self {
        let mut terms = (1..N).filter(|&degree| !base.is_zero(&tail[degree]).all_vartime());
        let term = |degree: usize| Constant::new(&base, tail[degree].clone());
        let w = bytemuck::cast_slice::<_, u64>(&[base.residues(&tail[0], 0)])[0];
        let wraps = Self::WRAPS && w < base.characteristic() / 4;
        let small_w =
            u32::try_from(w).ok().filter(|w| wraps || (4..=B::MAX_ADDED_FACTOR).contains(w));
        let tail = match (terms.next(), terms.next()) {
            (None, _) => Tail::Binomial(term(0)),
            (Some(degree), None) => match (term(degree), term(0)) {
                (Constant::One, Constant::One) if N.is_multiple_of(4) && degree == N / 2 => {
                    Tail::Golden
                }
                _ => Tail::Trinomial(Trinomial {
                    u: tail[degree].clone(),
                    degree,
                    w: tail[0].clone(),
                }),
            },
            _ if const { Self::KEEPS_POWERS } => Tail::Powers(Self::high_powers(&base, &tail)),
            _ => Tail::Dense(tail),
        };
        Self { small_w, ..Self::with_tail(base, tail) }.prepared()
    }

    /// The field in which z^N = `w`, in a constant. Above degree 2, each inversion then works out
    /// the Frobenius map anew, for about a power's time.
    pub const fn fixed_binomial(base: B, w: B::Element) -> Self {
        const { assert!(N >= 2) };
        Self {
            base,
            tail: Tail::Binomial(Constant::Other(w)),
            small_w: None,
            frobenius: None,
            #[cfg(not(target_pointer_width = "64"))]
            product: |field, a, b| match &field.tail {
                Tail::Binomial(w) => field.mul_binomial(w, a, b),
                _ => unreachable!("the modulus is a binomial"),
            },
        }
    }

    /// As [`new`](Self::new), in a constant, and with the inversions of
    /// [`fixed_binomial`](Self::fixed_binomial).
    pub const fn fixed(base: B, tail: [B::Element; N]) -> Self {
        Self::with_tail(base, Tail::Dense(tail))
    }

    const fn with_tail(base: B, tail: Tail<B::Element, N>) -> Self {
        const { assert!(N >= 2) };
        Self {
            base,
            tail,
            small_w: None,
            frobenius: None,
            #[cfg(not(target_pointer_width = "64"))]
            product: Self::mul,
        }
    }

    /// The field of the coefficients.
    #[inline(always)]
    pub fn base(&self) -> &B {
        &self.base
    }

    fn prepared(self) -> Self {
        Self { frobenius: Some(FrobeniusMap::new(&self)), ..self }
    }

    /// `a` with each coefficient from degree `first` up replaced by `coefficient(degree)`.
    #[inline(always)]
    fn replace_from(
        a: &[B::Element; N],
        first: usize,
        coefficient: impl Fn(usize) -> B::Element,
    ) -> [B::Element; N] {
        let mut result = a.clone();
        unrolled!(degree in 0..N, at most N => {
            if degree >= first {
                result[degree] = coefficient(degree);
            }
        });
        result
    }
}

impl<B: WordField, const N: usize> Field for Extension<B, N> {
    type Element = [B::Element; N];
    type Mask = B::Mask;

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.base.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> Self::Element {
        core::array::repeat(self.base.zero())
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        let mut one = self.zero();
        one[0] = self.base.one();
        one
    }

    #[inline(always)]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        enter!(self, coefficients!(a, k in 0 => self.base.add(&a[k], &b[k])))
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        enter!(self, coefficients!(a, k in 0 => self.base.sub(&a[k], &b[k])))
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        match &self.tail {
            Tail::Binomial(w) => enter!(self, self.mul_binomial(w, a, b)),
            Tail::Golden if const { N.is_multiple_of(4) } => enter!(self, self.mul_golden(a, b)),
            Tail::Trinomial(tail) => self.mul_trinomial(tail, a, b),
            Tail::Dense(tail) => self.mul_dense(tail, a, b),
            Tail::Powers(powers) if const { Self::KEEPS_POWERS } => {
                enter!(self, self.mul_by_powers(powers, a, b))
            }
            Tail::Golden | Tail::Powers(_) => unreachable!("the shape needs another degree"),
        }
    }

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        match &self.tail {
            Tail::Binomial(w) => enter!(self, self.square_binomial(w, a)),
            Tail::Golden if const { N.is_multiple_of(4) } => enter!(self, self.square_golden(a)),
            Tail::Trinomial(tail) => self.square_trinomial(tail, a),
            Tail::Dense(tail) => self.mul_dense(tail, a, a),
            Tail::Powers(powers) if const { Self::KEEPS_POWERS } => {
                enter!(self, self.mul_by_powers(powers, a, a))
            }
            Tail::Golden | Tail::Powers(_) => unreachable!("the shape needs another degree"),
        }
    }

    /// Itoh-Tsujii.
    fn invert(&self, a: &Self::Element) -> Self::Element {
        let Some(map) = &self.frobenius else {
            return self.clone().prepared().invert(a);
        };
        let base = &self.base;
        let frobenius = |a: &_, power| map.apply(base, a, power);
        let others =
            conjugate_product(frobenius(a, 1), N - 1, &|a, b| self.mul_apart(a, b), &frobenius);
        let inverse_norm = base.invert(&self.constant_coefficient(a, &others));
        enter!(self, coefficients!(&others, k in 0 => base.mul(&others[k], &inverse_norm)))
    }

    #[inline(always)]
    fn is_zero(&self, a: &Self::Element) -> B::Mask {
        enter!(self, {
            let mut zero = !B::Mask::NONE;
            for coefficient in a {
                zero = zero & self.base.is_zero(coefficient);
            }
            zero
        })
    }

    #[inline(always)]
    fn select(
        &self,
        mask: B::Mask,
        if_set: &Self::Element,
        if_clear: &Self::Element,
    ) -> Self::Element {
        enter!(
            self,
            coefficients!(if_set, k in 0 => self.base.select(mask, &if_set[k], &if_clear[k]))
        )
    }
}

impl<B: WordField, const N: usize> WordField for Extension<B, N> {
    type Residues = [B::Residues; N];

    fn characteristic(&self) -> u64 {
        self.base.characteristic()
    }

    fn element(&self, residues: Self::Residues) -> Self::Element {
        residues.map(|residues| self.base.element(residues))
    }

    fn residues(&self, a: &Self::Element, lane: usize) -> Self::Residues {
        a.each_ref().map(|coefficient| self.base.residues(coefficient, lane))
    }
}

impl<B: WordField, const N: usize> Encoding for Extension<B, N> {
    encoding_by_digits!();
}
