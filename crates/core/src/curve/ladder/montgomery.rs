//! The ladder in Montgomery's form B*y^2 = u^3 + A*u^2 + u, in odd characteristic.

use super::{Abscissa, AbscissaLaw, climb};
use crate::curve::Affine;
use crate::field::{Field, Fraction, divide_all};
use crate::scalar::Scalar;

/// Multiplies points of y^2 = f(x) by way of the curve's Montgomery form, in 6M + 4S for each bit.
///
/// That form needs a root e of the cubic f whose derivative there is a square, s^2. Then
/// u = (x - e)/s, A = (3e + a2)/s and B = 1/s^3.
#[derive(Clone)]
pub struct MontgomeryLadder<F: Field> {
    field: F,
    e: F::Element,
    s: F::Element,
    s_inverse: F::Element,
    twice_a: F::Element,
    /// (A + 2)/4.
    doubling_factor: F::Element,
    /// 1/(2B).
    y_factor: F::Element,
}

impl<F: Field> MontgomeryLadder<F> {
    /// The ladder for the cubic whose x^2 has the coefficient `a2`, given its `e` and `s`.
    pub fn new(field: F, a2: &F::Element, e: F::Element, s: F::Element) -> Self {
        let f = &field;
        let two = f.double(&f.one());
        let (half, s_inverse) = (f.invert(&two), f.invert(&s));
        let a = f.mul(&f.add(&f.add(&f.double(&e), &e), a2), &s_inverse);
        Self {
            doubling_factor: f.mul(&f.add(&a, &two), &f.square(&half)),
            y_factor: f.mul(&f.mul(&f.square(&s), &s), &half),
            twice_a: f.double(&a),
            field,
            e,
            s,
            s_inverse,
        }
    }

    /// As [`Curve::mul`](crate::curve::Curve::mul), for one inversion.
    ///
    /// # Panics
    ///
    /// If there are more scalars than lanes.
    pub fn mul(&self, p: &Affine<F>, scalars: &[Scalar<'_>]) -> Affine<F> {
        let f = &self.field;
        let u = f.mul(&f.sub(&p.x, &self.e), &self.s_inverse);
        let law = Law { field: f, times_factor: |a: &F::Element| f.mul(a, &self.doubling_factor) };
        let [product, next] = enter!(f, climb(f, &law, &u, scalars));
        let mut fractions =
            [(product.x, &product.z), (next.x, &next.z), (self.y_factor.clone(), &p.y)]
                .map(|(numerator, denominator)| Fraction::new(f, numerator, denominator));
        divide_all(f, &mut fractions);
        let [product, next, y_scale] = fractions;

        // The y of k*P, from the abscissas of P, k*P and (k+1)*P
        let (u0, twice_a) = (&product.value, &self.twice_a);
        let sum = f.mul(&f.add(&f.mul(u0, &u), &f.one()), &f.add(&f.add(u0, &u), twice_a));
        let rest = f.add(&f.mul(&f.square(&f.sub(u0, &u)), &next.value), twice_a);
        let y = f.mul(&f.sub(&sum, &rest), &y_scale.value);
        let recovered = Affine::new((f.add(&f.mul(u0, &self.s), &self.e), y), product.undefined);

        // If (k+1)*P is infinity, k*P is -P. So it is for P of order 2, unless k is even.
        let is_even = !Scalar::bits_of_lanes::<F::Mask>(scalars, 0)(0);
        let minus_p =
            Affine::new((p.x.clone(), f.neg(&p.y)), p.infinity | (y_scale.undefined & is_even));
        Affine::select(f, next.undefined | y_scale.undefined | p.infinity, &minus_p, &recovered)
    }
}

/// The u of `k` times a point with the abscissa `u`, on the curve or on its twist, or 0 for infinity. `times_factor`
/// multiplies by (A + 2)/4.
pub fn abscissa_of_multiple<F: Field>(
    field: &F,
    times_factor: impl Fn(&F::Element) -> F::Element,
    u: &F::Element,
    k: Scalar<'_>,
) -> F::Element {
    enter!(field, {
        let [product, _] = climb(field, &Law { field, times_factor }, u, &[k]);
        field.mul(&product.x, &field.invert(&product.z))
    })
}

struct Law<'a, F, M> {
    field: &'a F,
    times_factor: M,
}

impl<F: Field, M: Fn(&F::Element) -> F::Element> AbscissaLaw<F> for Law<'_, F, M> {
    /// Cost: 6M + 4S + 8A. The doubling and the addition take turns, so that no product waits for the one before it.
    #[inline(always)]
    fn step(
        &self,
        takes_second: F::Mask,
        [p, q]: &[Abscissa<F>; 2],
        gap: &F::Element,
    ) -> [Abscissa<F>; 2] {
        let f = self.field;
        let (p_minus, p_plus) = (f.sub(&p.x, &p.z), f.add(&p.x, &p.z));
        let (q_plus, q_minus) = (f.add(&q.x, &q.z), f.sub(&q.x, &q.z));
        let left = f.mul(&q_plus, &p_minus);
        let minus_squared = f.square(&f.select_fresh(takes_second, &q_minus, &p_minus));
        let plus_squared = f.square(&f.select_fresh(takes_second, &q_plus, &p_plus));
        let right = f.mul(&q_minus, &p_plus);
        let four_xz = f.sub(&plus_squared, &minus_squared);
        let scaled = (self.times_factor)(&four_xz);
        let (for_z, for_x) = (f.sub(&right, &left), f.add(&right, &left));
        let x = f.mul(&plus_squared, &minus_squared);
        let for_z_squared = f.square(&for_z);
        let factor = f.add(&scaled, &minus_squared);
        let z = f.mul(&factor, &four_xz);
        let sum_z = f.mul(&for_z_squared, gap);
        [Abscissa { x, z }, Abscissa { x: f.square(&for_x), z: sum_z }]
    }
}
