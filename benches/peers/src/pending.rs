//! Stand-ins for three functions that the library is about to gain.

use fieldcurve::{Array, BigInt, BigUint, Curve, Element, Error, Point};

/// For `Curve::mul_batch`.
pub fn mul_batch(curve: &Curve, jobs: &[(&[u8], &Point)]) -> Result<Vec<Point>, Error> {
    let jobs: Vec<_> = jobs.iter().map(|&(k, point)| (integer(k), point.clone())).collect();
    curve.mul_batch_vartime(&jobs)
}

/// For `Element::pow`.
pub fn pow(base: &Element, exponent: &[u8]) -> Element {
    base.pow_vartime(&integer(exponent)).expect("the exponent is not negative")
}

/// For `Array::mul_into`.
pub fn mul_into(a: &Array, b: &Array, products: &mut Array) -> Result<(), Error> {
    a.mul(b).map(|array| *products = array)
}

fn integer(big_endian: &[u8]) -> BigInt {
    BigUint::from_bytes_be(big_endian).into()
}
