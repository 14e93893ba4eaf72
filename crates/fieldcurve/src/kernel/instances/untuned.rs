//! A processor with no kernels of its own.

use std::sync::Arc;

use fieldcurve_core::field::WordPrime;

use super::{Specialised, Typed, TypedVisitor};
use crate::definition::Modulus;
use crate::kernel::{Arithmetic, Backend, Buffer, Parts};

pub(super) fn with_vectors(_: &Parts, _: WordPrime<u32>, _: Backend) -> Option<Parts> {
    None
}

pub(super) fn binary(_: &Modulus, _: Backend) -> Option<Parts> {
    None
}

pub(super) fn binary_quadratic(_exponents: &[usize], _: Backend) -> Option<Parts> {
    None
}

pub(super) fn binary_ring(_: &Modulus, _: Backend) -> Option<Parts> {
    None
}

pub(super) fn packed_extension(_: WordPrime<u32>, _: &[Buffer], _: Backend) -> Option<Specialised> {
    None
}

pub(super) fn vector_extension(
    _: WordPrime<u32>,
    _: &[Buffer],
    _: Backend,
) -> Option<Arc<dyn Arithmetic>> {
    None
}

pub(super) fn lane_extension(_: &dyn Arithmetic, _: &[Buffer]) -> Option<Arc<dyn Arithmetic>> {
    None
}

pub(super) fn visit<V: TypedVisitor>(_: &dyn Arithmetic, visitor: V) -> Typed<V> {
    Err(visitor)
}
