//! Addition chains as data.
//!
//! The variable-time methods differ in which points they tabulate, and in the order in which they
//! add and double. Each writes that down as [`Step`]s, and one interpreter runs them all.

use super::frobenius::Frobenius;
use super::{Affine, Curve, Projective};
use crate::field::Field;

/// How the running sums are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// With an inversion for each addition and each doubling.
    Affine,
    /// Affine, with one inversion for a run of doublings.
    DirectDoubling,
    /// In the curve's own projective coordinates.
    Projective,
}

/// An operation on one of the numbered sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Adds an entry of the table.
    Add {
        /// Its index.
        entry: usize,
        /// Whether to subtract it instead.
        negated: bool,
    },
    /// Adds another sum.
    AddSum(usize),
    /// Doubles so many times.
    Double(usize),
    /// Applies the Frobenius map so many times.
    Map(usize),
    /// Starts again from nothing.
    Clear,
}

/// A running sum. No operation is spent on an empty one.
#[derive(Clone)]
pub enum Sum<F: Field> {
    /// Nothing has been added.
    Empty,
    /// It has had one term, or the coordinates are affine.
    Affine(Affine<F>),
    /// Any other.
    Projective(Projective<F>),
}

/// What a chain's steps refer to.
pub struct Interpreter<'a, C: Curve> {
    /// The curve.
    pub curve: &'a C,
    /// How to keep the sums.
    pub coordinates: Coordinates,
    /// The points that steps add.
    pub table: &'a [Affine<C::Field>],
    /// The map, if a step applies it.
    pub frobenius: Option<&'a Frobenius<'a, C::Field>>,
}

impl<C: Curve> Interpreter<'_, C> {
    /// Does `step` on sum number `target`.
    ///
    /// # Panics
    ///
    /// If it refers to a sum, an entry or a map that is not there.
    #[inline]
    pub fn run_vartime(&self, sums: &mut [Sum<C::Field>], target: usize, step: Step) {
        let sum = &sums[target];
        sums[target] = match step {
            Step::Add { entry, negated: false } => self.add_affine(sum, &self.table[entry]),
            Step::Add { entry, negated: true } => self.add_affine(
                sum,
                &enter!(self.curve.field(), self.curve.negate_affine(&self.table[entry])),
            ),
            Step::AddSum(other) => self.add(sum, &sums[other]),
            Step::Double(0) | Step::Map(0) => return,
            Step::Double(count) => self.double(sum, count),
            Step::Map(count) => (1..count).fold(self.map(sum), |sum, _| self.map(&sum)),
            Step::Clear => Sum::Empty,
        };
    }

    fn add_affine(&self, sum: &Sum<C::Field>, q: &Affine<C::Field>) -> Sum<C::Field> {
        let curve = self.curve;
        match (sum, self.coordinates) {
            (Sum::Empty, _) => Sum::Affine(q.clone()),
            (Sum::Affine(p), Coordinates::Projective) => {
                self.add_affine(&Sum::Projective(curve.to_projective(p)), q)
            }
            (Sum::Affine(p), _) => Sum::Affine(curve.add_affine_vartime(p, q)),
            (Sum::Projective(p), _) => Sum::Projective(curve.add_mixed_vartime(p, q)),
        }
    }

    fn add(&self, first: &Sum<C::Field>, second: &Sum<C::Field>) -> Sum<C::Field> {
        match (first, second) {
            (sum, Sum::Empty) | (Sum::Empty, sum) => sum.clone(),
            (sum, Sum::Affine(q)) | (Sum::Affine(q), sum) => self.add_affine(sum, q),
            (Sum::Projective(p), Sum::Projective(q)) => {
                Sum::Projective(self.curve.add_vartime(p, q))
            }
        }
    }

    fn double(&self, sum: &Sum<C::Field>, count: usize) -> Sum<C::Field> {
        let curve = self.curve;
        match (sum, self.coordinates) {
            (Sum::Empty, _) => Sum::Empty,
            (Sum::Affine(p), Coordinates::Affine) => {
                Sum::Affine((0..count).fold(p.clone(), |p, _| curve.double_affine(&p)))
            }
            (Sum::Affine(p), Coordinates::DirectDoubling) => {
                Sum::Affine(curve.double_affine_times(p, count))
            }
            (Sum::Affine(p), Coordinates::Projective) => {
                self.double(&Sum::Projective(curve.to_projective(p)), count)
            }
            (Sum::Projective(p), _) => Sum::Projective(curve.double_times(p, count)),
        }
    }

    fn map(&self, sum: &Sum<C::Field>) -> Sum<C::Field> {
        let (field, frobenius) = (self.curve.field(), self.frobenius.expect("the chain has a map"));
        match sum {
            Sum::Empty => Sum::Empty,
            Sum::Affine(p) => Sum::Affine(frobenius.of_affine(field, p)),
            Sum::Projective(p) => Sum::Projective(frobenius.of_projective(field, p)),
        }
    }
}
