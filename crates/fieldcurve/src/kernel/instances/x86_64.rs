//! The instances for x86-64. Each is `None` if the processor, the backend or the field rules it out.

use std::any::Any;
use std::sync::Arc;

use fieldcurve_core::Mask;
use fieldcurve_core::arch::{Avx2, Avx512, Cpu, Ifma, Mulx, Pclmul, Simd, Vpclmul};
use fieldcurve_core::field::{
    BinaryField, Extension, LanePrime, LongLanePrime, PackedExtension, WideLanePrime, WordField,
    WordPrime,
};
use num_bigint::BigUint;

use super::{
    Specialised, Typed, TypedVisitor, array_of, for_size, ground, several_words, visit_if,
    wide_binary,
};
use crate::definition::Modulus;
use crate::kernel::binary::BinaryLimbs;
use crate::kernel::digit_packing::DigitPacking;
use crate::kernel::leaf::{Leaf, Plain};
use crate::kernel::vector_extension::VectorExtension;
use crate::kernel::vector_words::VectorWords;
use crate::kernel::{Arithmetic, Backend, Buffer, Lanes, Layout, Parts};

type WideInIfma = WideLanePrime<Ifma, 2>;
type WideInAvx2 = WideLanePrime<Avx2, 3>;

fn allowed<C>(cpu: Option<C>, backend: Backend) -> Option<C> {
    cpu.filter(|_| backend != Backend::Portable)
}

/// Only the default backend has AVX-512.
fn by_default<C>(cpu: Option<C>, backend: Backend) -> Option<C> {
    cpu.filter(|_| backend == Backend::Auto)
}

fn word_lanes<S: Simd>(simd: S, p: u32) -> Option<Lanes> {
    fn lanes<F: Plain>(field: F) -> Lanes {
        Lanes::transposed::<u32>(Arc::new(Leaf::<_, true>(field)), F::Mask::LANES)
    }
    LanePrime::new(simd, p).map(lanes).or_else(|_| LanePrime::full(simd, p).map(lanes)).ok()
}

pub(super) fn with_vectors(
    parts: &Parts,
    field: WordPrime<u32>,
    backend: Backend,
) -> Option<Parts> {
    let (simd, p) = (allowed(Avx2::detect(), backend)?, field.characteristic() as u32);
    let widest = by_default(Avx512::detect(), backend).and_then(|simd| word_lanes(simd, p));
    Some(Parts {
        arithmetic: Arc::new(VectorWords {
            single: Leaf(field),
            lanes: LanePrime::full(simd, p).ok()?,
        }),
        lanes: widest.or_else(|| word_lanes(simd, p)),
        instructions: Avx2::NAME,
        description: format!("{}, {}", parts.description, Avx2::NAME),
        ..parts.clone()
    })
}

/// Lanes for a prime field of 33 to 624 bits.
///
/// AVX2's 32-bit products beat `mulx` only where many share a reduction: in an extension of a
/// word, from degree 3.
pub(super) fn digit_lanes(single: &Parts, backend: Backend) -> Option<Lanes> {
    fn lanes<F: Plain, const WORD: bool>(single: &Parts, field: F, digit_bits: usize) -> Lanes {
        let (one, count) = (field.one(), F::Mask::LANES);
        let packing =
            DigitPacking::new(single.clone().into(), count, digit_bits, bytemuck::bytes_of(&one));
        let (arithmetic, packing) = (Arc::new(Leaf::<_, WORD>(field)), Arc::new(packing));
        Lanes { arithmetic, count, packing, least_degree: 1 }
    }
    let p = &single.layout.characteristic;
    match (by_default(Ifma::detect(), backend), u64::try_from(p).ok()) {
        (Some(simd), Some(p)) => Some(lanes::<_, true>(single, WideInIfma::new(simd, p).ok()?, 64)),
        (Some(simd), None) => {
            for_size!(p.bits().div_ceil(52), D in [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] => {
                let field = LongLanePrime::<_, D>::new(simd, &p.to_bytes_be()).ok()?;
                Some(lanes::<_, false>(single, field, 52))
            })
        }
        (None, p) => {
            let field = WideInAvx2::new(allowed(Avx2::detect(), backend)?, p?).ok()?;
            Some(Lanes { least_degree: 3, ..lanes::<_, true>(single, field, 64) })
        }
    }
}

pub(super) fn prime(p: &BigUint, backend: Backend, any_form: bool) -> Option<Parts> {
    several_words(allowed(Mulx::detect(), backend)?, p, any_form)
}

pub(super) fn binary(modulus: &Modulus, backend: Backend) -> Option<Parts> {
    let cpu = allowed(Pclmul::detect(), backend)?;
    let exponents = modulus.exponents();
    for_size!(modulus.degree.div_ceil(64), N in [1, 2, 3, 4, 5, 6, 7, 8, 9] => {
        let field = BinaryLimbs(BinaryField::<_, N, N>::new(cpu, &exponents).ok()?);
        let description = format!("carry-less, {} bits, {}", 64 * N, Pclmul::NAME);
        let lanes = Vpclmul::detect().and_then(|cpu| BinaryField::<_, N, N>::new(cpu, &exponents).ok());
        let lanes = lanes.map(|lanes| Lanes::transposed::<u64>(Arc::new(Leaf::<_>(lanes)), 4));
        let layout = Layout::new(2_u8.into(), modulus.degree);
        Some(Parts { lanes, instructions: Pclmul::NAME, ..ground(field, field.inversion(), layout, description) })
    })
}

pub(super) fn binary_ring(modulus: &Modulus, backend: Backend) -> Option<Parts> {
    Some(wide_binary(allowed(Pclmul::detect(), backend)?, modulus))
}

pub(super) fn packed_extension(
    base: WordPrime<u32>,
    tail: &[Buffer],
    backend: Backend,
) -> Option<Specialised> {
    let vectors =
        LanePrime::new(allowed(Avx2::detect(), backend)?, base.characteristic() as u32).ok()?;
    let residue = |term: &Buffer| base.residues(bytemuck::from_bytes(term), 0);
    let (residues, description) =
        (tail.iter().map(residue).collect::<Vec<_>>(), "an element in one vector".into());
    for_size!(tail.len(), N in [4, 5, 6, 7, 8] => Some(if residues[1..].iter().all(|&term| term == 0) {
        Specialised::new(PackedExtension::<_, N>::new(vectors, residues[0]), description)
    } else {
        Specialised::new(PackedExtension::<_, N, _>::with_tail(vectors, residues.try_into().ok()?), description)
    }))
}

pub(super) fn vector_extension(
    base: WordPrime<u32>,
    tail: &[Buffer],
    backend: Backend,
) -> Option<Arc<dyn Arithmetic>> {
    fn on<S: Simd>(simd: S, base: WordPrime<u32>, tail: &[u32]) -> Option<Arc<dyn Arithmetic>> {
        let lanes = LanePrime::full(simd, base.characteristic() as u32).ok()?;
        Some(Arc::new(VectorExtension::new(base, lanes, tail)?))
    }
    let tail: Vec<u32> = tail.iter().map(|term| *bytemuck::from_bytes(term)).collect();
    (by_default(Avx512::detect(), backend).and_then(|simd| on(simd, base, &tail)))
        .or_else(|| on(allowed(Avx2::detect(), backend)?, base, &tail))
}

pub(super) fn lane_extension(
    base: &dyn Arithmetic,
    tail: &[Buffer],
) -> Option<Arc<dyn Arithmetic>> {
    macro_rules! over {
        ($prime:ty, $degrees:tt) => {
            if let Some(Leaf(prime)) = (base as &dyn Any).downcast_ref::<Leaf<$prime, true>>() {
                return for_size!(tail.len(), N in $degrees => {
                    Some(Arc::new(Leaf::<_>(Extension::<_, N>::new(*prime, array_of(tail)))))
                });
            }
        };
    }
    over!(LanePrime<Avx512>, [2, 3, 4, 5, 6, 7, 8]);
    over!(LanePrime<Avx2>, [2, 3, 4, 5, 6, 7, 8]);
    over!(WideInIfma, [2, 3, 4, 5, 6, 7, 8]);
    over!(WideInAvx2, [3, 4, 5, 6, 7, 8]);
    None
}

pub(super) fn visit<V: TypedVisitor>(arithmetic: &dyn Arithmetic, visitor: V) -> Typed<V> {
    visit_if!(arithmetic, visitor: Leaf<LanePrime<Avx512>, true>, Leaf<LanePrime<Avx512, true>, true>);
    visit_if!(arithmetic, visitor: Leaf<LanePrime<Avx2>, true>, Leaf<LanePrime<Avx2, true>, true>);
    visit_if!(arithmetic, visitor: Leaf<WideInIfma, true>);
    visit_if!(arithmetic, visitor: extensions of LanePrime<Avx512>, [2, 3, 4, 5, 6, 7, 8]);
    visit_if!(arithmetic, visitor: extensions of LanePrime<Avx2>, [2, 3, 4, 5, 6, 7, 8]);
    visit_if!(arithmetic, visitor: extensions of WideInIfma, [2, 3, 4, 5, 6, 7, 8]);
    visit_if!(arithmetic, visitor: extensions of WideInAvx2, [3, 4, 5, 6, 7, 8]);
    Err(visitor)
}
