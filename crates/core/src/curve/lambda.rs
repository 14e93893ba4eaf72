//! The points of odd order on a binary curve, in the lambda coordinates of Oliveira, López, Aranha and
//! Rodríguez-Henríquez (2013).
//!
//! The second coordinate is lambda = x + y/x, the slope of the tangent. Only the point of order 2 has none. A projective point
//! has x = X/Z and lambda = L/Z. The types are those of the curve, with lambda in the place of y.

use super::endomorphism::{Frobenius, Twist};
use super::{Affine, BinaryWeierstrass, Curve, Projective, Timing};
use crate::field::Field;
use crate::group::split::{self, Split};
use crate::group::{CurveGroup, Endomorphism, joint, window};

/// The group of those points. Costs are for an a that is 0, 1 or the variable of a quadratic step.
pub struct Lambda<'a, F: Field>(pub &'a BinaryWeierstrass<F>);

impl<F: Field> Lambda<'_, F> {
    /// One copy of the product serves all that is done only now and then.
    #[inline(never)]
    fn product(&self, a: &F::Element, b: &F::Element) -> F::Element {
        enter!(self.field(), self.field().mul(a, b))
    }

    /// A point of odd order, from the curve's own coordinates. Cost: 2M.
    pub fn import(&self, p: &Projective<F>) -> Projective<F> {
        let x = self.product(&p.x, &p.x);
        Projective { y: self.field().add(&x, &p.y), z: self.product(&p.x, &p.z), x }
    }

    /// The way back. Cost: M.
    pub fn export(&self, p: &Projective<F>) -> Projective<F> {
        Projective { y: self.product(&p.x, &self.field().add(&p.x, &p.y)), ..p.clone() }
    }

    /// Cost: 11M + 2S, and a doubling unless they are distinct.
    #[inline(never)]
    fn sum(&self, p: &Projective<F>, q: &Projective<F>, are_distinct: bool) -> Projective<F> {
        let (f, timing) = (self.field(), Timing::constant(are_distinct));
        enter!(f, {
            let lambdas = f.add(&f.mul(&p.y, &q.z), &f.mul(&q.y, &p.z));
            let abscissas = [&f.mul(&p.x, &q.z), &f.mul(&q.x, &p.z)];
            let sum = self.add_aligned(timing, p, (abscissas, lambdas), |a| f.mul(&a, &q.z));
            Projective::sum_or_operand(f, timing, sum, p, (|| q.clone(), f.is_zero(&q.z)))
        })
    }

    /// The sum of finite points `p` and Q, given the x of each and the sum of their lambdas, all over the denominator of `p`
    /// times that of Q. `scaled` multiplies by the latter. Cost: 6M + 2S, and `scaled`.
    ///
    /// Opposite points give Z = 0. Distinct ones with the same lambda add up to the point of order 2, so there are none here.
    #[inline(always)]
    fn add_aligned(
        &self,
        timing: Timing,
        p: &Projective<F>,
        ([x_of_p, x_of_q], lambdas): ([&F::Element; 2], F::Element),
        scaled: impl FnOnce(F::Element) -> F::Element,
    ) -> Projective<F> {
        let f = self.field();
        let gap = f.square(&f.add(x_of_p, x_of_q));
        let (left, right) = (f.mul(&lambdas, x_of_p), f.mul(&lambdas, x_of_q));
        let factor = scaled(f.mul(&lambdas, &gap));
        let square = f.square(&f.add(&right, &gap));
        let x = f.mul(&left, &right);
        let z = f.mul(&factor, &p.z);
        let sum = Projective { x, y: f.add(&square, &f.mul(&factor, &f.add(&p.y, &p.z))), z };
        match timing.equal_lanes(f, [&gap, &lambdas]) {
            Some(equal) => Projective::select(f, equal, &self.double_times(p, 1), &sum),
            None => sum,
        }
    }
}

impl<F: Field> CurveGroup for Lambda<'_, F> {
    type Field = F;
    type Affine = Affine<F>;
    type Projective = Projective<F>;

    #[inline(always)]
    fn field(&self) -> &F {
        Curve::field(self.0)
    }

    #[inline(always)]
    fn identity(&self) -> Projective<F> {
        Projective::infinity(self.field())
    }

    #[inline(always)]
    fn affine_identity(&self) -> Affine<F> {
        Affine::infinity(self.field())
    }

    /// That its order is odd is for the caller to know.
    fn point(&self, x: F::Element, lambda: F::Element) -> (Affine<F>, F::Mask) {
        let y = self.product(&x, &self.field().add(&x, &lambda));
        let (_, on_curve) = Curve::point(self.0, x.clone(), y);
        (Affine::new((x, lambda), !on_curve), on_curve)
    }

    #[inline(always)]
    fn coordinates(&self, p: &Affine<F>) -> ([F::Element; 2], F::Mask) {
        self.0.coordinates(p)
    }

    #[inline(always)]
    fn with_coordinates(&self, pair: [F::Element; 2], infinity: F::Mask) -> Affine<F> {
        self.0.with_coordinates(pair, infinity)
    }

    #[inline(always)]
    fn to_projective(&self, p: &Affine<F>) -> Projective<F> {
        Projective::with_unit_z(self.field(), p)
    }

    #[inline(always)]
    fn denominator<'a>(&self, p: &'a Projective<F>) -> &'a F::Element {
        &p.z
    }

    fn divided(&self, p: &Projective<F>, inverse: &F::Element) -> Affine<F> {
        Affine::new(
            (self.product(&p.x, inverse), self.product(&p.y, inverse)),
            self.field().is_zero(&p.z),
        )
    }

    #[inline(always)]
    fn negate(&self, p: &Projective<F>) -> Projective<F> {
        Projective { y: self.field().add(&p.y, &p.z), ..p.clone() }
    }

    #[inline(always)]
    fn negate_affine(&self, p: &Affine<F>) -> Affine<F> {
        Affine { y: self.field().add(&p.y, &self.field().one()), ..p.clone() }
    }

    /// Cost: 4M + 4S for each, of which two products share a reduction.
    #[inline(never)]
    fn double_times(&self, p: &Projective<F>, count: usize) -> Projective<F> {
        let f = self.field();
        enter!(f, {
            let mut p = p.clone();
            for _ in 0..count {
                let (mixed, z_squared) = (f.mul(&p.y, &p.z), f.square(&p.z));
                let t =
                    f.add(&f.add(&f.square(&p.y), &self.0.a_factor.times(f, &z_squared)), &mixed);
                let x_squared = f.square(&p.x);
                let (z, x) = (f.mul(&t, &z_squared), f.square(&t));
                let rest =
                    f.sum_of_products::<2>(2, |i| [(&x_squared, &z_squared), (&t, &mixed)][i]);
                p = Projective { y: f.add(&f.add(&x, &z), &rest), x, z };
            }
            p
        })
    }

    #[inline(always)]
    fn add(&self, p: &Projective<F>, q: &Projective<F>) -> Projective<F> {
        self.sum(p, q, false)
    }

    #[inline(always)]
    fn add_mixed(&self, p: &Projective<F>, q: &Affine<F>) -> Projective<F> {
        self.add_entry(p, q, false)
    }

    /// Cost: 8M + 2S, and a doubling unless they are distinct.
    #[inline(never)]
    fn add_entry(&self, p: &Projective<F>, q: &Affine<F>, are_distinct: bool) -> Projective<F> {
        let (f, timing) = (self.field(), Timing::constant(are_distinct));
        enter!(f, {
            let lambdas = f.add(&p.y, &f.mul(&q.y, &p.z));
            let sum = self.add_aligned(timing, p, ([&p.x, &f.mul(&q.x, &p.z)], lambdas), |a| a);
            Projective::sum_or_operand(f, timing, sum, p, (|| self.to_projective(q), q.infinity))
        })
    }
}

/// A shear adds its constant to lambda.
impl<'a, F: Field> Endomorphism<Lambda<'a, F>> for Frobenius<'_, F> {
    fn of_affine(&self, group: &Lambda<'a, F>, p: &Affine<F>) -> Affine<F> {
        let [x, mut lambda] = self.powers(group.field(), true, [&p.x, &p.y]);
        if let Twist::Shear(s) = &self.twist {
            lambda = group.field().add(&lambda, s);
        }
        Affine::new((x, lambda), p.infinity)
    }

    fn of_projective(&self, group: &Lambda<'a, F>, p: &Projective<F>) -> Projective<F> {
        let [x, mut y, z] = self.powers(group.field(), true, [&p.x, &p.y, &p.z]);
        if let Twist::Shear(s) = &self.twist {
            y = group.field().add(&y, &group.product(s, &z));
        }
        Projective { x, y, z }
    }
}

/// As [`split::mul`], for a point of odd order.
pub fn mul<F: Field>(
    curve: &BinaryWeierstrass<F>,
    psi: &Frobenius<'_, F>,
    p: &Affine<F>,
    scalars: (Split<'_>, usize),
) -> Projective<F> {
    let group = Lambda(curve);
    enter!(group.field(), {
        let mut table = split::multiples(curve, p, scalars.0.order_bits);
        for multiple in &mut table {
            *multiple = group.import(multiple);
        }
        group.export(&split::mul_from_table(
            &group,
            Some(psi),
            &window::to_affine(&group, &table),
            scalars,
        ))
    })
}

/// The map of Galbraith, Lin and Scott on a binary curve: each coordinate's `conjugate` over the subfield of index 2, and then a
/// shear by `s`. Its square is -1.
struct Gls<'a, E, C> {
    conjugate: C,
    s: &'a E,
}

impl<'a, F: Field, C: Fn(&F::Element) -> F::Element> Endomorphism<Lambda<'a, F>>
    for Gls<'_, F::Element, C>
{
    #[inline(always)]
    fn of_affine(&self, group: &Lambda<'a, F>, p: &Affine<F>) -> Affine<F> {
        let lambda = group.field().add(&(self.conjugate)(&p.y), self.s);
        Affine::new(((self.conjugate)(&p.x), lambda), p.infinity)
    }

    fn of_projective(&self, group: &Lambda<'a, F>, p: &Projective<F>) -> Projective<F> {
        let [x, y, z] = [&p.x, &p.y, &p.z].map(&self.conjugate);
        Projective { y: group.field().add(&y, &group.product(self.s, &z)), x, z }
    }
}

/// As [`mul`], for scalars in two parts along the map that takes the `conjugate` of each coordinate and then shears by `s`.
pub fn mul_jointly<F: Field>(
    curve: &BinaryWeierstrass<F>,
    (conjugate, s): (impl Fn(&F::Element) -> F::Element, &F::Element),
    p: &Affine<F>,
    scalars: (Split<'_>, usize),
) -> Projective<F> {
    let group = Lambda(curve);
    let p = group.import(&Curve::to_projective(curve, p));
    let add = |p: &_, q: &_, are_distinct| group.sum(p, q, are_distinct);
    group.export(&enter!(
        group.field(),
        joint::mul((&group, &Gls { conjugate, s }), &p, scalars, add)
    ))
}
