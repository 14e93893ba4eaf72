//! The single operations of a kernel of the core, for curve code that calls it through a pointer.

use std::sync::Arc;

use fieldcurve_core::Mask;

use super::{Leaf, Stored};
use crate::interface::{ByValue, Operations};
use crate::memory::{Medium, Small, Storage};

/// Those of `leaf`, if it has one lane and fits a class.
pub(crate) fn by_value<F: Stored>(leaf: &Arc<Leaf<F>>) -> Option<ByValue> {
    if const { F::Mask::LANES > 1 || F::CAPACITY > Medium::CAPACITY } {
        None
    } else if const { F::CAPACITY <= Small::CAPACITY } {
        Some(ByValue::Small(leaf.clone()))
    } else {
        Some(ByValue::Medium(leaf.clone()))
    }
}

macro_rules! operation {
    ($leaf:ident, $name:ident($($operand:ident),*)) => {
        $leaf.one_operation(#[inline(always)] || {
            let result = $leaf.0.$name($(&$leaf.0.load($operand.bytes(F::CAPACITY))),*);
            let mut stored = S::zeroed(F::CAPACITY);
            $leaf.0.store(&result, stored.bytes_mut(F::CAPACITY));
            stored
        })
    };
}

impl<F: Stored, S: Storage> Operations<S> for Leaf<F> {
    fn add(&self, a: &S, b: &S) -> S {
        operation!(self, add(a, b))
    }

    fn sub(&self, a: &S, b: &S) -> S {
        operation!(self, sub(a, b))
    }

    #[inline(never)]
    fn mul(&self, a: &S, b: &S) -> S {
        operation!(self, mul(a, b))
    }

    fn square(&self, a: &S) -> S {
        if const { F::SQUARES } { operation!(self, square(a)) } else { Operations::mul(self, a, a) }
    }

    fn zero_lanes(&self, a: &S) -> u32 {
        enter!(self.0, self.0.is_zero(&self.0.load(a.bytes(F::CAPACITY))).to_bits())
    }
}
