//! Operators on elements.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use fieldcurve_core::field::Field;

use super::Element;
use crate::kernel::{Buffer, Kernel};

impl Element {
    /// Reuses this element's hold on its field, which is most of a small product's cost.
    #[inline]
    #[track_caller]
    fn combine(&mut self, other: &Self, operation: impl Fn(&Kernel, &Buffer, &Buffer) -> Buffer) {
        if self.field.shares_kernel(&other.field) {
            self.value = operation(self.kernel(), &self.value, &other.value);
            return;
        }
        match self.in_common_field(other) {
            Ok((a, b)) => *self = a.sibling(operation(a.kernel(), &a.value, &b.value)),
            Err(error) => panic!("{error}"),
        }
    }
}

#[track_caller]
fn divide(kernel: &Kernel, a: &Buffer, b: &Buffer) -> Buffer {
    assert!(!kernel.is_zero_vartime(b), "division by zero");
    kernel.mul(a, &kernel.invert(b))
}

macro_rules! operators {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident $operation:path;)*) => {$(
        operators!(@by $operator $method $assign $assign_method $operation, Element);
        operators!(@by $operator $method $assign $assign_method $operation, &Element);
    )*};
    (@by $operator:ident $method:ident $assign:ident $assign_method:ident $operation:path, $other:ty) => {
        impl $assign<$other> for Element {
            #[inline]
            #[track_caller]
            fn $assign_method(&mut self, other: $other) {
                self.combine(&other, $operation);
            }
        }

        impl $operator<$other> for Element {
            type Output = Element;

            #[inline]
            #[track_caller]
            fn $method(mut self, other: $other) -> Element {
                self.$assign_method(other);
                self
            }
        }

        impl $operator<$other> for &Element {
            type Output = Element;

            #[inline]
            #[track_caller]
            fn $method(self, other: $other) -> Element {
                self.clone().$method(other)
            }
        }
    };
}

operators! {
    Add add AddAssign add_assign Field::add;
    Sub sub SubAssign sub_assign Field::sub;
    Mul mul MulAssign mul_assign Field::mul;
    Div div DivAssign div_assign divide;
}

impl Neg for Element {
    type Output = Element;

    fn neg(self) -> Element {
        -&self
    }
}

impl Neg for &Element {
    type Output = Element;

    fn neg(self) -> Element {
        self.sibling(self.kernel().neg(&self.value))
    }
}
