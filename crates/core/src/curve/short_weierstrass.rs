//! y^2 = x^3 + a*x + b in odd characteristic.

use super::sealed::Form;
use super::{Affine, Curve, Projective, window};
use crate::error::ParameterError;
use crate::field::{Constant, Field};
use crate::mask::Mask;
use crate::scalar::Scalar;

/// The curve y^2 = x^3 + a*x + b over a field of odd characteristic.
///
/// Projective points are in Lim and Hwang's modified Jacobian coordinates: x = X/Z^2 and
/// y = Y/(2Z^3), which saves the Jacobian formulas most of their small multiples. Costs below are
/// for a = -3, then for a general a, whose products count as M.
#[derive(Clone)]
pub struct ShortWeierstrass<F: Field> {
    field: F,
    a: F::Element,
    b: F::Element,
    /// How to multiply by a, unless it is -3.
    general_a: Option<Constant<F::Element>>,
    half: F::Element,
}

/// Two points brought to one denominator z: x = u/z^2 and y = v/(2z^3) for each.
struct Aligned<'a, E> {
    u: [&'a E; 2],
    v: [&'a E; 2],
    z: &'a E,
    z_squared: &'a E,
}

impl<F: Field> ShortWeierstrass<F> {
    /// The curve with these coefficients.
    ///
    /// # Errors
    ///
    /// In characteristic 2, or if 4a^3 + 27b^2 = 0.
    pub fn new(field: F, a: F::Element, b: F::Element) -> Result<Self, ParameterError> {
        let two = field.double(&field.one());
        if field.is_zero(&two).any_vartime() {
            return Err(ParameterError::Characteristic);
        }
        let three = field.add(&two, &field.one());
        let discriminant = enter!(field, {
            let cubic = field.mul(&field.square(&field.double(&a)), &a);
            field.add(&cubic, &field.mul(&field.square(&field.mul(&three, &b)), &three))
        });
        if field.is_zero(&discriminant).any_vartime() {
            return Err(ParameterError::Singular);
        }
        let minus_three = field.is_zero(&field.add(&a, &three)).all_vartime();
        Ok(Self {
            general_a: (!minus_three).then(|| Constant::new(&field, a.clone())),
            half: field.invert(&two),
            field,
            a,
            b,
        })
    }

    #[inline(always)]
    fn triple(&self, a: &F::Element) -> F::Element {
        self.field.add(&self.field.double(a), a)
    }

    /// 3X^2 + aZ^4, the tangent's slope times Y*Z. Cost: M; M + 2S.
    #[inline(always)]
    fn tangent_rise(&self, x: &F::Element, z_squared: &F::Element) -> F::Element {
        let f = &self.field;
        match &self.general_a {
            None => self.triple(&f.mul(&f.sub(x, z_squared), &f.add(x, z_squared))),
            Some(a) => f.add(&self.triple(&f.square(x)), &a.times(f, &f.square(z_squared))),
        }
    }

    /// The sum of two finite points. Cost: 6M + 2S; 6M + 4S.
    ///
    /// The line through them has the slope rise/(run*z). Lim and Hwang's formulas are symmetric
    /// in the two points, so they hold for a tangent as they do for a chord, and selecting the
    /// slope makes them complete for the price of `tangent_rise`. A vertical line gives z = 0.
    #[inline(always)]
    fn add_aligned(&self, points: Aligned<'_, F::Element>) -> Projective<F> {
        let f = &self.field;
        let Aligned { u, v, z, z_squared } = points;
        let (u_gap, v_gap) = (f.sub(u[0], u[1]), f.sub(v[0], v[1]));
        let equal = f.is_zero(&u_gap) & f.is_zero(&v_gap);
        let rise = f.select(equal, &self.tangent_rise(u[0], z_squared), &v_gap);
        let run = f.select(equal, v[0], &f.double(&u_gap));
        // run * (v0 + v1) / 2, with the halving put on the factor that allows it
        let run_v =
            f.mul(&f.select(equal, v[0], &u_gap), &f.select(equal, v[0], &f.add(v[0], v[1])));

        let run_squared = f.square(&run);
        let t = f.mul(&f.add(u[0], u[1]), &run_squared);
        let x = f.sub(&f.square(&rise), &t);
        let y = f.sub(&f.mul(&rise, &f.sub(&t, &f.double(&x))), &f.mul(&run_squared, &run_v));
        let z = f.mul(&run, z);
        Projective { x, y, z }
    }
}

impl<F: Field> Form<F> for ShortWeierstrass<F> {
    #[inline(always)]
    fn satisfies(&self, x: &F::Element, y: &F::Element) -> F::Mask {
        let f = &self.field;
        let cubic = f.add(&f.mul(&f.add(&f.square(x), &self.a), x), &self.b);
        f.equals(&f.square(y), &cubic)
    }

    #[inline(always)]
    fn negated_y(&self, _x: &F::Element, y: &F::Element) -> F::Element {
        self.field.neg(y)
    }

    #[inline(always)]
    fn tangent(&self, x: &F::Element, y: &F::Element) -> (F::Element, F::Element) {
        let f = &self.field;
        (f.add(&self.triple(&f.square(x)), &self.a), f.double(y))
    }

    #[inline(always)]
    fn sum_on_line(
        &self,
        p: &Affine<F>,
        q_x: &F::Element,
        slope: &F::Element,
    ) -> (F::Element, F::Element) {
        let f = &self.field;
        let x = f.sub(&f.square(slope), &f.add(&p.x, q_x));
        let y = f.sub(&f.mul(slope, &f.sub(&p.x, &x)), &p.y);
        (x, y)
    }

    #[inline(always)]
    fn scale(
        &self,
        x: &F::Element,
        y: &F::Element,
        z_inverse: &F::Element,
    ) -> (F::Element, F::Element) {
        let f = &self.field;
        let squared = f.square(z_inverse);
        let cubed = f.mul(&squared, z_inverse);
        (f.mul(x, &squared), f.mul(&f.mul(y, &self.half), &cubed))
    }
}

impl<F: Field> Curve for ShortWeierstrass<F> {
    type Field = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.field
    }

    #[inline(always)]
    fn to_projective(&self, p: &Affine<F>) -> Projective<F> {
        let f = &self.field;
        Projective {
            x: p.x.clone(),
            y: f.double(&p.y),
            z: f.select(p.infinity, &f.zero(), &f.one()),
        }
    }

    #[inline(always)]
    fn negate(&self, p: &Projective<F>) -> Projective<F> {
        let y = self.field.neg(&p.y);
        Projective { y, ..p.clone() }
    }

    /// Cost: 4M + 4S + 9A; 4M + 6S + 8A. Both y = 0 and z = 0 give z = 0.
    #[inline]
    fn double(&self, p: &Projective<F>) -> Projective<F> {
        let f = &self.field;
        enter!(f, {
            let (z_squared, y_squared) = (f.square(&p.z), f.square(&p.y));
            let z = f.mul(&p.y, &p.z);
            let rise = self.tangent_rise(&p.x, &z_squared);
            let t = f.mul(&f.double(&p.x), &y_squared);
            let y_fourth = f.square(&y_squared);
            let x = f.sub(&f.square(&rise), &t);
            let y = f.sub(&f.mul(&rise, &f.sub(&t, &f.double(&x))), &y_fourth);
            Projective { x, y, z }
        })
    }

    /// Cost: 13M + 5S; 13M + 7S.
    #[inline]
    fn add(&self, p: &Projective<F>, q: &Projective<F>) -> Projective<F> {
        let f = &self.field;
        enter!(f, {
            let (p_zz, q_zz, z) = (f.square(&p.z), f.square(&q.z), f.mul(&p.z, &q.z));
            let (p_yz, q_yz) = (f.mul(&p.y, &q.z), f.mul(&q.y, &p.z));
            let sum = self.add_aligned(Aligned {
                u: [&f.mul(&p.x, &q_zz), &f.mul(&q.x, &p_zz)],
                v: [&f.mul(&p_yz, &q_zz), &f.mul(&q_yz, &p_zz)],
                z: &z,
                z_squared: &f.square(&z),
            });
            Projective::sum_or_operand(f, &sum, p, q, f.is_zero(&q.z))
        })
    }

    /// Cost: 9M + 3S; 9M + 5S.
    #[inline]
    fn add_mixed(&self, p: &Projective<F>, q: &Affine<F>) -> Projective<F> {
        let f = &self.field;
        enter!(f, {
            let lifted = self.to_projective(q);
            let (z_squared, q_yz) = (f.square(&p.z), f.mul(&lifted.y, &p.z));
            let sum = self.add_aligned(Aligned {
                u: [&p.x, &f.mul(&q.x, &z_squared)],
                v: [&p.y, &f.mul(&q_yz, &z_squared)],
                z: &p.z,
                z_squared: &z_squared,
            });
            Projective::sum_or_operand(f, &sum, p, &lifted, q.infinity)
        })
    }

    /// Signed windows of 5 bits.
    fn mul(&self, p: &Affine<F>, scalars: &[Scalar<'_>]) -> Projective<F> {
        window::mul(self, p, scalars)
    }
}
