//! Finite fields and elliptic curves named at run time, on the fastest kernels that this processor
//! has. Start at [`FiniteField`], [`Curve`] or [`PrivateKey`].
//!
//! ```
//! use fieldcurve::{BigInt, Curve};
//!
//! let curve = Curve::named("smart-oef")?;
//! let generator = curve.generator().unwrap();
//! let point = generator.mul_vartime(&BigInt::from(6));
//!
//! let jobs = [(BigInt::from(-7), point), (BigInt::from(-42), generator)];
//! let products = curve.mul_batch_vartime(&jobs)?;
//! assert_eq!(products[0], products[1]);
//! # Ok::<(), fieldcurve::Error>(())
//! ```
//!
//! Arithmetic takes constant time unless its name ends in `_vartime`. Conversions from and to
//! integers and text do not: those live on the heap, and take time by their length.
//!
//! `FIELDCURVE_BACKEND=portable` in the environment turns off every processor-specific kernel.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | none | fields, arrays, matrices, polynomials and transforms |
//! | `serde` | `Serialize` and `Deserialize` for fields, elements, arrays, polynomials, curves and points |
//! | `curves` | curves, counting, search and audit; and `serde` |
//! | `keys`, the default | keys, signatures, key files and hashing to curves; and `curves` |

#![cfg_attr(not(feature = "keys"), allow(dead_code, reason = "the layers above use it"))]

// Imports point one way, up this list.
mod support;

mod notation;

mod field;

pub mod array;

mod logarithm;

pub mod matrix;

mod polynomial;

mod transform;

mod construction;

#[cfg(feature = "curves")]
mod curve;

#[cfg(feature = "keys")]
mod key;

#[cfg(feature = "serde")]
mod serialization;

pub use array::{Array, AsView, Lanes, View, Visitor};
pub use construction::Embedding;
#[cfg(feature = "keys")]
pub use curve::hashing::CurveHasher;
#[cfg(feature = "curves")]
pub use curve::{
    Audit, Curve, CurveForm, Found, KernelInfo, Language, MultipleTable, Multiplication, Pairing,
    Point, Reason, Search, SearchMethod, Strategy, Verdict,
};
pub use field::{Element, FiniteField, Method, PowerTable, Powering, RawElement};
pub use fieldcurve_core as core;
pub use fieldcurve_core::field::Counts;
pub use fieldcurve_kernels::Counter;
#[cfg(feature = "keys")]
pub use key::{
    HashFunction, KeyFile, Message, PrivateKey, PublicKey, Scheme, Secret, Signature, Signing,
};
pub use matrix::Matrix;
pub use notation::parse_integer;
pub use num_bigint::{BigInt, BigUint};
pub use polynomial::{Polynomial, PolynomialModulus};
pub use rand_chacha::rand_core;
#[cfg(feature = "keys")]
pub use signature;
pub use support::error::Error;
pub use support::patience::Patience;
pub use support::threads::Context;
pub use transform::Transform;

/// Reads text as this crate does, for a program that takes its users' files and arguments.
pub mod text {
    pub use crate::field::parse_order;
    pub use crate::notation::token::is_blank;
    pub use crate::notation::{MAX_TEXT, check_length, parse_secret_integer};
    #[cfg(feature = "curves")]
    pub use crate::notation::{columns, delimited};
    pub use crate::support::error::quoted_path;
    pub use crate::support::names::choose;
    pub use crate::support::redact::redacted;
    #[cfg(feature = "curves")]
    pub use crate::support::text::{Decoder, decode_text};
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/fields.md")]
#[doc = include_str!("../../../docs/methods.md")]
#[doc = include_str!("../../../docs/curves.md")]
#[doc = include_str!("../../../docs/keys.md")]
#[doc = include_str!("../../../docs/choosing-a-curve.md")]
struct ManualExamples;

/// What the project's own experiments and tests reach in for. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use fieldcurve_kernels::{
        Backend, Buffer, Builder, FieldDefinition, Kernel, Modulus, StepDefinition,
    };

    #[cfg(feature = "keys")]
    pub use crate::curve::hashing::Expander;
    #[cfg(feature = "curves")]
    pub use crate::curve::timing::{Operands, Operation, Outcome, Staged, Workload, staged};
    pub use crate::field::plain::PlainField;
    pub use crate::polynomial::Thresholds;
    pub use crate::support::factoring::{by_elliptic_curves, by_quadratic_sieve};
    pub use crate::support::primes::{is_prime, is_word_prime, prime_factors};
}
