//! The table of kernel instances. Each row compiles the curve code once more.

use fieldcurve_core::arch::{Carryless, Multiplier, Portable};
use fieldcurve_core::curve::{BinaryWeierstrass, ShortWeierstrass};
use fieldcurve_core::field::{
    BinaryField, Encoding, Extension, Montgomery, P192, PrimeField, Solinas, SolinasPrime,
    WordPrime,
};
use fieldcurve_core::{NativeLimb, ParameterError};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive};

use super::engine::{Engine, Kernels, ThreadSafe, decode};
use super::{Backend, PlainField};
use crate::definition::{CurveDefinition, FieldDefinition};

/// Which of the kernels that fit a field to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    /// The fastest.
    Fastest,
    /// The fastest that makes no use of a prime's special form.
    General,
    /// The plain field on the heap, which fits every field.
    Plain,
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
    let tuned = if backend == Backend::Auto { TUNED } else { &[] };
    (tuned.iter().chain(PORTABLE))
        .filter(|_| preference != Preference::Plain)
        .find_map(|instance| instance(curve, preference))
        .or_else(|| plain(curve))
        .expect("the catalogue holds no singular curve")
}

fn solinas<C: Multiplier, P: SolinasPrime + ThreadSafe, const N: usize>(
    cpu: C,
    curve: &CurveDefinition,
    preference: Preference,
) -> Option<Choice> {
    let tail: BigInt = P::TAIL.iter().map(|&(sign, exponent)| BigInt::from(sign) << exponent).sum();
    let prime = (BigInt::one() << P::BITS) - tail;
    if preference == Preference::General || curve.field.order != *prime.magnitude() {
        return None;
    }
    let field = PrimeField::new(cpu, Solinas::<P, _, N>::new());
    odd(curve, field, field, "special", C::NAME)
}

fn montgomery<C: Multiplier, const N: usize>(cpu: C, curve: &CurveDefinition) -> Option<Choice> {
    if curve.field.degree != 1 {
        return None;
    }
    let reduction = Montgomery::<_, N>::new(&curve.field.characteristic.to_bytes_be()).ok()?;
    let field = PrimeField::new(cpu, reduction);
    odd(curve, field, field, "montgomery", C::NAME)
}

/// p and w, if the field is GF(p)\[z\]/(z^degree - w) for a p of at most 32 bits.
fn binomial(field: &FieldDefinition, degree: usize) -> Option<(u32, u64)> {
    match &field.tail[..] {
        [(w, 0)] if field.degree == degree => Some((field.characteristic.to_u32()?, w.to_u64()?)),
        _ => None,
    }
}

fn word_binomial<const N: usize>(curve: &CurveDefinition) -> Option<Choice> {
    use fieldcurve_core::arch::Cpu;
    let (p, w) = binomial(&curve.field, N)?;
    let field = Extension::<_, N>::new(WordPrime::new(p).ok()?, w).ok()?;
    odd(curve, field.clone(), field, "oef", <Portable>::NAME)
}

#[cfg(target_arch = "x86_64")]
fn vector_binomial<S: fieldcurve_core::arch::Simd, const N: usize>(
    simd: S,
    curve: &CurveDefinition,
) -> Option<Choice> {
    use fieldcurve_core::field::{LanePrime, PackedExtension};
    let (p, w) = binomial(&curve.field, N)?;
    let base = LanePrime::new(simd, p).ok()?;
    let single = PackedExtension::<_, N>::new(base, w).ok()?;
    odd(curve, single, Extension::<_, N>::new(base, w).ok()?, "oef", S::NAME)
}

fn binary<C: Carryless, const N: usize, const T: usize>(
    cpu: C,
    curve: &CurveDefinition,
) -> Option<Choice> {
    if !curve.field.is_binary() {
        return None;
    }
    let lower = curve.field.tail.iter().map(|&(_, exponent)| exponent);
    let exponents: Vec<_> = lower.chain([curve.field.degree]).collect();
    even(curve, BinaryField::<_, N, T>::new(cpu, &exponents).ok()?, "binary", C::NAME)
}

fn plain(curve: &CurveDefinition) -> Option<Choice> {
    let field = PlainField::new(curve.field.clone());
    if curve.field.is_binary() {
        even(curve, field, "plain", "portable")
    } else {
        odd(curve, field.clone(), field, "plain", "portable")
    }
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
