//! What a curve is, apart from how to compute on it.

use num_bigint::BigUint;

use crate::field::FiniteField;

/// The integers of a point's x and y.
pub(crate) type Coordinates = (BigUint, BigUint);

/// y^2 = x^3 + a*x + b in odd characteristic, and y^2 + x*y = x^3 + a*x^2 + b in even.
#[derive(Clone, Debug)]
pub(crate) struct CurveDefinition {
    pub(crate) name: &'static str,
    pub(crate) field: FiniteField,
    pub(crate) a: BigUint,
    pub(crate) b: BigUint,
    pub(crate) generator: Coordinates,
    /// The order of the generator.
    pub(crate) subgroup_order: BigUint,
    /// The number of points.
    pub(crate) order: BigUint,
}
