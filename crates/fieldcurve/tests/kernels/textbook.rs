//! The group law as textbooks give it, with a branch for each case, on the plain field.

use fieldcurve::BigUint;
use fieldcurve::internals::{FieldDefinition, PlainField};
use fieldcurve_core::field::Field;

pub type Point = Option<(BigUint, BigUint)>;

/// y^2 = x^3 + a*x + b in odd characteristic, and y^2 + x*y = x^3 + a*x^2 + b in even.
pub struct Textbook {
    pub field: PlainField,
    pub is_binary: bool,
    pub a: BigUint,
    pub b: BigUint,
}

impl Textbook {
    pub fn new(definition: &FieldDefinition, a: BigUint, b: BigUint) -> Self {
        let is_binary = definition.characteristic == 2_u8.into();
        Self { field: PlainField::new(definition.clone()), is_binary, a, b }
    }

    /// The left side of the equation less the right.
    pub fn excess(&self, x: &BigUint, y: &BigUint) -> BigUint {
        let f = &self.field;
        let left = f.neg(&f.mul(y, &self.other_y(x, y)));
        let a_term = f.mul(&self.a, &if self.is_binary { f.square(x) } else { x.clone() });
        f.sub(&left, &f.add(&f.add(&f.mul(&f.square(x), x), &a_term), &self.b))
    }

    fn other_y(&self, x: &BigUint, y: &BigUint) -> BigUint {
        if self.is_binary { x ^ y } else { self.field.neg(y) }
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
        let (rise, run) = match (x1 == x2, f.square(x1)) {
            (false, _) => (f.sub(y2, y1), f.sub(x2, x1)),
            (true, square) if self.is_binary => (square ^ y1, x1.clone()),
            (true, square) => (f.add(&f.add(&f.double(&square), &square), &self.a), f.double(y1)),
        };
        let slope = f.mul(&rise, &f.invert(&run));
        let mut x = f.sub(&f.square(&slope), &f.add(x1, x2));
        if self.is_binary {
            x ^= &slope ^ &self.a;
        }
        let y = f.add(y1, &f.mul(&slope, &f.sub(&x, x1)));
        self.negate(&Some((x, y)))
    }

    /// 0, P, 2P and so on.
    pub fn multiples(&self, p: &Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(None), move |multiple| Some(self.add(multiple, p)))
    }
}
