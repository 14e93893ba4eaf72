//! Seeded inputs, and the results that they should give.
//!
//! Field results come from the plain field, which shares no arithmetic with the kernels. Points
//! are known multiples of G, so each curve result can be had by another algorithm than the one
//! that was timed, and that one runs on the portable kernel.

use fieldcurve::internals::{Backend, Operands, Operation, Outcome, PlainField, Preference};
use fieldcurve::{BigInt, BigUint, Curve, Error, Point};
use fieldcurve_core::field::Field;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::operations::BATCH;

pub(super) struct Cases {
    reference: Curve,
    operands: Vec<Operands>,
    /// The m and n with P = mG and Q = nG.
    logarithms: Vec<[BigUint; 2]>,
}

impl Cases {
    pub(super) fn new(curve: &Curve) -> Result<Self, Error> {
        let reference = Curve::named_on(curve.name(), Backend::Portable, Preference::General)?;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut nonzero_below = |bound: &BigUint| {
            let mut bytes = vec![0; bound.bits() as usize / 8 + 16];
            random.fill_bytes(&mut bytes);
            BigUint::from_bytes_be(&bytes) % (bound - 1_u8) + 1_u8
        };
        let (q, r) = (curve.field().order(), curve.subgroup_order());

        let logarithms: Vec<_> = (0..BATCH).map(|_| [r, r].map(&mut nonzero_below)).collect();
        let points = times_generator(&reference, logarithms.iter().flatten().cloned())?;
        let operands = (points.chunks(2))
            .map(|pair| Operands {
                elements: [q, q].map(&mut nonzero_below),
                points: [&pair[0], &pair[1]]
                    .map(|point| coordinates(point).expect("the logarithm is not 0 modulo r")),
                scalar: nonzero_below(r),
            })
            .collect();
        Ok(Self { reference, operands, logarithms })
    }

    pub(super) fn operands(&self, count: usize) -> &[Operands] {
        &self.operands[..count]
    }

    /// What `operation` should give for the first `count` operands.
    pub(super) fn expected(
        &self,
        operation: Operation,
        count: usize,
    ) -> Result<Vec<Outcome>, Error> {
        let curve = &self.reference;
        let plain = PlainField::new(curve.field().definition().clone());
        let cases = self.operands(count).iter().zip(&self.logarithms);
        let in_field = |result: &dyn Fn(&[BigUint; 2]) -> BigUint| {
            Ok(cases.clone().map(|(case, _)| Outcome::Element(result(&case.elements))).collect())
        };
        let from_table = |logarithm: fn(&BigUint, &[BigUint; 2]) -> BigUint| {
            times_generator(curve, cases.clone().map(|(case, m_n)| logarithm(&case.scalar, m_n)))
        };
        let points = match operation {
            Operation::Add => return in_field(&|[a, b]| plain.add(a, b)),
            Operation::Mul => return in_field(&|[a, b]| plain.mul(a, b)),
            Operation::Square => return in_field(&|[a, _]| plain.square(a)),
            Operation::Invert => return in_field(&|[a, _]| plain.invert(a)),
            Operation::PointAddAffine | Operation::PointAddMixed => from_table(|_, [m, n]| m + n),
            Operation::PointDoubleAffine | Operation::PointDoubleMixed => {
                from_table(|_, [m, _]| m + m)
            }
            Operation::GeneralMul | Operation::GeneralMulAffine | Operation::BatchMul => {
                from_table(|k, [m, _]| k * m)
            }
            // -G has no table.
            Operation::FixedMul | Operation::FixedMulAffine => {
                let minus_g = curve.generator().mul_vartime(&BigInt::from(-1));
                let negated = cases.map(|(case, _)| -BigInt::from(case.scalar.clone()));
                Ok(negated.map(|k| minus_g.mul_vartime(&k)).collect())
            }
        };
        Ok(points?.iter().map(|point| Outcome::Point(coordinates(point))).collect())
    }
}

fn times_generator(
    curve: &Curve,
    scalars: impl Iterator<Item = BigUint>,
) -> Result<Vec<Point>, Error> {
    curve.mul_batch_vartime(&scalars.map(|k| (k.into(), curve.generator())).collect::<Vec<_>>())
}

fn coordinates(point: &Point) -> Option<(BigUint, BigUint)> {
    point.coordinates().map(|(x, y)| (x.clone(), y.clone()))
}
