//! A point, and the group law as operators.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Neg, Sub};

use super::Curve;
use super::engine::Bare;
use crate::field::Element;
use crate::kernel::Buffer;

/// A point that is known to lie on its curve. It prints as the integers of its coordinates,
/// `0xX 0xY`, or as `infinity`.
///
/// # Panics
///
/// `+` and `-` panic on points of different equations. [`Curve::lift`] checks first.
#[derive(Clone)]
pub struct Point {
    pub(super) curve: Curve,
    pub(super) bare: Bare,
}

impl Point {
    /// The curve that it lies on.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// x and y, or `None` for the point at infinity.
    pub fn coordinates(&self) -> Option<(Element, Element)> {
        self.curve.equation().coordinates(&self.bare).map(Into::into)
    }

    /// Whether it is the point at infinity.
    pub fn is_infinity(&self) -> bool {
        self.bare.coordinates().is_none()
    }
}

impl Curve {
    /// Whether two points of the model are equal. A kernel may have several forms of an element.
    pub(super) fn are_equal(&self, p: &Bare, q: &Bare) -> bool {
        let kernel = self.field().kernel();
        let equal = |a, b| kernel.equals_vartime(&Buffer::copy_of(a), &Buffer::copy_of(b));
        match (p.coordinates(), q.coordinates()) {
            (Some(p), Some(q)) => equal(p[0], q[0]) && equal(p[1], q[1]),
            (p, q) => p.is_none() && q.is_none(),
        }
    }
}

impl Add<&Point> for &Point {
    type Output = Point;

    #[track_caller]
    fn add(self, other: &Point) -> Point {
        match self.curve.bare(other) {
            Ok(other) => self.curve.wrap(self.curve.equation().engine.add(&self.bare, &other)),
            Err(error) => panic!("{error}"),
        }
    }
}

impl Sub<&Point> for &Point {
    type Output = Point;

    #[track_caller]
    fn sub(self, other: &Point) -> Point {
        self + &-other
    }
}

impl Neg for &Point {
    type Output = Point;

    fn neg(self) -> Point {
        self.curve.wrap(self.curve.equation().engine.negate(&self.bare))
    }
}

impl Neg for Point {
    type Output = Point;

    fn neg(self) -> Point {
        -&self
    }
}

macro_rules! by_value {
    ($($operator:ident $method:ident),*) => {$(
        by_value!($operator $method: Point, Point);
        by_value!($operator $method: Point, &Point);
        by_value!($operator $method: &Point, Point);
    )*};
    ($operator:ident $method:ident: $left:ty, $right:ty) => {
        impl $operator<$right> for $left {
            type Output = Point;

            #[track_caller]
            fn $method(self, other: $right) -> Point {
                <&Point as $operator<&Point>>::$method(&self, &other)
            }
        }
    };
}

by_value!(Add add, Sub sub);

impl PartialEq for Point {
    fn eq(&self, other: &Self) -> bool {
        self.curve.bare(other).is_ok_and(|other| self.curve.are_equal(&self.bare, &other))
    }
}

impl Eq for Point {}

impl Hash for Point {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.coordinates().hash(state);
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.coordinates() {
            Some((x, y)) => write!(formatter, "{:#x} {:#x}", x.to_integer(), y.to_integer()),
            None => formatter.write_str("infinity"),
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Point({}: {self})", self.curve.title())
    }
}
