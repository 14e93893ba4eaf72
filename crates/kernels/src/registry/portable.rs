//! The rows that every processor has.

use std::sync::Arc;

use fieldcurve_core::arch::{Carryless, Multiplier, Portable};
use fieldcurve_core::field::{
    Field, Goldilocks448, Montgomery, MontgomeryP256, P192, P224, P256, PrimeField, PseudoMersenne,
    Reduction, Solinas, SolinasPrime, WordField, WordPrime,
};
use fieldcurve_core::internals::{LongQuadratic, ShortMontgomery, conjugate_product};
use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::row::extension;
use super::{Row, array_of};
use crate::coefficients::{Layout, Modulus};
use crate::erased::{LongBinary, Sliced, ThreadSafe, WordResidues, machine};
use crate::interface::{Compiled, Inversion, Parts, Representation, Word};
use crate::memory::Buffer;

pub(super) const PORTABLE: Portable<u64> = Portable::new();

fn prime_parts(
    code: Compiled,
    form: Arc<dyn Representation>,
    p: &BigUint,
    description: String,
) -> Parts {
    Parts::new(code, form, Inversion::own(), Layout::new(p.clone(), 1), description)
}

/// A prime field of one word.
pub(crate) fn word_prime<F: Sliced + WordField<Residues = u64>>(
    row: Row<F>,
    description: &str,
) -> Parts {
    let field = row.leaf.0.clone();
    let p = field.characteristic().into();
    prime_parts(row.code, Arc::new(WordResidues(field)), &p, description.into())
}

pub(super) fn narrow_prime(field: WordPrime<u32>) -> Parts {
    let row = Row::new(field).visited().extended_by(|base, tail| {
        for_size!(tail.len(), N in [2, 3, 4, 5, 6, 7, 8] => extension::<N, _>(base, tail).code)
    });
    Parts { word: Some(Word::Narrow(field)), ..word_prime(row, "Montgomery, one 32-bit word") }
}

pub(super) fn wide_prime(field: WordPrime<u64>) -> Parts {
    let row = Row::new(field).visited().extended_by(|base, tail| {
        for_size!(tail.len(), N in
            [2, 3, 4, 6, 7, 8] => extension::<N, _>(base, tail).visited().code,
            [5] => extension::<N, _>(base, tail).visited().short_curves().code,
            [9, 10, 11, 12] => extension::<N, _>(base, tail).code,
        )
    });
    Parts { word: Some(Word::Wide(field)), ..word_prime(row, "Montgomery, one 64-bit word") }
}

/// A prime of at least two limbs. `any_form` ignores its special form.
pub(super) fn long_prime<C: Multiplier<Limb = u64>>(
    cpu: C,
    p: &BigUint,
    any_form: bool,
) -> Option<Parts> {
    let special = || standard_prime(cpu, p).or_else(|| pseudo_mersenne(cpu, p));
    let short = || short_montgomery(cpu, p);
    (!any_form).then(|| special().or_else(short)).flatten().or_else(|| {
        let limbs = p.iter_u64_digits().len();
        let class = [limbs.clamp(2, 9), 12, 16, 24, 32, 48, 64].into_iter().find(|&class| class >= limbs)?;
        for_size!(class, N in
            [2] => montgomery::<C, N>(cpu, p)?
                .extended_by(|base, tail| Some(quadratic(*base, tail)?.quadratic_edwards_curves().code))
                .named(p, "Montgomery"),
            [5, 7, 8, 9, 12, 16, 24, 32, 48, 64] => montgomery::<C, N>(cpu, p)?.named(p, "Montgomery"),
            [3] => montgomery::<C, N>(cpu, p)?.short_curves_and_points().named(p, "Montgomery"),
            [4] => for_pairings::<C, N>(cpu, p)?.edwards_curves().named(p, "Montgomery"),
            [6] => for_pairings::<C, N>(cpu, p)?.named(p, "Montgomery"),
        )
    })
}

impl<C, R, const N: usize> Row<PrimeField<C, R, N>>
where
    C: Multiplier<Limb = u64>,
    R: Reduction<u64, N> + ThreadSafe,
{
    fn prime(cpu: C, reduction: R) -> Self {
        let mut row = Self::new(PrimeField::new(cpu, reduction));
        if const { N <= 12 } {
            row.code.machine = Some(machine(row.leaf.0));
        }
        row
    }

    pub(super) fn named(self, p: &BigUint, reduction: &str) -> Parts {
        long_prime_parts(self.code, self.leaf, p, (reduction, N, C::NAME))
    }
}

#[inline(never)]
fn long_prime_parts(
    code: Compiled,
    form: Arc<dyn Representation>,
    p: &BigUint,
    (reduction, limbs, instructions): (&str, usize, &'static str),
) -> Parts {
    let description = format!("{reduction}, {limbs} limbs, {instructions}");
    Parts { instructions, ..prime_parts(code, form, p, description) }
}

#[inline(never)]
pub(super) fn montgomery<C: Multiplier<Limb = u64>, const N: usize>(
    cpu: C,
    p: &BigUint,
) -> Option<Row<PrimeField<C, Montgomery<u64, N>, N>>> {
    Some(Row::prime(cpu, Montgomery::new(&p.to_bytes_be()).ok()?))
}

/// With short curves over the prime, and over its quadratic extensions.
fn for_pairings<C: Multiplier<Limb = u64>, const N: usize>(
    cpu: C,
    p: &BigUint,
) -> Option<Row<PrimeField<C, Montgomery<u64, N>, N>>> {
    Some(
        montgomery(cpu, p)?
            .short_curves()
            .extended_by(|base, tail| Some(quadratic(*base, tail)?.short_curves().code)),
    )
}

/// The row for u^2 = `tail`, if that is a small integer.
fn quadratic<C: Multiplier<Limb = u64>, const N: usize>(
    base: PrimeField<C, Montgomery<u64, N>, N>,
    tail: &[Buffer],
) -> Option<Row<LongQuadratic<C, N>>> {
    let [square, linear] = (tail.len() == 2).then(|| array_of(tail))?;
    LongQuadratic::new(base, &square).filter(|_| linear == base.zero()).map(Row::new)
}

fn short_montgomery<C: Multiplier<Limb = u64>>(cpu: C, p: &BigUint) -> Option<Parts> {
    let (bytes, name) = (p.to_bytes_be(), "short Montgomery");
    for_size!(p.iter_u64_digits().len(), N in
        [2] => Row::prime(cpu, ShortMontgomery::<_, N>::new(cpu, &bytes).ok()?)
            .extended_by(|base, tail| Some(quadratic(base.plain(), tail)?.quadratic_edwards_curves().code))
            .named(p, name),
        [3] => Row::prime(cpu, ShortMontgomery::<_, N>::new(cpu, &bytes).ok()?)
            .curves_as_for_plain_montgomery()
            .named(p, name),
    )
}

fn pseudo_mersenne<C: Multiplier<Limb = u64>>(cpu: C, p: &BigUint) -> Option<Parts> {
    let (bytes, limbs, name) = (p.to_bytes_be(), p.iter_u64_digits().len(), "pseudo-Mersenne");
    // In three or four limbs, a fold that must first shift its input saves less than curves would lose: they have
    // code for Montgomery's reduction, and none for that.
    if (3..=4).contains(&limbs) && ((BigUint::one() << (64 * limbs)) % p).bits() >= 64 {
        return None;
    }
    for_size!(limbs, N in
        [3, 5, 6, 7, 8] => Row::prime(cpu, PseudoMersenne::<_, N>::new(&bytes).ok()?).named(p, name),
        [4] => Row::prime(cpu, PseudoMersenne::<_, N>::new(&bytes).ok()?).loose_curves().named(p, name),
        [9] => Row::prime(cpu, PseudoMersenne::<_, N>::new(&bytes).ok()?).short_curves().named(p, name),
    )
}

/// The primes of P-192, P-224, P-256 and Curve448.
fn standard_prime<C: Multiplier<Limb = u64>>(cpu: C, p: &BigUint) -> Option<Parts> {
    fn value<P: SolinasPrime>() -> BigUint {
        let tail: BigInt =
            P::TAIL.iter().map(|&(sign, exponent)| BigInt::from(sign) << exponent).sum();
        ((BigInt::one() << P::BITS) - tail).into_parts().1
    }
    if *p == value::<P192>() {
        Some(
            Row::prime(cpu, Solinas::<P192, _, 3>::new())
                .short_curves_and_points()
                .named(p, "Solinas"),
        )
    } else if *p == value::<P224>() {
        Some(Row::prime(cpu, Solinas::<P224, _, 4>::new()).named(p, "Solinas"))
    } else if *p == value::<P256>() {
        Some(Row::prime(cpu, MontgomeryP256).short_curves().named(p, "sparse Montgomery"))
    } else if *p == (BigUint::one() << 448) - (BigUint::one() << 224) - 1_u8 {
        Some(Row::prime(cpu, Goldilocks448).edwards_curves().named(p, "Solinas"))
    } else {
        None
    }
}

/// GF(2)\[z\] modulo a polynomial of any degree.
pub(super) fn long_binary<C: Carryless<Limb = u64>>(cpu: C, modulus: &Modulus) -> Parts {
    let degree = modulus.degree;
    // Itoh-Tsujii, in which the norm is 1.
    let inversion = Inversion::new(move |kernel, a, inverse| {
        let frobenius = |a: &Buffer, power| kernel.squarings(a, power);
        let (first, count) = (kernel.squarings(a, 1), (degree - 1).max(1));
        inverse.copy_from_slice(&conjugate_product(
            first,
            count,
            &|a, b| kernel.mul(a, b),
            &frobenius,
        ));
    });
    let field = Arc::new(LongBinary::new(cpu, degree, &modulus.tail_bits()));
    let (layout, description) =
        (Layout::new(2_u8.into(), degree), format!("carry-less, any length, {}", C::NAME));
    let parts = Parts::new(Compiled::new(field.clone()), field, inversion, layout, description);
    Parts { instructions: C::NAME, ..parts }
}
