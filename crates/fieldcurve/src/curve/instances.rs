//! The table of kernel instances. Each row compiles the curve code once more.

use fieldcurve_core::arch::{Carryless, Multiplier, Portable};
use fieldcurve_core::curve::{BinaryWeierstrass, ShortWeierstrass};
use fieldcurve_core::field::{
    BinaryField, Encoding, Extension, Montgomery, P192, PrimeField, Solinas, SolinasPrime,
    WordField, WordPrime,
};
use fieldcurve_core::{NativeLimb, ParameterError};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::CurveDefinition;
use super::engine::{Engine, Kernels, ThreadSafe, decode};
use crate::definition::Modulus;
use crate::kernel::{Backend, solinas_prime};

/// Which of the kernels that fit a field to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    /// The fastest.
    Fastest,
    /// The fastest that makes no use of a prime's special form.
    General,
}

/// Which kernel was chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KernelInfo {
    /// The kind of arithmetic, in one word.
    pub variant: &'static str,
    /// The instructions that it uses, or `portable`.
    pub instructions: &'static str,
    /// How many points a batch takes side by side.
    pub lanes: usize,
}

type Choice = (Box<dyn Engine>, KernelInfo);

/// Builds one instance, if the field and the processor fit it.
type Instance = fn(&CurveDefinition, Preference) -> Option<Choice>;

/// Fastest first, as below.
#[cfg(target_arch = "x86_64")]
const TUNED: &[Instance] = {
    use fieldcurve_core::arch::{Avx2, Mulx, Pclmul};
    &[
        |curve, preference| solinas::<_, P192, 3>(Mulx::detect()?, curve, preference),
        |curve, _| montgomery::<_, 3>(Mulx::detect()?, curve),
        |curve, _| vector_binomial::<_, 6>(Avx2::detect()?, curve),
        |curve, _| binary::<_, 3, 1>(Pclmul::detect()?, curve),
    ]
};

#[cfg(not(target_arch = "x86_64"))]
const TUNED: &[Instance] = &[];

const PORTABLE: &[Instance] = {
    const CPU: Portable = Portable::new();
    const LIMBS: usize = 192 / NativeLimb::BITS as usize;
    &[
        |curve, preference| solinas::<_, P192, LIMBS>(CPU, curve, preference),
        |curve, _| montgomery::<_, LIMBS>(CPU, curve),
        |curve, _| word_binomial::<6>(curve),
        |curve, _| binary::<_, LIMBS, 1>(CPU, curve),
    ]
};

/// The first instance that fits the curve's field.
pub(crate) fn choose(curve: &CurveDefinition, backend: Backend, preference: Preference) -> Choice {
    let tuned = if backend != Backend::Portable { TUNED } else { &[] };
    (tuned.iter().chain(PORTABLE))
        .find_map(|instance| instance(curve, preference))
        .expect("each curve of the catalogue has a portable instance")
}

fn solinas<C: Multiplier, P: SolinasPrime + ThreadSafe, const N: usize>(
    cpu: C,
    curve: &CurveDefinition,
    preference: Preference,
) -> Option<Choice> {
    if preference == Preference::General || *curve.field.order() != solinas_prime::<P>() {
        return None;
    }
    let field = PrimeField::new(cpu, Solinas::<P, _, N>::new());
    odd(curve, field, field, "special", C::NAME)
}

fn montgomery<C: Multiplier, const N: usize>(cpu: C, curve: &CurveDefinition) -> Option<Choice> {
    if curve.field.degree() != 1 {
        return None;
    }
    let reduction = Montgomery::<_, N>::new(&curve.field.characteristic().to_bytes_be()).ok()?;
    let field = PrimeField::new(cpu, reduction);
    odd(curve, field, field, "montgomery", C::NAME)
}

/// The modulus, if the field is one step over GF(p).
fn flat_modulus(curve: &CurveDefinition) -> Option<&Modulus> {
    match &curve.field.definition().steps[..] {
        [step] => Some(&step.modulus),
        _ => None,
    }
}

/// p and w, if the field is GF(p)\[z\]/(z^degree - w) for a p of at most 32 bits.
fn binomial(curve: &CurveDefinition, degree: usize) -> Option<(u32, u64)> {
    match &flat_modulus(curve).filter(|modulus| modulus.degree == degree)?.tail[..] {
        [(0, w)] => Some((curve.field.characteristic().to_u32()?, w.to_u64()?)),
        _ => None,
    }
}

fn binomial_extension<B: WordField<Residues = u64>, const N: usize>(
    base: B,
    w: u64,
) -> Extension<B, N> {
    let tail = std::array::from_fn(|degree| base.element(if degree == 0 { w } else { 0 }));
    Extension::new(base, tail)
}

fn word_binomial<const N: usize>(curve: &CurveDefinition) -> Option<Choice> {
    use fieldcurve_core::arch::Cpu;
    let (p, w) = binomial(curve, N)?;
    let field = binomial_extension::<_, N>(WordPrime::new(p).ok()?, w);
    odd(curve, field.clone(), field, "oef", <Portable>::NAME)
}

#[cfg(target_arch = "x86_64")]
fn vector_binomial<S: fieldcurve_core::arch::Simd, const N: usize>(
    simd: S,
    curve: &CurveDefinition,
) -> Option<Choice> {
    use fieldcurve_core::field::{LanePrime, PackedExtension};
    let (p, w) = binomial(curve, N)?;
    let base = LanePrime::new(simd, p).ok()?;
    let single = PackedExtension::<_, N>::new(base, w);
    odd(curve, single, binomial_extension::<_, N>(base, w), "oef", S::NAME)
}

fn binary<C: Carryless, const N: usize, const T: usize>(
    cpu: C,
    curve: &CurveDefinition,
) -> Option<Choice> {
    let exponents =
        flat_modulus(curve).filter(|_| curve.field.definition().is_binary())?.exponents();
    even(curve, BinaryField::<_, N, T>::new(cpu, &exponents).ok()?, "binary", C::NAME)
}

fn odd<S, L>(
    curve: &CurveDefinition,
    single: S,
    lanes: L,
    variant: &'static str,
    instructions: &'static str,
) -> Option<Choice>
where
    S: Encoding<Element: ThreadSafe> + ThreadSafe,
    L: Encoding<Element: ThreadSafe> + ThreadSafe,
{
    let single = with_coefficients(ShortWeierstrass::new, single, curve)?;
    let lanes = with_coefficients(ShortWeierstrass::new, lanes, curve)?;
    Some(Kernels::new(single, lanes, curve).into_choice(variant, instructions))
}

fn even<F>(
    curve: &CurveDefinition,
    field: F,
    variant: &'static str,
    instructions: &'static str,
) -> Option<Choice>
where
    F: Encoding<Element: ThreadSafe> + ThreadSafe,
{
    let single = with_coefficients(BinaryWeierstrass::new, field, curve)?;
    Some(Kernels::new(single.clone(), single, curve).into_choice(variant, instructions))
}

fn with_coefficients<F: Encoding, C>(
    form: impl Fn(F, F::Element, F::Element) -> Result<C, ParameterError>,
    field: F,
    curve: &CurveDefinition,
) -> Option<C> {
    let [a, b] = [&curve.a, &curve.b].map(|integer: &BigUint| decode(&field, integer));
    form(field, a, b).ok()
}
