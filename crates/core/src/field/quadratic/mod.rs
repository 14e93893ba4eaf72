//! A quadratic step over any field, by the formulas of Nogami and Morikawa, "A Fast
//! Implementation of Elliptic Curve Cryptosystem with Prime Order Defined over F_(p^8)" (2003).

mod binomial;
mod factor;
mod normal;

use self::binomial::Binomial;
use self::factor::Factor;
use self::normal::Normal;
use super::word::encoding_by_digits;
use super::{Encoding, Field, WordField};
use crate::mask::Mask;

/// B\[t\]/(t^2 - u*t - c), with the lanes of its base field `B`. A product takes three in `B`.
///
/// If u is 0 the basis is (1, t), which the paper calls OEX. Otherwise it is the two roots of the
/// modulus, NEX. Constants of the form ±1, ±2 or ±(s + k), where s is the variable of a quadratic
/// step below and k is 0, 1 or 2, cost additions only.
#[derive(Clone)]
pub struct Quadratic<B: Field> {
    base: B,
    basis: Basis<B::Element>,
}

#[derive(Clone)]
enum Basis<E> {
    Binomial(Binomial<E>),
    Normal(Normal<E>),
}

macro_rules! in_either_basis {
    ($field:ident.$method:ident($($argument:expr),*)) => {
        match &$field.basis {
            Basis::Binomial(step) => step.$method(&$field.base, $($argument),*),
            Basis::Normal(step) => step.$method(&$field.base, $($argument),*),
        }
    };
}

impl<B: Field> Quadratic<B> {
    /// The field in which t^2 = u*t + c. The modulus must be irreducible.
    pub fn new(base: B, [c, u]: [B::Element; 2]) -> Self {
        let basis = match base.is_zero(&u).all_vartime() {
            true => Basis::Binomial(Binomial::new(&base, &c)),
            false => Basis::Normal(Normal::new(&base, &c, &u)),
        };
        Self { base, basis }
    }

    /// The field in which t^2 = -1, in a constant. The order of `base` must be 3 modulo 4.
    pub const fn fixed_complex(base: B) -> Self {
        Self { base, basis: Basis::Binomial(Binomial { c: Factor::MINUS_ONE }) }
    }

    /// The field in which t^2 = s + `k`, in a constant. `base` is a quadratic step with the variable
    /// s, and s + `k` must not be a square there.
    ///
    /// # Panics
    ///
    /// If `k` is above 2. A product panics if `base` is not such a step.
    pub const fn fixed_tower(base: B, k: u8) -> Self {
        Self { base, basis: Basis::Binomial(Binomial { c: Factor::generator_plus(k) }) }
    }

    /// The element x + y*t.
    pub fn with_coefficients(&self, x_y: [B::Element; 2]) -> [B::Element; 2] {
        match &self.basis {
            Basis::Binomial(_) => x_y,
            Basis::Normal(step) => step.coordinates(&self.base, &x_y),
        }
    }

    /// The x and y for which `a` is x + y*t.
    pub fn coefficients(&self, a: &[B::Element; 2]) -> [B::Element; 2] {
        match &self.basis {
            Basis::Binomial(_) => a.clone(),
            Basis::Normal(step) => step.coefficients(&self.base, a),
        }
    }
}

impl<B: Field> Field for Quadratic<B> {
    type Element = [B::Element; 2];
    type Mask = B::Mask;

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.base.enter(body)
    }

    #[inline]
    fn zero(&self) -> Self::Element {
        [self.base.zero(), self.base.zero()]
    }

    #[inline]
    fn one(&self) -> Self::Element {
        match &self.basis {
            Basis::Binomial(_) => [self.base.one(), self.base.zero()],
            Basis::Normal(step) => [step.u_inverse.clone(), step.u_inverse.clone()],
        }
    }

    #[inline]
    fn add(&self, [a, b]: &Self::Element, [f, g]: &Self::Element) -> Self::Element {
        [self.base.add(a, f), self.base.add(b, g)]
    }

    #[inline]
    fn sub(&self, [a, b]: &Self::Element, [f, g]: &Self::Element) -> Self::Element {
        [self.base.sub(a, f), self.base.sub(b, g)]
    }

    #[inline]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        in_either_basis!(self.mul(a, b))
    }

    #[inline]
    fn square(&self, a: &Self::Element) -> Self::Element {
        in_either_basis!(self.square(a))
    }

    /// The conjugate over the norm.
    fn invert(&self, a: &Self::Element) -> Self::Element {
        in_either_basis!(self.invert(a))
    }

    #[inline]
    fn is_zero(&self, [a, b]: &Self::Element) -> B::Mask {
        self.base.is_zero(a) & self.base.is_zero(b)
    }

    #[inline]
    fn select(
        &self,
        mask: B::Mask,
        [a, b]: &Self::Element,
        [f, g]: &Self::Element,
    ) -> Self::Element {
        [self.base.select(mask, a, f), self.base.select(mask, b, g)]
    }

    #[inline]
    fn times_generator_plus(&self, a: &Self::Element, k: u8) -> Option<Self::Element> {
        Some(in_either_basis!(self.times_generator_plus(a, k)))
    }
}

/// `k * a`, for k = 1 or 2.
#[inline]
fn multiple<B: Field>(base: &B, k: u8, a: &B::Element) -> B::Element {
    if k == 2 { base.double(a) } else { a.clone() }
}

impl<B: WordField> WordField for Quadratic<B> {
    type Residues = [B::Residues; 2];

    fn characteristic(&self) -> u64 {
        self.base.characteristic()
    }

    fn element(&self, residues: Self::Residues) -> Self::Element {
        self.with_coefficients(residues.map(|residues| self.base.element(residues)))
    }

    fn residues(&self, a: &Self::Element, lane: usize) -> Self::Residues {
        self.coefficients(a).map(|coefficient| self.base.residues(&coefficient, lane))
    }
}

impl<B: WordField> Encoding for Quadratic<B> {
    encoding_by_digits!();
}
