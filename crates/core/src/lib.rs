//! Finite fields and elliptic curves over them, without `std` or an allocator.
//!
//! A field is an object, and its elements are bare data: `field.mul(&a, &b)`. Every algorithm is
//! written once over [`field::Field`], so the same curve code runs on one element, on vector
//! lanes, with counting, and on a field that lives on the heap.
//!
//! A function runs in time independent of its elements, points and scalars unless its name ends
//! in `_vartime`. The parameters of a field or a curve are public.
//!
//! ```
//! use fieldcurve_core::Scalar;
//! use fieldcurve_core::curve::{Curve, ShortWeierstrass};
//! use fieldcurve_core::field::{Field, WordField, WordPrime};
//!
//! // y^2 = x^3 + x + 1 over GF(23)
//! let field = WordPrime::<u32>::new(23)?;
//! let curve = ShortWeierstrass::new(field, field.one(), field.one())?;
//! let (point, _on_curve) = curve.point(field.element(3), field.element(10));
//!
//! let product = curve.to_affine(&curve.mul(&point, &[Scalar::from_be_bytes(&[15])]));
//! assert_eq!(field.residues(product.x(), 0), 1);
//! assert_eq!(field.residues(product.y(), 0), 16);
//! # Ok::<(), fieldcurve_core::ParameterError>(())
//! ```

#![no_std]

/// Runs a block inside the `enter` of a processor or a field, and inlines the block there.
macro_rules! enter {
    ($context:expr, $body:expr) => {
        $context.enter(
            #[inline(always)]
            || $body,
        )
    };
}

#[allow(unsafe_code)]
pub mod arch;
pub mod curve;
pub mod field;
pub mod group;
pub mod protocol;

mod element;
mod error;
mod limb;
mod mask;
mod scalar;
mod unroll;

pub use element::Element;
pub use error::ParameterError;
pub use limb::{Limb, NativeLimb};
pub use mask::{Bit, LaneMask, Mask};
pub use scalar::Scalar;

/// What the project's other crates reach in for. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::arch::vector_call::VectorProduct;
    pub use crate::arch::{memcheck, prefetch};
    pub use crate::curve::affine::{slope_vartime, sum_by_slope_vartime};
    pub use crate::curve::endomorphism::{Frobenius, Glv, Twist};
    pub use crate::curve::invariants::Invariants;
    pub use crate::curve::ladder::abscissa_of_multiple;
    pub use crate::curve::lambda::{Lambda, mul as mul_in_lambda, mul_jointly};
    pub use crate::field::binary::{ShortBinaryLanes, additive, slices as carryless};
    pub use crate::field::butterfly::Twiddled;
    #[cfg(target_arch = "x86_64")]
    pub use crate::field::digit::{EagerLanePrime, UnevenLanePrime, WideQuintic};
    pub use crate::field::digit::{WideConvolution, WidePackedExtension};
    pub use crate::field::extension::{Shape, multiply_by_z};
    pub use crate::field::fraction::{Fraction, divide_all};
    pub use crate::field::itoh_tsujii::conjugate_product;
    pub use crate::field::narrow::{BitLanes, BitMatrixProducts, ByteLanes, ShortPrimeLanes};
    pub use crate::field::power::sliding_window_vartime;
    pub use crate::field::prime::{
        LongQuadratic, LoosePrime, MersenneQuadratic, ShortMontgomery, machine,
    };
    pub use crate::field::word::digits::{join_digits, split_into_digits};
    pub use crate::field::word::{ClassicalPrime, LinearTail, Spanning, Twiddles, WordReduction};
    pub use crate::group::chain::{AffineLaw, Instruction, Interpreter, Sum};
    pub use crate::group::interleaved::{OddMultiples, mul_add_vartime};
    pub use crate::group::recoding::*;
    pub use crate::group::split::{Mapping, Split, mul as mul_split};
    pub use crate::limb::to_be_bytes;
    pub use crate::protocol::compression::CompressionOps;
    pub use crate::protocol::group::{GroupOps, Order};
}
