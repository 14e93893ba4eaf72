//! Single operations in a form that can be timed, on the very kernels that serve users.

use std::hint::black_box;
use std::slice;

use fieldcurve_core::curve::{Affine, Projective, batch};
use fieldcurve_core::field::Field;
use num_bigint::BigUint;

use super::Coordinates;
use super::engine::{Kernel, Kernels, decode, encode};

/// What can be timed, with a, b, k, P and Q as in [`Operands`]. All are constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// a + b.
    Add,
    /// a * b.
    Mul,
    /// a^2.
    Square,
    /// 1/a.
    Invert,
    /// P + Q, all affine.
    PointAddAffine,
    /// P + Q, with P and the sum projective.
    PointAddMixed,
    /// 2P, affine.
    PointDoubleAffine,
    /// 2P, projective.
    PointDoubleMixed,
    /// kG from the table, in mixed coordinates, with an affine result.
    FixedMul,
    /// kG from the table, in affine coordinates throughout.
    FixedMulAffine,
    /// kP in projective coordinates, with an affine result.
    GeneralMul,
    /// kP in affine coordinates throughout.
    GeneralMulAffine,
    /// kP for all the operands together, on one thread.
    BatchMul,
}

/// The inputs of one operation, as integers.
#[derive(Clone, Debug)]
pub struct Operands {
    /// Two elements a and b.
    pub elements: [BigUint; 2],
    /// Two finite points P and Q of the curve.
    pub points: [Coordinates; 2],
    /// k.
    pub scalar: BigUint,
}

/// The result of one operation, as integers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// An element.
    Element(BigUint),
    /// A point, or `None` for infinity.
    Point(Option<Coordinates>),
}

/// An operation with its operands, already in the kernel's form.
pub trait Workload {
    /// Does the operation once for each of the operands.
    fn run(&mut self);

    /// The results of the last run.
    fn outcomes(&self) -> Vec<Outcome>;
}

/// A workload as its state and two closures.
struct Staged<T, Run, Read>(T, Run, Read);

impl<T, Run: Fn(&mut T), Read: Fn(&T) -> Vec<Outcome>> Workload for Staged<T, Run, Read> {
    fn run(&mut self) {
        self.1(black_box(&mut self.0));
    }

    fn outcomes(&self) -> Vec<Outcome> {
        self.2(&self.0)
    }
}

/// The workload that applies `operation` to each input on its own.
fn each<'a, F: Field, I: 'a, O: Clone + 'a>(
    field: &'a F,
    inputs: impl Iterator<Item = I>,
    blank: O,
    operation: impl Fn(&I) -> O + 'a,
    read: impl Fn(&O) -> Outcome + 'a,
) -> Box<dyn Workload + 'a> {
    let cells: Vec<(I, O)> = inputs.map(|input| (input, blank.clone())).collect();
    let run = move |cells: &mut Vec<(I, O)>| {
        field.enter(
            #[inline(always)]
            || {
                for (input, output) in cells {
                    *output = operation(input);
                }
            },
        );
    };
    let read = move |cells: &Vec<(I, O)>| cells.iter().map(|(_, output)| read(output)).collect();
    Box::new(Staged(cells, run, read))
}

pub(super) fn new<'a, S: Kernel, L: Kernel>(
    kernels: &'a Kernels<S, L>,
    operation: Operation,
    operands: &[Operands],
) -> Box<dyn Workload + 'a> {
    let single = &kernels.single;
    let (curve, generator) = (&single.curve, single.generator());
    let field = curve.field();

    let elements = operands.iter().map(|given| given.elements.each_ref().map(|x| decode(field, x)));
    let points = operands.iter().map(|given| given.points.each_ref().map(|p| single.pack(&[p])));
    // 2P - P has a z that is not 1.
    let mixed = points.clone().map(|[p, q]| {
        let double = curve.double(&curve.to_projective(&p));
        (curve.add_mixed(&double, &curve.negate_affine(&p)), q)
    });
    let scaled = points
        .clone()
        .zip(operands)
        .map(|([p, _], given)| (given.scalar.to_bytes_be(), given.scalar.bits() as usize, p));

    let element = move |a: &_| Outcome::Element(encode(field, a, 0));
    let affine = move |p: &Affine<_>| Outcome::Point(single.unpack(p, 0));
    let projective = move |p: &Projective<_>| affine(&curve.to_affine(p));

    macro_rules! on_elements {
        ($pair:pat => $result:expr) => {
            each(
                field,
                elements,
                field.zero(),
                #[inline(always)]
                move |$pair| $result,
                element,
            )
        };
    }
    macro_rules! on_scalars {
        ($k:ident, $p:pat => $result:expr) => {{
            let multiply = move |(bytes, bits, $p): &(Vec<u8>, usize, Affine<_>)| {
                let $k = &[fieldcurve_core::Scalar::from_be_bytes(bytes).low_bits(*bits)];
                $result
            };
            each(field, scaled, Affine::infinity(field), multiply, affine)
        }};
    }
    let (no_affine, no_projective) = (Affine::infinity(field), Projective::infinity(field));
    match operation {
        Operation::Add => on_elements!([a, b] => field.add(a, b)),
        Operation::Mul => on_elements!([a, b] => field.mul(a, b)),
        Operation::Square => on_elements!([a, _] => field.square(a)),
        Operation::Invert => on_elements!([a, _] => field.invert(a)),
        Operation::PointAddAffine => {
            each(field, points, no_affine, |[p, q]| curve.add_affine(p, q), affine)
        }
        Operation::PointDoubleAffine => {
            each(field, points, no_affine, |[p, _]| curve.double_affine(p), affine)
        }
        Operation::PointAddMixed => {
            each(field, mixed, no_projective, |(p, q)| curve.add_mixed(p, q), projective)
        }
        Operation::PointDoubleMixed => {
            each(field, mixed, no_projective, |(p, _)| curve.double(p), projective)
        }
        Operation::FixedMul => on_scalars!(k, _ => curve.to_affine(&generator.mul(k))),
        Operation::GeneralMul => on_scalars!(k, p => curve.to_affine(&curve.mul(p, k))),
        Operation::FixedMulAffine => on_scalars!(k, p => {
            let mut slot = batch::Slot::new(field, p.clone());
            generator.mul_batch(slice::from_mut(&mut slot), k);
            slot.point().clone()
        }),
        Operation::GeneralMulAffine => on_scalars!(k, p => {
            let mut slot = batch::Slot::new(field, p.clone());
            batch::mul(curve, slice::from_mut(&mut slot), k);
            slot.point().clone()
        }),
        Operation::BatchMul => whole_batch(kernels, operands),
    }
}

/// The batch as users get it, with the conversions into lanes and out of them.
fn whole_batch<'a, S: Kernel, L: Kernel>(
    kernels: &'a Kernels<S, L>,
    operands: &[Operands],
) -> Box<dyn Workload + 'a> {
    let (scalars, points): (Vec<_>, Vec<_>) =
        operands.iter().map(|given| (given.scalar.clone(), given.points[0].clone())).unzip();
    let run = move |products: &mut Vec<_>| {
        *products = super::Engine::mul(kernels, &scalars, &points.iter().collect::<Vec<_>>());
    };
    let read = |products: &Vec<_>| products.iter().cloned().map(Outcome::Point).collect();
    Box::new(Staged(Vec::new(), run, read))
}
