//! From a seed to its fields and curves. Each choice is the least that fits, as it was for the curves in common use.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::curve::family::Seed;
use crate::curve::model::whole;
use crate::curve::{Curve, catalogue};
use crate::field::{Element, FiniteField};
use crate::support::error::Error;
use crate::support::primes::is_prime;

/// The field of the second group is then at the limit for a curve.
const MAX_BITS: u64 = 512;

pub(super) struct Groups {
    pub(super) curves: [Curve; 2],
    pub(super) target: FiniteField,
    /// w^6, which is neither a square nor a cube in GF(p^2).
    pub(super) xi: Element,
    /// Whether the twist has b*xi, as an M-type twist does, and not b/xi.
    pub(super) is_multiplicative: bool,
}

impl Groups {
    pub(super) fn of(seed: &Seed) -> Result<Self, Error> {
        let (p, r) = primes(seed)?;
        let prime = FiniteField::new(&format!("GF({p})"))?;
        let k = (1..).find(|&k| !whole(&prime, -k).is_square()).expect("half of them are not");
        let quadratic = prime.extend(&format!("u^2+{k}"))?;
        let third = ((quadratic.order() - 1_u8) / 3_u8).into();
        let is_cube = |a: &Element| a.pow_vartime(&third).is_some_and(|power| power.is_one());
        let mut candidates = (0..).map(|k| quadratic.generator() + whole(&quadratic, k));
        let xi = candidates
            .find(|xi| !xi.is_square() && !is_cube(xi))
            .expect("a third of them are neither");
        let target = quadratic.extend(&format!("v^3-({xi})"))?.extend("w^2-v")?;

        let [first, second] = seed.cofactors();
        let named = |field: &FiniteField| {
            let entries =
                catalogue::curves().filter(|entry| entry.subgroup_order == format!("{r:#x}"));
            entries.flat_map(|entry| Curve::named(entry.name)).find(|curve| curve.field() == field)
        };
        let least_b = || {
            (1..)
                .take_while(|&b| p > BigUint::from(b as u64))
                .find_map(|b| group(&whole(&prime, b), &r, &first))
        };
        let curves = named(&prime).or_else(least_b).and_then(|g1| {
            let b = &g1.coefficients()[4];
            let g2 = named(&quadratic)
                .or_else(|| [b / &xi, b * &xi].iter().find_map(|b| group(b, &r, &second)))?;
            Some([g1, g2])
        });
        let curves = curves.ok_or_else(|| {
            Error::InvalidCurve("the seed is so small that r divides a cofactor".into())
        })?;
        let is_multiplicative = curves[1].coefficients()[4] == &curves[0].coefficients()[4] * &xi;
        Ok(Self { curves, target, xi, is_multiplicative })
    }
}

/// p and r.
fn primes(seed: &Seed) -> Result<(BigUint, BigUint), Error> {
    let refuse =
        |cause: &str| Err(Error::InvalidCurve(format!("the seed gives no pairing: {cause}")));
    match (seed.u.bits() <= MAX_BITS).then(|| seed.p()) {
        Some(None) => refuse("p is a whole number only if u is 1 modulo 3"),
        Some(Some(p)) if p.bits() <= MAX_BITS => match [&p, &seed.r()].map(is_prime) {
            [true, true] => Ok((p, seed.r())),
            [false, _] => refuse("p is not a prime"),
            _ => refuse("r is not a prime"),
        },
        _ => refuse("p is over the limit of 512 bits"),
    }
}

/// y^2 = x^3 + `b`, if it has `r` times the `cofactor` points. Its generator is the cofactor times the first point, by the
/// integers of x and y, for which that is finite.
fn group(b: &Element, r: &BigUint, cofactor: &BigUint) -> Option<Curve> {
    let curve = Curve::new(b.field(), &[b.field().zero(), b.clone()])
        .ok()
        .filter(|_| !(cofactor % r).is_zero())?;
    let generator = curve
        .points_vartime()
        .map(|point| point.mul_unreduced(cofactor))
        .find(|point| !point.is_infinity())?;
    curve.with_generator(&generator).ok()?.with_subgroup(r, Some(cofactor)).ok()
}
