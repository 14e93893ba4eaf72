//! Seeded multiplications for both sides to do.

use fieldcurve::{BigInt, BigUint, Curve, Point};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Random scalars below the generator's order, each with a random multiple of the generator.
pub fn multiplications(curve: &Curve, count: usize) -> Vec<(BigInt, Point)> {
    let (generator, order) =
        curve.generator().zip(curve.subgroup_order()).expect("it is a named curve");
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut scalar = || {
        let mut bytes = [0; 96];
        random.fill_bytes(&mut bytes);
        BigInt::from(BigUint::from_bytes_be(&bytes) % order)
    };
    (0..count).map(|_| (scalar(), generator.mul_vartime(&scalar()))).collect()
}

/// The integers of a finite point's x and y.
pub fn integers(point: &Point) -> Option<[BigUint; 2]> {
    point.coordinates().map(|(x, y)| [x.to_integer(), y.to_integer()])
}

/// Each multiplication on its own, in constant time, to affine integers.
pub fn one_by_one(jobs: &[(BigInt, Point)]) -> Vec<Option<[BigUint; 2]>> {
    jobs.iter()
        .map(|(scalar, point)| integers(&point.mul(&scalar.magnitude().to_bytes_be())))
        .collect()
}
