//! The Frobenius endomorphism of a subfield curve, or of its quadratic twist.

use super::{Affine, Projective};
use crate::field::Field;

/// The isomorphism that leads back from the curve with conjugate coefficients.
#[derive(Clone)]
pub enum Twist<E> {
    /// The coefficients lie in the subfield.
    None,
    /// (x, y) goes to (u^2*x, u^3*y), given those two factors.
    Scale(E, E),
    /// (x, y) goes to (x, y + s*x), on a [`BinaryWeierstrass`](super::BinaryWeierstrass) curve.
    Shear(E),
}

/// psi(x, y): both coordinates to the power q, then the twist.
pub struct Frobenius<'a, F: Field> {
    /// The q-th power of x, y or z, which are 0, 1 and 2. It may take on the twist's factors too.
    pub conjugate: &'a dyn Fn(usize, &F::Element) -> F::Element,
    /// What follows it.
    pub twist: Twist<F::Element>,
}

impl<F: Field> Frobenius<'_, F> {
    /// The image's x and y, where a shear adds a multiple of `shear_term(x^q)`.
    #[inline(always)]
    fn apply(
        &self,
        f: &F,
        (x, y): (&F::Element, &F::Element),
        shear_term: impl FnOnce(&F::Element) -> F::Element,
    ) -> (F::Element, F::Element) {
        let (x, y) = ((self.conjugate)(0, x), (self.conjugate)(1, y));
        match &self.twist {
            Twist::None => (x, y),
            Twist::Scale(for_x, for_y) => (f.mul(&x, for_x), f.mul(&y, for_y)),
            Twist::Shear(s) => {
                let y = f.add(&y, &f.mul(s, &shear_term(&x)));
                (x, y)
            }
        }
    }

    /// psi(p).
    pub fn of_affine(&self, field: &F, p: &Affine<F>) -> Affine<F> {
        enter!(field, Affine::new(self.apply(field, (&p.x, &p.y), F::Element::clone), p.infinity))
    }

    /// psi(p).
    pub fn of_projective(&self, field: &F, p: &Projective<F>) -> Projective<F> {
        let z = (self.conjugate)(2, &p.z);
        let (x, y) = enter!(field, self.apply(field, (&p.x, &p.y), |x| field.mul(x, &z)));
        Projective { x, y, z }
    }
}
