//! The rows that only x86-64 has. Each is `None` if the processor, the backend or the field rules it out.

use std::sync::Arc;

use bytemuck::cast_slice;
use fieldcurve_core::Mask;
use fieldcurve_core::arch::{
    Avx2, Avx512, Cpu, DigitSimd, Fma, Gfni, HalfIfma, Ifma, Mulx, ShuffleSimd, Vpclmul,
};
use fieldcurve_core::field::{
    BinaryField, Extension, LanePrime, LongLanePrime, WideLanePrime, WordField, WordPrime,
};
use fieldcurve_core::internals::{
    EagerLanePrime, UnevenLanePrime, WideConvolution, WidePackedExtension, WideQuintic,
};
use num_bigint::BigUint;

use super::narrow::tiles_on;
use super::portable::{self, PORTABLE, montgomery};
use super::row::extension;
use super::transforms::word_transform_on;
use super::tuned::{in_full_vectors, in_vectors, is_binomial, packed_binomial, packed_dense};
use super::{Backend, Row, array_of};
use crate::erased::{DigitPacking, Leaf, LongWideExtension, Sliced, cubic};
use crate::interface::{
    Arithmetic, Compiled, Inversion, Lanes, Parts, Representation, TileProduct, WordTransform,
};
use crate::memory::Buffer;

/// Only the default backend has AVX-512.
fn by_default<C>(cpu: Option<C>, backend: Backend) -> Option<C> {
    cpu.filter(|_| backend == Backend::Auto)
}

/// AVX-512 for single elements. Before IFMA, it lowers the clock for all the code around it, which only
/// a whole array or batch repays.
fn avx512_at_full_clock(backend: Backend) -> Option<Avx512> {
    by_default(Ifma::detect().and(Avx512::detect()), backend)
}

pub(super) fn sixteen_lanes(p: u32, backend: Backend) -> Option<Lanes> {
    let simd = by_default(Avx512::detect(), backend)?;
    let Ok(field) = LanePrime::new(simd, p) else {
        return Some(Row::new(LanePrime::full(simd, p).ok()?).visited().transposed::<u32>());
    };
    let row = Row::new(field).visited().tiled().with_butterflies().extended_by(|base, tail| {
        for_size!(tail.len(), N in
            [2, 3, 4] => extension::<N, _>(base, tail).visited().code,
            [5, 6, 7, 8] => extension::<N, _>(base, tail).visited().short_curves().code,
        )
    });
    Some(row.transposed::<u32>())
}

pub(super) fn binary_tiles(
    basis: Option<[u64; 8]>,
    backend: Backend,
) -> Option<Arc<dyn TileProduct>> {
    let by_shuffles = || Some(tiles_on(by_default(Avx512::detect(), backend)?, basis));
    by_default(Gfni::detect(), backend).map(|cpu| tiles_on(cpu, basis)).or_else(by_shuffles)
}

pub(super) fn word_transform(prime: u32, backend: Backend) -> Option<Arc<dyn WordTransform>> {
    Some(word_transform_on(by_default(Avx512::detect(), backend)?, prime))
}

/// A prime field of over 32 bits, with its lanes if it has any.
pub(super) fn with_digit_lanes(single: Parts, backend: Backend) -> Parts {
    let p = &single.layout.characteristic;
    let (lanes, own_lanes) = match (by_default(Ifma::detect(), backend), u64::try_from(p)) {
        (Some(simd), Ok(p)) => (wide_lanes_in_ifma(&single, p, simd), None),
        (Some(simd), Err(_)) => (long_lanes_in_ifma(&single, simd), None),
        (None, Ok(p)) => {
            (wide_lanes_in_avx2(&single, p, backend), eager_lanes(&single, p, backend))
        }
        (None, Err(_)) => (long_lanes_in_avx2(&single, backend), None),
    };
    Parts { lanes, own_lanes, ..single }
}

impl<F: Sliced> Row<F> {
    /// As the lanes of the prime field `single`, which hold an element in digits of so many `bits`.
    fn in_digits(self, single: &Parts, bits: usize) -> Lanes {
        digit_lanes(
            self.code,
            F::Mask::LANES,
            (single, bits),
            bytemuck::bytes_of(&self.leaf.0.one()),
        )
    }
}

#[inline(never)]
fn digit_lanes(code: Compiled, count: usize, (single, bits): (&Parts, usize), one: &[u8]) -> Lanes {
    Lanes::new(code, count, Arc::new(DigitPacking::new(single.clone().into(), count, bits, one)))
}

#[inline(never)]
fn long_lanes<S: DigitSimd, const D: usize>(
    single: &Parts,
    simd: S,
) -> Option<Row<LongLanePrime<S, D>>> {
    Some(Row::new(LongLanePrime::new(simd, &single.layout.characteristic.to_bytes_be()).ok()?))
}

fn long_lanes_in_ifma(single: &Parts, simd: Ifma) -> Option<Lanes> {
    for_size!(single.layout.characteristic.bits().div_ceil(52), D in
        [2, 3, 5, 6, 7, 8, 9, 10, 11, 12] => long_lanes::<_, D>(single, simd)?.in_digits(single, 52),
        [4] => long_lanes::<_, D>(single, simd)?.short_curves().in_digits(single, 52),
    )
}

/// Up to eight digits of 28 bits beat `mulx`. Five for two limbs gain too little to repay their packing.
fn long_lanes_in_avx2(single: &Parts, backend: Backend) -> Option<Lanes> {
    let (simd, bits) = (backend.allows(Avx2::detect())?, single.layout.characteristic.bits());
    let digits = (!(113..=128).contains(&bits)).then(|| bits.div_ceil(28))?;
    for_size!(digits, D in [3, 4, 5, 6, 7, 8] => long_lanes::<_, D>(single, simd)?.in_digits(single, 28))
}

fn wide_lanes_in_ifma(single: &Parts, p: u64, simd: Ifma) -> Option<Lanes> {
    let row = Row::new(WideLanePrime::<_, 2>::new(simd, p).ok()?).visited().with_butterflies().extended_by(|base, tail| {
        for_size!(tail.len(), N in [2, 3, 4, 5, 6, 7, 8] => extension::<N, _>(base, tail).visited().code)
    });
    Some(row.in_digits(single, 64))
}

/// These pay where many products share a reduction.
fn wide_lanes_in_avx2(single: &Parts, p: u64, backend: Backend) -> Option<Lanes> {
    let field = UnevenLanePrime::new(backend.allows(Avx2::detect())?, p).ok()?;
    let row = Row::new(field).extended_by(|base, tail| {
        for_size!(tail.len(), N in [3, 4, 5, 6, 7, 8] => extension::<N, _>(base, tail).visited().code)
    });
    Some(Lanes { min_degree: 3, ..row.in_digits(single, 64) })
}

fn eager_lanes(single: &Parts, p: u64, backend: Backend) -> Option<Lanes> {
    let cpu = backend.allows(Fma::detect())?;
    if let Ok(field) = EagerLanePrime::<50>::new(cpu, p) {
        Some(Row::new(field).visited().with_butterflies().in_digits(single, 64))
    } else if let Ok(field) = EagerLanePrime::<62>::new(cpu, p) {
        Some(Row::new(field).visited().with_butterflies().transposed::<u64>())
    } else {
        Some(
            Row::new(EagerLanePrime::<64>::new(cpu, p).ok()?)
                .visited()
                .with_butterflies()
                .transposed::<u64>(),
        )
    }
}

/// The portable code is a fallback here, and worth few rows.
pub(super) fn long_prime(p: &BigUint, backend: Backend, any_form: bool) -> Option<Parts> {
    if let Some(cpu) = backend.allows(Mulx::detect()) {
        return portable::long_prime(cpu, p, any_form);
    }
    let class =
        [4, 8, 12, 16, 32, 64].into_iter().find(|&class| class >= p.iter_u64_digits().len())?;
    for_size!(class, N in [4, 8, 12, 16, 32, 64] => montgomery::<_, N>(PORTABLE, p)?.named(p, "Montgomery"))
}

pub(super) fn binary_lanes(limbs: usize, exponents: &[usize]) -> Option<Lanes> {
    #[inline(never)]
    fn row<const N: usize>(exponents: &[usize]) -> Option<Row<BinaryField<Vpclmul, N, N>>> {
        Some(Row::new(BinaryField::new(Vpclmul::detect()?, exponents).ok()?))
    }
    for_size!(limbs, N in
        [1, 2, 4, 5, 6, 7, 8, 9] => row::<N>(exponents)?.transposed::<u64>(),
        [3] => row::<N>(exponents)?.binary_curves().transposed::<u64>(),
    )
}

pub(super) fn packed_extension(p: u32, tail: &[u64], backend: Backend) -> Option<Compiled> {
    let lanes = LanePrime::new(avx512_at_full_clock(backend)?, p).ok()?;
    for_size!(tail.len(), N in [9, 10, 11, 12, 13, 14, 15] => match is_binomial(tail) {
        true => packed_binomial::<_, N>(lanes, tail).code,
        false => packed_dense::<_, N>(lanes, tail).code,
    })
}

pub(super) fn vector_extension(
    base: WordPrime<u32>,
    tail: &[u32],
    backend: Backend,
) -> Option<Arc<dyn Arithmetic>> {
    let simd = avx512_at_full_clock(backend)?;
    let exact = for_size!(tail.len().div_ceil(16), V in [1, 2, 3, 4] => in_vectors::<_, V>(simd, base, tail));
    exact.flatten().or_else(|| in_full_vectors::<_, 16>(simd, base, tail))
}

/// `scalar` with an element in vectors, for its prime `base` and its `tail`.
pub(super) fn wide_packed_extension(
    scalar: &Parts,
    (base, tail): (WordPrime<u64>, &[Buffer]),
    backend: Backend,
) -> Option<Parts> {
    type Packed<S, const N: usize, const V: usize> = Row<WidePackedExtension<S, N, V>>;

    #[inline(never)]
    fn row<S: ShuffleSimd, const N: usize, const V: usize>(
        simd: S,
        p: u64,
        tail: &[u64],
    ) -> Option<Packed<S, N, V>> {
        Some(Row::new(WidePackedExtension::new(simd, p, std::array::from_fn(|k| tail[k])).ok()?))
    }
    fn erased<S: ShuffleSimd, const N: usize, const V: usize>(
        row: Packed<S, N, V>,
    ) -> (Compiled, Arc<dyn Representation>, &'static str) {
        (row.code, row.leaf, S::NAME)
    }
    let (whole, half) = by_default(Ifma::detect().zip(HalfIfma::detect()), backend)?;
    let residue = |term: &Buffer| base.residues(bytemuck::from_bytes(term), 0);
    let (p, residues) = (base.characteristic(), &tail.iter().map(residue).collect::<Vec<_>>());
    let (code, form, instructions) = for_size!(tail.len(), N in
        [3, 4, 9, 10, 11, 12] => erased(row::<_, N, { N.div_ceil(4) }>(half, p, residues)?),
        [5] => erased(row::<_, N, 1>(whole, p, residues)?.short_curves()),
        [6, 7, 8, 13, 14, 15, 16, 17, 18] => erased(row::<_, N, { N.div_ceil(8) }>(whole, p, residues)?),
    )?;
    let description =
        format!("degree {}, an element in vectors of 64 bits, {instructions}", tail.len());
    let mut parts = Parts::new(code, form, Inversion::own(), scalar.layout.clone(), description);
    if tail.len() == 3 {
        parts.inversion = cubic::inversion(base, tail, cast_slice(&parts.one)[0]);
    }
    let transposed = |lanes: &Lanes| Lanes::transposed::<u64>(lanes.code.clone(), lanes.count);
    Some(Parts {
        lanes: scalar.lanes.as_ref().map(transposed),
        instructions: Ifma::NAME,
        frobenius_cost: scalar.frobenius_cost.min(1.0),
        ..parts
    })
}

/// `scalar` with curves that share each product between vectors and words, if it is a quintic whose modulus allows that.
pub(super) fn wide_quintic(
    scalar: &Parts,
    (base, tail): (WordPrime<u64>, &[Buffer]),
    backend: Backend,
) -> Option<Parts> {
    let simd = backend.allows(Avx2::detect()).filter(|_| tail.len() == 5)?;
    let field = WideQuintic::new(simd, Extension::new(base, array_of(tail))).ok()?;
    let row = Row { leaf: Arc::new(Leaf(field)), code: scalar.code.clone() };
    Some(Parts { code: row.short_curves().code, ..scalar.clone() })
}

/// For a binomial, or a trinomial with a term in z.
pub(super) fn long_wide_extension(
    base: WordPrime<u64>,
    tail: &[Buffer],
    backend: Backend,
) -> Option<Arc<dyn Arithmetic>> {
    let (simd, degree) = (by_default(Ifma::detect(), backend)?, tail.len());
    let is_linear = tail[2..].iter().all(|term| term.iter().all(|&byte| byte == 0));
    if !is_linear || degree > WideConvolution::<Ifma>::MAX_DEGREE {
        return None;
    }
    let products = WideConvolution::new(simd, base, array_of(tail)).ok()?;
    Some(Arc::new(LongWideExtension { coefficients: Leaf(base), products, degree }))
}
