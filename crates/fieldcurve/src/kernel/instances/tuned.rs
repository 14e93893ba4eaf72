//! The instances for a processor with vectors and carry-less products: x86-64 or AArch64. Each is
//! `None` if the processor, the backend or the field rules it out.

use std::any::Any;
use std::sync::Arc;

use bytemuck::Pod;
use fieldcurve_core::Mask;
#[cfg(target_arch = "x86_64")]
use fieldcurve_core::arch::{Avx2 as Vectors, Pclmul as Clmul};
use fieldcurve_core::arch::{CarrylessPairs, Cpu, Simd};
#[cfg(target_arch = "aarch64")]
use fieldcurve_core::arch::{Neon as Vectors, Pmull as Clmul};
use fieldcurve_core::field::{
    BinaryField, BinaryQuadratic, Extension, LanePrime, PackedExtension, WordField, WordPrime,
};
use fieldcurve_core::internals::ShortBinaryLanes;

#[cfg(target_arch = "x86_64")]
use super::x86_64;
use super::{Specialised, Typed, TypedVisitor, array_of, for_size, ground, visit_if, wide_binary};
use crate::definition::Modulus;
use crate::kernel::binary::{BinaryLimbs, Coordinates, ShortPacking};
use crate::kernel::leaf::{Leaf, Plain};
use crate::kernel::vector_extension::VectorExtension;
use crate::kernel::vector_words::VectorWords;
use crate::kernel::{Arithmetic, Backend, Buffer, Lanes, Layout, Parts};

/// What the longer vectors of some x86-64 processors give.
macro_rules! wider {
    ($instance:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let instance = $instance;
        #[cfg(not(target_arch = "x86_64"))]
        let instance = None;
        instance
    }};
}

pub(super) fn allowed<C>(cpu: Option<C>, backend: Backend) -> Option<C> {
    cpu.filter(|_| backend != Backend::Portable)
}

/// For a prime field whose lanes hold an element in the same word `W` as its own kernel does.
pub(super) fn same_words<W: Pod + Send + Sync, F: Plain>(field: F) -> Lanes {
    Lanes::transposed::<W>(Arc::new(Leaf::<_, true>(field)), F::Mask::LANES)
}

fn word_lanes<S: Simd>(simd: S, p: u32) -> Option<Lanes> {
    let with_a_spare_bit = LanePrime::new(simd, p).map(same_words::<u32, _>);
    with_a_spare_bit.or_else(|_| LanePrime::full(simd, p).map(same_words::<u32, _>)).ok()
}

pub(super) fn with_vectors(
    parts: &Parts,
    field: WordPrime<u32>,
    backend: Backend,
) -> Option<Parts> {
    let (simd, p) = (allowed(Vectors::detect(), backend)?, field.characteristic() as u32);
    let widest = wider!(x86_64::avx512(backend).and_then(|simd| word_lanes(simd, p)));
    Some(Parts {
        arithmetic: Arc::new(VectorWords {
            single: Leaf(field),
            lanes: LanePrime::full(simd, p).ok()?,
        }),
        lanes: widest.or_else(|| word_lanes(simd, p)),
        instructions: Vectors::NAME,
        description: format!("{}, {}", parts.description, Vectors::NAME),
        ..parts.clone()
    })
}

pub(super) fn binary(modulus: &Modulus, backend: Backend) -> Option<Parts> {
    let cpu = allowed(Clmul::detect(), backend)?;
    let exponents = modulus.exponents();
    for_size!(modulus.degree.div_ceil(64), N in [1, 2, 3, 4, 5, 6, 7, 8, 9] => {
        let field = BinaryLimbs(BinaryField::<_, N, N>::new(cpu, &exponents).ok()?);
        let description = format!("carry-less, {} bits, {}", 64 * N, Clmul::NAME);
        let layout = Layout::new(2_u8.into(), modulus.degree);
        let parts = ground(field, field.inversion(), layout, description);
        let lanes = short_binary_lanes(&parts, &exponents)
            .or_else(|| wider!(x86_64::binary_lanes::<N>(&exponents)));
        Some(Parts { lanes, instructions: Clmul::NAME, ..parts })
    })
}

fn short_binary_lanes(single: &Parts, exponents: &[usize]) -> Option<Lanes> {
    let field = ShortBinaryLanes::new(Vectors::detect()?, exponents).ok()?;
    Some(Lanes::of::<_, true>(field, ShortPacking(single.representation.clone())))
}

/// For a subfield whose modulus has these `exponents`, lowest first.
pub(super) fn binary_quadratic(exponents: &[usize], backend: Backend) -> Option<Parts> {
    fn on<C: CarrylessPairs>(cpu: C, exponents: &[usize]) -> Option<Parts> {
        let (field, subfield_degree) =
            (BinaryQuadratic::new(cpu, exponents).ok()?, *exponents.last()?);
        let Specialised { arithmetic, inversion, description } = Specialised::new(
            field,
            format!("carry-less, two coordinates of 128 bits, {}", C::NAME),
        );
        let coordinates = Arc::new(Coordinates { field, subfield_degree });
        let layout = Layout::new(2_u8.into(), 2 * subfield_degree);
        Some(Parts {
            instructions: C::NAME,
            ..Parts::new(arithmetic, coordinates, inversion, layout, description)
        })
    }
    let cpu = allowed(Clmul::detect(), backend)?;
    wider!(fieldcurve_core::arch::Vpclmul::detect().and_then(|cpu| on(cpu, exponents)))
        .or_else(|| on(cpu, exponents))
}

pub(super) fn binary_ring(modulus: &Modulus, backend: Backend) -> Option<Parts> {
    Some(wide_binary(allowed(Clmul::detect(), backend)?, modulus))
}

pub(super) fn packed_extension(
    base: WordPrime<u32>,
    tail: &[Buffer],
    backend: Backend,
) -> Option<Specialised> {
    let residue = |term: &Buffer| base.residues(bytemuck::from_bytes(term), 0);
    let (p, tail) = (base.characteristic() as u32, tail.iter().map(residue).collect::<Vec<_>>());
    let simd = allowed(Vectors::detect(), backend)?;
    for_size!(tail.len(), N in [3, 4, 5, 6, 7, 8] => packed::<_, N>(simd, p, &tail))
        .or_else(|| wider!(x86_64::packed_extension(p, &tail, backend)))
}

/// For the residues of a `tail` of `N` terms.
pub(super) fn packed<S: Simd, const N: usize>(
    simd: S,
    p: u32,
    tail: &[u64],
) -> Option<Specialised> {
    let (lanes, description) = (LanePrime::new(simd, p).ok()?, "an element in one vector".into());
    Some(match tail[1..].iter().all(|&term| term == 0) {
        true => Specialised::new(PackedExtension::<_, N>::new(lanes, tail[0]), description),
        false => Specialised::new(
            PackedExtension::<_, N, _>::with_tail(lanes, tail.try_into().ok()?),
            description,
        ),
    })
}

pub(super) fn vector_extension(
    base: WordPrime<u32>,
    tail: &[Buffer],
    backend: Backend,
) -> Option<Arc<dyn Arithmetic>> {
    fn on<S: Simd>(simd: S, base: WordPrime<u32>, tail: &[u32]) -> Option<Arc<dyn Arithmetic>> {
        let p = base.characteristic() as u32;
        let (full, vectors) = (LanePrime::full(simd, p).ok()?, tail.len().div_ceil(S::Mask::LANES));
        let coefficients = || VectorWords { single: Leaf(base), lanes: full };
        let exact = for_size!(vectors, V in [1, 2, 3, 4] => match LanePrime::new(simd, p) {
            Ok(lanes) => VectorExtension::<_, _, V>::try_new(coefficients(), lanes, tail),
            Err(_) => VectorExtension::<_, _, V>::try_new(coefficients(), full, tail),
        });
        exact.or_else(|| VectorExtension::<_, _, 16>::try_new(coefficients(), full, tail))
    }
    let tail: Vec<u32> = tail.iter().map(|term| *bytemuck::from_bytes(term)).collect();
    wider!(x86_64::avx512(backend).and_then(|simd| on(simd, base, &tail)))
        .or_else(|| on(allowed(Vectors::detect(), backend)?, base, &tail))
}

/// Returns the extension with this `$tail`, if `$base` is a `$prime` in lanes.
macro_rules! extension_over {
    ($base:ident, $tail:ident: $prime:ty, $degrees:tt) => {
        if let Some(Leaf(prime)) = ($base as &dyn Any).downcast_ref::<Leaf<$prime, true>>() {
            return for_size!($tail.len(), N in $degrees => {
                Some(Arc::new(Leaf::<_>(Extension::<_, N>::new(*prime, array_of($tail)))))
            });
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub(super) use extension_over;

pub(super) fn lane_extension(
    base: &dyn Arithmetic,
    tail: &[Buffer],
) -> Option<Arc<dyn Arithmetic>> {
    extension_over!(base, tail: LanePrime<Vectors>, [2, 3, 4, 5, 6, 7, 8]);
    wider!(x86_64::lane_extension(base, tail))
}

pub(super) fn visit<V: TypedVisitor>(arithmetic: &dyn Arithmetic, visitor: V) -> Typed<V> {
    visit_if!(arithmetic, visitor: Leaf<LanePrime<Vectors>, true>, Leaf<LanePrime<Vectors, true>, true>);
    visit_if!(arithmetic, visitor: extensions of LanePrime<Vectors>, [2, 3, 4, 5, 6, 7, 8]);
    #[cfg(target_arch = "x86_64")]
    return x86_64::visit(arithmetic, visitor);
    #[cfg(not(target_arch = "x86_64"))]
    Err(visitor)
}
