//! A user's own loops through the lanes visitor, against the same loops on Plonky3's packed types.
//!
//! On both sides the operands are vectors before the clock starts.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fieldcurve::core::field::Field;
use fieldcurve::{Array, Error, FiniteField, Lanes, Visitor};
use fieldcurve_lab::internals::Task;

use super::arrays::{length_in_l1, plonky3};
use super::{Times, race_and_check};
use crate::Result;
use crate::inputs::array;
use crate::rival::coefficients;

const HORNER_TERMS: usize = 16;

#[derive(Clone, Copy)]
pub enum Loop {
    /// The sum of the products of `a` and `b`.
    Dot,
    /// At each point of `a`, the polynomial with the coefficients `b`, highest first.
    Horner,
}

/// The time is for each product.
pub fn measure(shape: Loop, name: &str, budget: Duration) -> Result<Times> {
    let field = FiniteField::new(name)?;
    let length = length_in_l1(&field);
    let (work, length_of_b, products) = match shape {
        Loop::Dot => ("dot", length, length),
        Loop::Horner => ("horner", HORNER_TERMS, HORNER_TERMS * length),
    };
    let (a, b) = (&array(&field, length, 1)?, &array(&field, length_of_b, 2)?);
    let visit = |runs| field.visit(Runs { shape, a, b, runs });

    let expected = coefficients(visit(1)?.1.iter());
    let ours = Task::self_timed(products, |runs| visit(runs).expect("it ran before").0);
    race_and_check(ours, vec![plonky3(work, name, &[a, b])?], products, &expected, budget)
}

struct Runs<'a> {
    shape: Loop,
    a: &'a Array,
    b: &'a Array,
    runs: u32,
}

impl Visitor for Runs<'_> {
    /// What the runs took, and their result.
    type Output = std::result::Result<(Duration, Array), Error>;

    #[inline(always)]
    fn visit<F: Field>(self, lanes: &Lanes<'_, F>) -> Self::Output {
        let (field, a) = (lanes.kernel(), lanes.read(self.a)?);
        match self.shape {
            Loop::Dot => {
                let (b, mut sums) = (lanes.read(self.b)?, field.zero());
                let start = Instant::now();
                for _ in 0..self.runs {
                    sums = black_box(dot(field, black_box(&a), &b));
                }
                Ok((start.elapsed(), self.a.field().array([lanes.sum(&sums)])?))
            }
            Loop::Horner => {
                let splats = self.b.iter().map(|coefficient| lanes.splat(&coefficient));
                let highest_first = splats.collect::<std::result::Result<Vec<_>, _>>()?;
                let mut values = a.to_vec();
                let start = Instant::now();
                for _ in 0..self.runs {
                    horner(field, &highest_first, black_box(&a), black_box(&mut values));
                }
                Ok((start.elapsed(), lanes.array(&values, self.a.len())))
            }
        }
    }
}

#[inline(always)]
fn dot<F: Field>(field: &F, a: &[F::Element], b: &[F::Element]) -> F::Element {
    let mut sums = field.zero();
    for (a, b) in a.iter().zip(b) {
        sums = field.add(&sums, &field.mul(a, b));
    }
    sums
}

#[inline(always)]
fn horner<F: Field>(
    field: &F,
    highest_first: &[F::Element],
    points: &[F::Element],
    values: &mut [F::Element],
) {
    values.fill(field.zero());
    for coefficient in highest_first {
        for (value, point) in values.iter_mut().zip(points) {
            *value = field.add(&field.mul(value, point), coefficient);
        }
    }
}
