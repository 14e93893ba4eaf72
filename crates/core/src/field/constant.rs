//! Public constants, which are often cheaper to multiply by than other elements.

use super::Field;
use crate::mask::Mask;

/// A coefficient of a modulus or a curve.
#[derive(Clone, Copy)]
pub(crate) enum Constant<E> {
    Zero,
    One,
    MinusOne,
    Two,
    Other(E),
}

impl<E: Clone> Constant<E> {
    pub(crate) fn new<F: Field<Element = E>>(field: &F, value: E) -> Self {
        let is = |small: E| field.equals(&value, &small).all_vartime();
        if is(field.zero()) {
            Self::Zero
        } else if is(field.one()) {
            Self::One
        } else if is(field.neg(&field.one())) {
            Self::MinusOne
        } else if is(field.double(&field.one())) {
            Self::Two
        } else {
            Self::Other(value)
        }
    }

    #[inline(always)]
    pub(crate) fn times<F: Field<Element = E>>(&self, field: &F, a: &E) -> E {
        match self {
            Self::Zero => field.zero(),
            Self::One => a.clone(),
            Self::MinusOne => field.neg(a),
            Self::Two => field.double(a),
            Self::Other(value) => field.mul(a, value),
        }
    }
}
