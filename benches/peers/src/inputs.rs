//! Seeded multiplications for both sides to do.

use fieldcurve::{BigInt, BigUint, Curve, Point};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Random scalars below the generator's order, each with a random multiple of the generator.
pub fn multiplications(curve: &Curve, count: usize) -> Vec<(BigInt, Point)> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut scalar = || {
        let mut bytes = [0; 96];
        random.fill_bytes(&mut bytes);
        BigInt::from(BigUint::from_bytes_be(&bytes) % curve.subgroup_order())
    };
    (0..count).map(|_| (scalar(), curve.generator().mul_vartime(&scalar()))).collect()
}

/// Each multiplication on its own, from integers to integers.
pub fn one_by_one(jobs: &[(BigInt, Point)]) -> Vec<Point> {
    jobs.iter().map(|(scalar, point)| point.mul_vartime(scalar)).collect()
}
