//! What the coefficients of a Weierstrass equation say about its curve.

use crate::field::Field;

/// Tate's quantities for a Weierstrass equation. The j-invariant is c4^3 over the discriminant.
pub struct Invariants<E> {
    /// a1^2 + 4*a2.
    pub b2: E,
    /// a1*a3 + 2*a4.
    pub b4: E,
    /// a3^2 + 4*a6.
    pub b6: E,
    /// b2^2 - 24*b4.
    pub c4: E,
    /// 0 just if the curve is singular.
    pub discriminant: E,
}

impl<E: Clone> Invariants<E> {
    /// Those of the equation with the coefficients a1, a2, a3, a4 and a6.
    pub fn new<F: Field<Element = E>>(f: &F, [a1, a2, a3, a4, a6]: &[E; 5]) -> Self {
        let polynomial = |terms: &[(i8, &[&E])]| {
            terms.iter().fold(f.zero(), |sum, &(multiple, factors)| {
                let product =
                    factors.iter().fold(f.one(), |product, factor| f.mul(&product, factor));
                let product = if multiple < 0 { f.neg(&product) } else { product };
                (0..multiple.abs()).fold(sum, |sum, _| f.add(&sum, &product))
            })
        };
        let b2 = polynomial(&[(1, &[a1, a1]), (4, &[a2])]);
        let b4 = polynomial(&[(1, &[a1, a3]), (2, &[a4])]);
        let b6 = polynomial(&[(1, &[a3, a3]), (4, &[a6])]);
        let b8 = polynomial(&[
            (1, &[&b2, a6]),
            (-1, &[a1, a3, a4]),
            (1, &[a2, a3, a3]),
            (-1, &[a4, a4]),
        ]);
        let discriminant = polynomial(&[
            (-1, &[&b2, &b2, &b8]),
            (-8, &[&b4, &b4, &b4]),
            (-27, &[&b6, &b6]),
            (9, &[&b2, &b4, &b6]),
        ]);
        Self { c4: polynomial(&[(1, &[&b2, &b2]), (-24, &[&b4])]), b2, b4, b6, discriminant }
    }
}
