//! Two elements side by side, for a formula that can keep both lanes busy with one point.

use super::Field;

type Pair<P, E> = <<P as Pairs<E>>::Field as Field>::Element;

/// A field with two lanes, each of which holds an element `E` of the same field with one.
pub trait Pairs<E> {
    type Field: Field;

    fn field(&self) -> &Self::Field;

    fn pair(&self, lanes: [&E; 2]) -> Pair<Self, E>;

    fn unpair(&self, a: &Pair<Self, E>) -> [E; 2];

    /// Lane `I` of `a`, and then lane `J` of `b`.
    fn lanes<const I: usize, const J: usize>(
        &self,
        a: &Pair<Self, E>,
        b: &Pair<Self, E>,
    ) -> Pair<Self, E>;
}

/// Work that is generic over the field that holds its pairs.
pub trait WithPairs<E> {
    type Output;

    fn run<P: Pairs<E>>(self, pairs: &P) -> Self::Output;
}
