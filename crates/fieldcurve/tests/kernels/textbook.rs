//! The group law as textbooks give it, with a branch for each case, on the plain field.

use fieldcurve::BigUint;
use fieldcurve::internals::{FieldDefinition, PlainField};
use fieldcurve_core::field::Field;

pub type Point = Option<(BigUint, BigUint)>;

/// y^2 + a1*x*y + a3*y = x^3 + a2*x^2 + a4*x + a6.
pub struct Textbook {
    pub field: PlainField,
    pub coefficients: [BigUint; 5],
}

impl Textbook {
    /// y^2 = x^3 + a*x + b in odd characteristic, and y^2 + x*y = x^3 + a*x^2 + b in even.
    pub fn new(definition: &FieldDefinition, a: BigUint, b: BigUint) -> Self {
        let zero = || BigUint::ZERO;
        Self::general(
            definition,
            match definition.characteristic == 2_u8.into() {
                true => [1_u8.into(), a, zero(), zero(), b],
                false => [zero(), zero(), zero(), a, b],
            },
        )
    }

    pub fn general(definition: &FieldDefinition, coefficients: [BigUint; 5]) -> Self {
        Self { field: PlainField::new(definition.clone()), coefficients }
    }

    /// What `new` was given.
    pub fn a_and_b(&self) -> [BigUint; 2] {
        let [_, a2, _, a4, a6] = &self.coefficients;
        [a2 + a4, a6.clone()]
    }

    /// The left side of the equation less the right.
    pub fn excess(&self, x: &BigUint, y: &BigUint) -> BigUint {
        let (f, [_, a2, _, a4, a6]) = (&self.field, &self.coefficients);
        let right = [a2, a4, a6].iter().fold(f.one(), |sum, a| f.add(&f.mul(&sum, x), a));
        f.sub(&f.neg(&f.mul(y, &self.other_y(x, y))), &right)
    }

    fn other_y(&self, x: &BigUint, y: &BigUint) -> BigUint {
        let (f, [a1, _, a3, ..]) = (&self.field, &self.coefficients);
        f.neg(&f.add(y, &f.add(&f.mul(a1, x), a3)))
    }

    /// Every point, over a field of this `order`.
    pub fn points(&self, order: u32) -> Vec<Point> {
        let pairs = (0..order).flat_map(|x| (0..order).map(move |y| (x.into(), y.into())));
        pairs.filter(|(x, y)| self.excess(x, y) == BigUint::ZERO).map(Some).chain([None]).collect()
    }

    pub fn negate(&self, p: &Point) -> Point {
        p.as_ref().map(|(x, y)| (x.clone(), self.other_y(x, y)))
    }

    pub fn add(&self, p: &Point, q: &Point) -> Point {
        let f = &self.field;
        let (Some((x1, y1)), Some((x2, y2))) = (p, q) else {
            return p.clone().or(q.clone());
        };
        if *q == self.negate(p) {
            return None;
        }
        let [a1, a2, _, a4, _] = &self.coefficients;
        let (rise, run) = if x1 == x2 {
            let derivative = f.mul(&f.add(&f.double(&f.add(x1, a2)), x1), x1);
            (f.sub(&f.add(&derivative, a4), &f.mul(a1, y1)), f.sub(y1, &self.other_y(x1, y1)))
        } else {
            (f.sub(y2, y1), f.sub(x2, x1))
        };
        let slope = f.mul(&rise, &f.invert(&run));
        let x = f.sub(&f.mul(&slope, &f.add(&slope, a1)), &f.add(&f.add(x1, x2), a2));
        let y = f.add(y1, &f.mul(&slope, &f.sub(&x, x1)));
        self.negate(&Some((x, y)))
    }

    /// 0, P, 2P and so on.
    pub fn multiples(&self, p: &Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(None), move |multiple| Some(self.add(multiple, p)))
    }
}
