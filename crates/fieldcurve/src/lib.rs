//! Elliptic curves named at run time, on the fastest kernels that this processor has.
//!
//! ```
//! use fieldcurve::{BigInt, Curve};
//!
//! let curve = Curve::named("smart-oef")?;
//! let point = curve.generator().mul_vartime(&BigInt::from(6));
//!
//! let jobs = [(BigInt::from(-7), point), (BigInt::from(-42), curve.generator())];
//! let products = curve.mul_batch_vartime(&jobs)?;
//! assert_eq!(products[0], products[1]);
//! # Ok::<(), fieldcurve::Error>(())
//! ```
//!
//! This crate is for public data: its integers live on the heap, and take time by their length.
//! The arithmetic under it, in [`fieldcurve_core`], is constant time.
//!
//! `FIELDCURVE_BACKEND=portable` in the environment turns off every processor-specific kernel.

mod batch;
mod catalogue;
mod curve;
mod definition;
mod error;
mod kernel;
mod notation;

pub use batch::mul_lines_vartime;
pub use curve::{Curve, Point};
pub use error::Error;
pub use notation::parse_integer;
pub use num_bigint::{BigInt, BigUint};

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct ReadmeExamples;

/// What the project's own benchmarks and tests reach in for. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::definition::FieldDefinition;
    pub use crate::kernel::{
        Backend, KernelInfo, Operands, Operation, Outcome, PlainField, Preference, Workload,
    };
}
