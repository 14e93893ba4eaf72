//! Many divisions for the price of one inversion: Montgomery's trick.

use super::Field;

/// A division that is still to be done.
#[derive(Clone)]
pub struct Fraction<F: Field> {
    /// The numerator, and after the division the quotient.
    pub(crate) value: F::Element,
    /// Never zero, which would spoil every division that shares the inversion.
    denominator: F::Element,
    /// The lanes that divide by zero, whose quotient means nothing.
    pub(crate) undefined: F::Mask,
}

impl<F: Field> Fraction<F> {
    #[inline(always)]
    pub(crate) fn new(field: &F, numerator: F::Element, denominator: &F::Element) -> Self {
        let undefined = field.is_zero(denominator);
        Self {
            value: numerator,
            denominator: field.select(undefined, &field.one(), denominator),
            undefined,
        }
    }

    /// Does this division alone. Cost: I + M.
    #[inline]
    pub(crate) fn divided(mut self, field: &F) -> Self {
        let inverse = field.invert(&self.denominator);
        self.value = enter!(field, field.mul(&self.value, &inverse));
        self
    }
}

/// Does the division of each item's `fraction`. Cost for n items: I + (4n - 3) M.
pub(crate) fn divide_all<F: Field, T>(
    field: &F,
    items: &mut [T],
    fraction: impl Fn(&mut T) -> &mut Fraction<F>,
) {
    let Some((first, rest)) = items.split_first_mut() else {
        return;
    };
    let first = fraction(first);
    enter!(field, {
        // Each numerator is multiplied by the denominators before it ...
        let mut product = first.denominator.clone();
        for item in rest.iter_mut().map(&fraction) {
            item.value = field.mul(&item.value, &product);
            product = field.mul(&product, &item.denominator);
        }
        // ... and then divided by those and its own.
        let mut inverse = field.invert(&product);
        for item in rest.iter_mut().rev().map(&fraction) {
            item.value = field.mul(&item.value, &inverse);
            inverse = field.mul(&inverse, &item.denominator);
        }
        first.value = field.mul(&first.value, &inverse);
    });
}
