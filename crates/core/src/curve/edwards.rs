//! a*x^2 + y^2 = 1 + d*x^2*y^2 for a = -1 or 1, by the formulas of Hisil, Wong, Carter and Dawson (2008).

use crate::error::ParameterError;
use crate::field::Field;
use crate::group::{Addend, CurveGroup, Select};
use crate::mask::Mask;

/// A twisted Edwards curve whose a is a square and whose d is not, in odd characteristic. Its law is then complete,
/// with no case to select. Scaling x brings any such a to -1 or 1.
///
/// The costs below are for a = -1. For a = 1 an addition takes one more product.
#[derive(Clone)]
pub struct TwistedEdwards<F: Field> {
    field: F,
    has_negative_a: bool,
    twice_d: F::Element,
    half: F::Element,
}

/// An affine point of an Edwards curve as y - x, y + x and 2dxy, after Niels Duif.
#[derive(Clone)]
pub struct Niels<F: Field> {
    difference: F::Element,
    sum: F::Element,
    product: F::Element,
}

/// The point (X/Z, Y/Z) of an Edwards curve, with T = XY/Z.
#[derive(Clone)]
pub struct Extended<F: Field> {
    x: F::Element,
    y: F::Element,
    z: F::Element,
    t: F::Element,
}

macro_rules! selectable {
    ($($point:ident { $($part:ident),* })*) => {$(
        impl<F: Field> Select<F> for $point<F> {
            #[inline(always)]
            fn select(field: &F, mask: F::Mask, if_set: &Self, if_clear: &Self) -> Self {
                Self { $($part: field.select(mask, &if_set.$part, &if_clear.$part)),* }
            }
        }
    )*};
}

selectable!(Niels { difference, sum, product } Extended { x, y, z, t });

impl<F: Field> TwistedEdwards<F> {
    /// The curve with these coefficients. That `a` is a square and `d` is none is for the caller to know.
    ///
    /// # Errors
    ///
    /// In characteristic 2, if `a` is neither -1 nor 1, or if `d` is 0 or `a`.
    pub fn new(field: F, a: &F::Element, d: &F::Element) -> Result<Self, ParameterError> {
        let (two, is_zero) =
            (field.double(&field.one()), |a: &F::Element| field.is_zero(a).any_vartime());
        let has_negative_a = is_zero(&field.add(a, &field.one()));
        if is_zero(&two) {
            Err(ParameterError::Characteristic)
        } else if !has_negative_a && !is_zero(&field.sub(a, &field.one())) {
            Err(ParameterError::Coefficient)
        } else if is_zero(d) || is_zero(&field.sub(a, d)) {
            Err(ParameterError::Singular)
        } else {
            Ok(Self { has_negative_a, twice_d: field.double(d), half: field.invert(&two), field })
        }
    }

    /// One copy of the product serves all that is done only now and then.
    #[inline(never)]
    fn product(&self, a: &F::Element, b: &F::Element) -> F::Element {
        enter!(self.field, self.field.mul(a, b))
    }

    /// The numerator and the denominator of x^2 for an ordinate `y`. The latter is never zero.
    pub(crate) fn x_squared(&self, y: &F::Element) -> [F::Element; 2] {
        let (f, y_squared) = (&self.field, self.product(y, y));
        let term = self.product(&self.product(&self.twice_d, &self.half), &y_squared);
        let denominator =
            if self.has_negative_a { f.add(&term, &f.one()) } else { f.sub(&term, &f.one()) };
        [f.sub(&y_squared, &f.one()), denominator]
    }

    /// `p` plus a point whose form as `q` has some denominator, given `twice_z`: twice that times the Z of `p`.
    /// Cost: 6M, and M if the sum `needs_t`. Only a doubling does not.
    #[inline(never)]
    fn add_scaled(
        &self,
        p: &Extended<F>,
        (q, twice_z): (&Niels<F>, &F::Element),
        needs_t: bool,
    ) -> Extended<F> {
        let f = &self.field;
        enter!(f, {
            let (term, difference, sum) =
                (f.mul(&p.t, &q.product), f.sub(&p.y, &p.x), f.add(&p.y, &p.x));
            let (lower, upper) = (f.mul(&difference, &q.difference), f.mul(&sum, &q.sum));
            let (under_x, under_y) = (f.add(twice_z, &term), f.sub(twice_z, &term));
            let z = f.mul(&under_x, &under_y);
            let (for_x, mut for_y) = (f.sub(&upper, &lower), f.add(&upper, &lower));
            if !self.has_negative_a {
                for_y =
                    f.sub(&for_y, &f.double(&self.product(&p.x, &f.sub(&q.sum, &q.difference))));
            }
            Extended {
                t: if needs_t { f.mul(&for_x, &for_y) } else { f.zero() },
                x: f.mul(&for_x, &under_y),
                y: f.mul(&for_y, &under_x),
                z,
            }
        })
    }

    /// The same for any `q`. Cost: 2M more.
    #[inline(never)]
    fn add_extended(&self, p: &Extended<F>, q: &Extended<F>, needs_t: bool) -> Extended<F> {
        let f = &self.field;
        enter!(f, {
            let (product, z) = (f.mul(&q.t, &self.twice_d), f.mul(&p.z, &q.z));
            self.add_scaled(p, (&self.niels(&q.x, &q.y, product), &f.double(&z)), needs_t)
        })
    }

    #[inline(always)]
    fn niels(&self, x: &F::Element, y: &F::Element, product: F::Element) -> Niels<F> {
        let f = &self.field;
        Niels { difference: f.sub(y, x), sum: f.add(y, x), product }
    }
}

impl<F: Field> CurveGroup for TwistedEdwards<F> {
    type Field = F;
    type Affine = Niels<F>;
    type Projective = Extended<F>;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.field
    }

    #[inline(always)]
    fn identity(&self) -> Extended<F> {
        let f = &self.field;
        Extended { x: f.zero(), y: f.one(), z: f.one(), t: f.zero() }
    }

    #[inline(always)]
    fn affine_identity(&self) -> Niels<F> {
        let f = &self.field;
        Niels { difference: f.one(), sum: f.one(), product: f.zero() }
    }

    fn point(&self, x: F::Element, y: F::Element) -> (Niels<F>, F::Mask) {
        let [numerator, denominator] = self.x_squared(&y);
        let on_curve =
            self.field.equals(&self.product(&self.product(&x, &x), &denominator), &numerator);
        (self.with_coordinates([x, y], !on_curve), on_curve)
    }

    #[inline(never)]
    fn coordinates(&self, p: &Niels<F>) -> ([F::Element; 2], F::Mask) {
        let f = &self.field;
        enter!(f, {
            let y = self.product(&f.add(&p.sum, &p.difference), &self.half);
            let is_identity = f.equals(&y, &f.one());
            ([f.sub(&p.sum, &y), y], is_identity)
        })
    }

    #[inline(never)]
    fn with_coordinates(&self, [x, y]: [F::Element; 2], identity: F::Mask) -> Niels<F> {
        enter!(self.field, {
            let finite = self.niels(&x, &y, self.product(&self.product(&x, &y), &self.twice_d));
            Select::select(&self.field, identity, &self.affine_identity(), &finite)
        })
    }

    /// With Z = 4, which spares the halving.
    #[inline(never)]
    fn to_projective(&self, p: &Niels<F>) -> Extended<F> {
        let f = &self.field;
        enter!(f, {
            let (x, y) = (f.sub(&p.sum, &p.difference), f.add(&p.sum, &p.difference));
            Extended {
                t: self.product(&x, &y),
                x: f.double(&x),
                y: f.double(&y),
                z: f.double(&f.double(&f.one())),
            }
        })
    }

    #[inline(always)]
    fn denominator<'a>(&self, p: &'a Extended<F>) -> &'a F::Element {
        &p.z
    }

    fn divided(&self, p: &Extended<F>, inverse: &F::Element) -> Niels<F> {
        self.with_coordinates(
            [self.product(&p.x, inverse), self.product(&p.y, inverse)],
            F::Mask::NONE,
        )
    }

    #[inline(always)]
    fn negate(&self, p: &Extended<F>) -> Extended<F> {
        Extended { x: self.field.neg(&p.x), t: self.field.neg(&p.t), ..p.clone() }
    }

    #[inline(always)]
    fn negate_affine(&self, p: &Niels<F>) -> Niels<F> {
        Niels {
            difference: p.sum.clone(),
            sum: p.difference.clone(),
            product: self.field.neg(&p.product),
        }
    }

    /// Cost: 3M + 4S for each, and M. Only the last doubling needs its T.
    #[inline(never)]
    fn double_times(&self, p: &Extended<F>, count: usize) -> Extended<F> {
        let f = &self.field;
        enter!(f, {
            let mut p = p.clone();
            for left in (0..count).rev() {
                let (x_squared, y_squared) = (f.square(&p.x), f.square(&p.y));
                let (both_squared, z_squared) = (f.square(&f.add(&p.x, &p.y)), f.square(&p.z));
                let (sum, difference) =
                    (f.add(&y_squared, &x_squared), f.sub(&y_squared, &x_squared));
                let for_x = f.sub(&both_squared, &sum);
                let (for_y, under_x) =
                    if self.has_negative_a { (sum, difference) } else { (difference, sum) };
                let under_y = f.sub(&f.double(&z_squared), &under_x);
                p.y = f.mul(&for_y, &under_x);
                p.x = f.mul(&for_x, &under_y);
                p.z = f.mul(&under_x, &under_y);
                if left == 0 {
                    p.t = f.mul(&for_x, &for_y);
                }
            }
            p
        })
    }

    /// Cost: 9M.
    #[inline(always)]
    fn add(&self, p: &Extended<F>, q: &Extended<F>) -> Extended<F> {
        self.add_extended(p, q, true)
    }

    /// Cost: 7M.
    #[inline(always)]
    fn add_mixed(&self, p: &Extended<F>, q: &Niels<F>) -> Extended<F> {
        enter!(self.field, self.add_scaled(p, (q, &self.field.double(&p.z)), true))
    }

    #[inline(always)]
    fn add_and_double_vartime(
        &self,
        p: &Extended<F>,
        q: Addend<Self>,
        count: usize,
    ) -> Extended<F> {
        let sum = match q {
            Addend::Affine(q) => self.add_scaled(p, (&q, &self.field.double(&p.z)), count == 0),
            Addend::Projective(q) => self.add_extended(p, &q, count == 0),
        };
        self.double_times(&sum, count)
    }
}
