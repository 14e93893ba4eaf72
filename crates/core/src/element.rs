//! Operators, for an element that carries its field.

use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::field::{Encoding, Field, pow_vartime};
use crate::mask::{Bit, Mask};

/// An element together with its field: a [`fixed_field`](crate::fixed_field), which takes no room,
/// or a reference.
///
/// Both operands must be of one field, which the type ensures for a fixed field. Dividing by zero
/// gives zero, as [`Field::invert`] does.
#[derive(Clone)]
pub struct Element<F: Field> {
    field: F,
    value: F::Element,
}

impl<F: Field<Element: Copy> + Copy> Copy for Element<F> {}

impl<F: Field> Element<F> {
    /// Joins `value` to the field that made it.
    #[inline(always)]
    pub const fn new(field: F, value: F::Element) -> Self {
        Self { field, value }
    }

    /// The bare element.
    #[inline(always)]
    pub const fn value(&self) -> &F::Element {
        &self.value
    }

    #[inline(always)]
    fn sibling(&self, value: F::Element) -> Self {
        Self::new(self.field.clone(), value)
    }

    /// `self * self`.
    #[must_use]
    #[inline(always)]
    pub fn square(&self) -> Self {
        self.sibling(self.field.square(&self.value))
    }

    /// `1 / self`, or 0 for 0.
    #[must_use]
    pub fn invert(&self) -> Self {
        self.sibling(self.field.invert(&self.value))
    }

    /// The power with a public exponent, whose limbs come lowest first.
    #[must_use]
    pub fn pow_vartime(&self, exponent: &[u64]) -> Self {
        self.sibling(pow_vartime(&self.field, &self.value, exponent))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident: |$f:ident, $a:ident, $b:ident| $result:expr;)*) => {$(
        impl<F: Field> $operator<&Element<F>> for &Element<F> {
            type Output = Element<F>;

            #[inline(always)]
            fn $method(self, other: &Element<F>) -> Element<F> {
                let ($f, $a, $b) = (&self.field, &self.value, &other.value);
                self.sibling($result)
            }
        }

        impl<F: Field> $operator for Element<F> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                $operator::$method(&self, &other)
            }
        }

        impl<F: Field> $assign for Element<F> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = $operator::$method(&*self, &other);
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign: |f, a, b| f.add(a, b);
    Sub sub SubAssign sub_assign: |f, a, b| f.sub(a, b);
    Mul mul MulAssign mul_assign: |f, a, b| f.mul(a, b);
    Div div DivAssign div_assign: |f, a, b| f.mul(a, &f.invert(b));
}

impl<F: Field> Neg for Element<F> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.sibling(self.field.neg(&self.value))
    }
}

/// Only the answer is revealed.
impl<F: Field<Mask = Bit>> PartialEq for Element<F> {
    fn eq(&self, other: &Self) -> bool {
        self.field.equals(&self.value, &other.value).all_vartime()
    }
}

impl<F: Field<Mask = Bit>> Eq for Element<F> {}

/// The element's integer in hex, if it has at most 4,096 bits.
impl<F: Encoding<Mask = Bit>> fmt::Debug for Element<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = [0; 512];
        let Some(bytes) = buffer.get_mut(..self.field.byte_length()) else {
            return formatter.write_str("Element(..)");
        };
        self.field.encode(&self.value, 0, bytes);
        formatter.write_str("0x")?;
        bytes.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}
