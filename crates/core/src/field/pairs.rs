//! Two elements side by side, for a formula that can keep both lanes busy with one point.

use super::Field;
use crate::mask::{Bit, LaneMask};

/// The arithmetic of a field with the elements `E`, in two lanes.
///
/// Each operation is inlined, so that a formula stays in registers. They belong within the `enter` of
/// [`field`](Self::field).
pub trait Pairs<E> {
    type Pair: Clone;
    type Field: Field<Element = Self::Pair, Mask = LaneMask<2>> + Clone;

    /// Both lanes as one field, whose products may be calls.
    fn field(&self) -> &Self::Field;
    fn pair(&self, lanes: [&E; 2]) -> Self::Pair;
    fn unpair(&self, a: &Self::Pair) -> [E; 2];
    /// Lane `I` of `a`, and then lane `J` of `b`.
    fn lanes<const I: usize, const J: usize>(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair;
    fn select(&self, bit: Bit, if_set: &Self::Pair, if_clear: &Self::Pair) -> Self::Pair;
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair;
    fn square(&self, a: &Self::Pair) -> Self::Pair;
    /// a*b + c^2, with one reduction.
    fn mul_add_square(&self, a: &Self::Pair, b: &Self::Pair, c: &Self::Pair) -> Self::Pair;
}

/// Work that is generic over the kernel that holds its pairs.
pub trait WithPairs<E> {
    type Output;

    fn run(self, pairs: &impl Pairs<E>) -> Self::Output;
}
