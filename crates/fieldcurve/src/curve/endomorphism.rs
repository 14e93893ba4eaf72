//! A cheap endomorphism psi that multiplies the subgroup by a large integer.
//!
//! Where j is 0 or 1728 it is an automorphism, as Gallant, Lambert and Vanstone have it. On the second group of a BN or BLS12
//! curve it is Galbraith and Scott's twisted Frobenius map. Outside the subgroup it is no multiplication, so it splits scalars
//! only for points that are known to lie there.

use std::sync::Arc;

use fieldcurve_core::internals::{Instruction, Twist};
use fieldcurve_kernels::{Buffer, Form, FrobeniusMap, RawPoint};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::Curve;
use super::engine::{Coordinates, Table};
use super::family::{Family, Seed};
use super::frobenius::{Splitter, rounded_quotient};
use crate::field::Element;

/// A smaller subgroup has nothing to gain.
const MIN_BITS: u64 = 12;

/// A polynomial in the seed u and in psi: entry j of row i multiplies u^i psi^j.
pub(super) type Formula = &'static [&'static [i8]];

/// The coefficients of the minimal polynomials of roots of unity, but for the highest.
const CUBE_ROOT: &[i8] = &[1, 1];
const FOURTH_ROOT: &[i8] = &[1, 0];
const TWELFTH_ROOT: &[i8] = &[1, 0, -1, 0];

pub(super) struct Endomorphism {
    /// What x and y are multiplied by, after their conjugation if there is one.
    pub(super) factors: [Element; 2],
    pub(super) splitter: Splitter,
    pub(super) seed: Option<Seed>,
    /// A short polynomial in psi that kills the subgroup, if it is a formula and kills no other point.
    membership: Option<Formula>,
}

/// What is known of psi from the curve's numbers.
struct Plan {
    /// The coordinates are first raised to p to this power.
    power: usize,
    minimal: &'static [i8],
    eigenvalue: BigInt,
    formula: Option<(Seed, Formula)>,
}

impl Curve {
    pub(super) fn endomorphism(&self) -> Option<&Endomorphism> {
        // A count may tell the cofactor later.
        self.order()?;
        self.0.endomorphism.get_or_init(|| Endomorphism::of(self).map(Box::new)).as_deref()
    }

    fn plan(&self, r: &BigUint) -> Option<Plan> {
        let (p, [.., a, b]) =
            (self.field().characteristic(), &self.equation().model().coefficients);
        let seed = a.is_zero().then(|| Seed::of(p, r)).flatten();
        let has_cofactor = |seed: &Seed| {
            seed.cofactors().get(self.field().degree() - 1) == self.cofactor().as_ref()
        };
        match seed.filter(has_cofactor).map(|seed| (seed.family, self.field().degree(), seed)) {
            Some((family, 2, seed)) => {
                let formula: Formula =
                    if family == Family::Bn { &[&[1], &[1, 1, 1, -2]] } else { &[&[0, -1], &[1]] };
                Some(Plan {
                    power: 1,
                    minimal: TWELFTH_ROOT,
                    eigenvalue: p.clone().into(),
                    formula: Some((seed, formula)),
                })
            }
            Some((Family::Bls12, _, seed)) => Some(Plan {
                power: 0,
                minimal: CUBE_ROOT,
                eigenvalue: -seed.u.pow(2),
                formula: Some((seed, &[&[0, 1], &[], &[1]])),
            }),
            _ => {
                let (order, minimal) = if a.is_zero() {
                    (3_u8, CUBE_ROOT)
                } else {
                    b.is_zero().then_some((4, FOURTH_ROOT))?
                };
                let exponent = (r % order).is_one().then(|| r / order)?;
                let is_primitive = |root: &BigUint| !(root * root % r).is_one();
                let root = (2_u32..)
                    .map(|base| BigUint::from(base).modpow(&exponent, r))
                    .find(is_primitive)?;
                Some(Plan { power: 0, minimal, eigenvalue: root.into(), formula: None })
            }
        }
    }

    /// The factors of the map of a `plan`, from the generator's image, if those do give an endomorphism.
    fn factors(&self, plan: &Plan, r: &BigInt) -> Option<[Element; 2]> {
        let (generator, conjugate) =
            (self.generator()?, |a: &Element| a.frobenius(plan.power as i64));
        let image = generator.mul_unreduced(plan.eigenvalue.mod_floor(r).magnitude());
        let [before, after] = [generator.raw.coordinates()?, image.raw.coordinates()?]
            .map(|pair| pair.map(|value| self.field().wrap(Buffer::copy_of(value))));
        let [x, y] = [0, 1]
            .map(|axis| conjugate(&before[axis]).inverse().map(|inverse| inverse * &after[axis]));
        let (x, y, [.., a, b]) = (x?, y?, &self.equation().model().coefficients);
        let fits = x.square() * &x == y.square()
            && x.square() * conjugate(a) == *a
            && y.square() * conjugate(b) == *b;
        fits.then_some([x, y])
    }
}

impl Endomorphism {
    fn of(curve: &Curve) -> Option<Self> {
        let r = curve
            .subgroup_order()
            .filter(|r| r.bits() >= MIN_BITS && curve.equation().model().form == Form::Short)?;
        // Only then is the subgroup the only one of its order, so that psi maps it to itself.
        let cofactor = curve.cofactor().filter(|cofactor| !(cofactor % r).is_zero())?;
        let (plan, r) = (curve.plan(r)?, BigInt::from(r.clone()));
        let factors = curve.factors(&plan, &r)?;

        // The coefficients of a short polynomial v in psi that kills the subgroup; then those of psi*v, and so on.
        let v = match &plan.formula {
            Some((seed, formula)) => {
                let column =
                    |j| Vec::from_iter(formula.iter().map(|row| row.get(j).copied().unwrap_or(0)));
                (0..plan.minimal.len()).map(|j| seed.value(&column(j))).collect()
            }
            None => {
                shortest([r.clone(), BigInt::zero()], [-&plan.eigenvalue, BigInt::one()]).to_vec()
            }
        };
        let times_psi = |v: &Vec<BigInt>| {
            let shifted = [BigInt::zero()].into_iter().chain(v.iter().cloned());
            Some(
                shifted
                    .zip(plan.minimal)
                    .map(|(term, &factor)| term - &v[v.len() - 1] * factor)
                    .collect(),
            )
        };
        let basis: Vec<_> =
            std::iter::successors(Some(v), times_psi).take(plan.minimal.len()).collect();
        // The degree of v is a multiple of the number of points that it kills.
        let is_exact = |seed: &Seed| {
            plan.power == 0 || degree(&basis[0], seed).gcd(&(&r * BigInt::from(cofactor))) == r
        };
        let (seed, membership) = plan.formula.unzip();
        let membership = membership.filter(|_| seed.as_ref().is_some_and(is_exact));

        let [kernel, prime] =
            [curve.field(), curve.field().prime_field()].map(|field| field.kernel().clone());
        let map = FrobeniusMap::new(
            kernel,
            prime,
            plan.power,
            Twist::Scale(factors[0].value.clone(), factors[1].value.clone()),
        );
        let numerators: Vec<_> = (0..basis.len()).map(|row| cofactor_of(&basis, row)).collect();
        let norm = determinant(&basis);
        let splitter = Splitter::new(&Arc::new(map), &basis, (&numerators, &norm));
        Some(Self { factors, splitter, seed, membership })
    }

    /// Whether a `point` of the `curve` lies in the subgroup, if a formula tells.
    pub(super) fn tests(&self, curve: &Curve, point: &RawPoint) -> Option<bool> {
        Some(self.apply(self.membership?, curve, point, false).coordinates().is_none())
    }

    /// A `formula` times a `point`, by Horner's rule in the seed.
    pub(super) fn apply(
        &self,
        formula: Formula,
        curve: &Curve,
        point: &RawPoint,
        is_secret: bool,
    ) -> RawPoint {
        const SUM: usize = 0;
        const BASE: usize = 1;
        let u = &self.seed.as_ref().expect("a formula is for a family").u;
        let mut table = Table::new(
            curve.equation(),
            Coordinates::Projective,
            Some(&self.splitter.map),
            &[point],
        );
        table.is_secret = is_secret;
        for power in 1..formula.iter().map(|row| row.len()).max().unwrap_or(0) {
            table.push_images(&[power - 1]);
        }
        let ones: Vec<_> = (0..u.bits())
            .rev()
            .filter(|&bit| u.magnitude().bit(bit))
            .map(|bit| bit as usize)
            .collect();
        let mut chain = Vec::new();
        for (exponent, row) in formula.iter().enumerate().rev() {
            for (entry, &term) in row.iter().enumerate() {
                let negated = (term < 0) != (u.is_negative() && exponent % 2 == 1);
                chain.extend(std::iter::repeat_n(
                    (SUM, Instruction::Add { entry, negated }),
                    term.unsigned_abs().into(),
                ));
            }
            if exponent > 0 {
                chain.extend([(BASE, Instruction::Clear), (BASE, Instruction::AddSum(SUM))]);
                for [above, below] in ones.array_windows() {
                    chain.extend([
                        (SUM, Instruction::Double(above - below)),
                        (SUM, Instruction::AddSum(BASE)),
                    ]);
                }
                chain.extend(ones.last().map(|&lowest| (SUM, Instruction::Double(lowest))));
            }
        }
        table.evaluate(2, &mut chain.into_iter())
    }
}

/// That of a polynomial `v` in the twisted Frobenius map, which has psi^2 = t*psi - p.
fn degree(v: &[BigInt], seed: &Seed) -> BigInt {
    let (t, p) = (seed.trace(), BigInt::from(seed.p().expect("the curve has it")));
    let (a, b) = v
        .iter()
        .rfold((BigInt::zero(), BigInt::zero()), |(a, b), term| (term - &b * &p, a + b * &t));
    &a * (&a + &b * t) + b.pow(2) * p
}

/// The shortest vector of a lattice in the plane, by Lagrange's reduction.
fn shortest(mut longer: [BigInt; 2], mut shorter: [BigInt; 2]) -> [BigInt; 2] {
    let dot = |a: &[BigInt; 2], b: &[BigInt; 2]| &a[0] * &b[0] + &a[1] * &b[1];
    loop {
        let multiple = rounded_quotient(&dot(&longer, &shorter), &dot(&shorter, &shorter));
        let rest = [0, 1].map(|axis| &longer[axis] - &multiple * &shorter[axis]);
        if dot(&rest, &rest) >= dot(&shorter, &shorter) {
            return shorter;
        }
        (longer, shorter) = (shorter, rest);
    }
}

/// By Laplace's expansion. That of a basis is the norm of v, which is positive.
fn determinant(rows: &[Vec<BigInt>]) -> BigInt {
    let terms = rows.iter().enumerate().map(|(index, row)| &row[0] * cofactor_of(rows, index));
    terms.reduce(|a, b| a + b).unwrap_or_else(BigInt::one)
}

/// The cofactor of the first entry of a `row`.
fn cofactor_of(rows: &[Vec<BigInt>], row: usize) -> BigInt {
    let others = rows.iter().enumerate().filter(|&(index, _)| index != row);
    let minor = determinant(&Vec::from_iter(others.map(|(_, row)| row[1..].to_vec())));
    if row.is_multiple_of(2) { minor } else { -minor }
}
