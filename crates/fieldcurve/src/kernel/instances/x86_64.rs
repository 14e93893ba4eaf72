//! The instances for x86-64. Each is `None` if the processor, the backend or the field rules it out.

use std::any::Any;
use std::sync::Arc;

use fieldcurve_core::Mask;
use fieldcurve_core::arch::{Avx2, Cpu, Mulx, Pclmul};
use fieldcurve_core::field::{
    BinaryField, Extension, Field, LanePrime, PackedExtension, WordField, WordPrime,
};
use num_bigint::BigUint;

use super::{
    Lanes, Specialised, Typed, TypedVisitor, array_of, for_size, ground, several_words, visit_if,
    wide_binary,
};
use crate::definition::Modulus;
use crate::kernel::binary::BinaryLimbs;
use crate::kernel::leaf::Leaf;
use crate::kernel::vector_words::VectorWords;
use crate::kernel::{Arithmetic, Backend, Buffer, Layout, Parts};

type Prime = LanePrime<Avx2>;

fn allowed<C>(cpu: Option<C>, backend: Backend) -> Option<C> {
    cpu.filter(|_| backend == Backend::Auto)
}

fn lanes(arithmetic: impl Arithmetic) -> Lanes {
    Lanes { arithmetic: Arc::new(arithmetic), count: <Prime as Field>::Mask::LANES }
}

pub(super) fn with_vectors(
    parts: &Parts,
    field: WordPrime<u32>,
    backend: Backend,
) -> Option<Parts> {
    let (simd, p) = (allowed(Avx2::detect(), backend)?, field.characteristic() as u32);
    let full = LanePrime::full(simd, p).ok()?;
    let blocks = match LanePrime::new(simd, p) {
        Ok(with_spare_bit) => lanes(Leaf::<_, true>(with_spare_bit)),
        Err(_) => lanes(Leaf::<_, true>(full)),
    };
    Some(Parts {
        arithmetic: Arc::new(VectorWords { single: Leaf(field), lanes: full }),
        lanes: Some(blocks),
        description: format!("{}, {}", parts.description, Avx2::NAME),
        ..parts.clone()
    })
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
        Some(ground(field, field.inversion(), Layout::new(2_u8.into(), modulus.degree), description))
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

pub(super) fn lane_extension(base: &Lanes, tail: &[Buffer]) -> Option<Lanes> {
    let Leaf(prime) = (&*base.arithmetic as &dyn Any).downcast_ref::<Leaf<Prime, true>>()?;
    let tail: Vec<_> = tail.iter().map(|term| base.broadcast(term)).collect();
    for_size!(tail.len(), N in [2, 3, 4, 5, 6, 7, 8] => {
        Some(lanes(Leaf::<_>(Extension::<_, N>::new(*prime, array_of(&tail)))))
    })
}

pub(super) fn visit<V: TypedVisitor>(arithmetic: &dyn Arithmetic, visitor: V) -> Typed<V> {
    type Degree<const N: usize> = Leaf<Extension<Prime, N>>;
    visit_if!(arithmetic, visitor: Leaf<Prime, true>, Leaf<LanePrime<Avx2, true>, true>);
    visit_if!(arithmetic, visitor: Degree<2>, Degree<3>, Degree<4>, Degree<5>, Degree<6>, Degree<7>, Degree<8>);
    Err(visitor)
}
