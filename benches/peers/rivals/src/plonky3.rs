//! Arrays over the fields of proof systems, with Plonky3.
//!
//! An array is its elements' coefficients, lowest first. It is packed before the clock starts.

use p3_baby_bear::BabyBear;
use p3_field::extension::BinomialExtensionField as Binomial;
use p3_field::{
    ExtensionField, PackedFieldExtension, PackedValue, PrimeCharacteristicRing, PrimeField64,
    batch_multiplicative_inverse, batch_multiplicative_inverse_general, invert_packed_extension,
};
use p3_goldilocks::Goldilocks;
use p3_koala_bear::KoalaBear;
use p3_mersenne_31::{Mersenne31, QM31};

use crate::protocol::{Bytes, answer, words};
use crate::{Result, unknown};

pub fn serve(work: &str, field: &str) -> Result {
    match field {
        "babybear4" => serve_in::<BabyBear, Binomial<BabyBear, 4>>(work),
        "babybear5" => serve_in::<BabyBear, Binomial<BabyBear, 5>>(work),
        "babybear8" => serve_in::<BabyBear, Binomial<BabyBear, 8>>(work),
        "goldilocks5" => serve_in::<Goldilocks, Binomial<Goldilocks, 5>>(work),
        "koalabear4" => serve_in::<KoalaBear, Binomial<KoalaBear, 4>>(work),
        "qm31" => serve_in::<Mersenne31, QM31>(work),
        _ => unknown("field", field),
    }
}

fn serve_in<F: PrimeField64, E: ExtensionField<F>>(work: &str) -> Result {
    let unpacked = |vectors: &Vec<E::ExtensionPacking>| {
        encode::<F, E>(E::ExtensionPacking::to_ext_iter(vectors.iter().copied()))
    };
    let elements = array::<F, E>()?;
    let a = packed(&elements);
    match work {
        "products" => {
            let b = packed(&array::<F, E>()?);
            answer(a.clone(), |products| multiply(&a, &b, products), unpacked)
        }
        "inverses" => answer(
            Vec::new(),
            |inverses| *inverses = batch_multiplicative_inverse(&elements),
            |inverses| encode::<F, E>(inverses.iter().copied()),
        ),
        "packed-inverses" => answer(
            a.clone(),
            |inverses| {
                batch_multiplicative_inverse_general(&a, inverses, invert_packed_extension::<F, E>)
            },
            unpacked,
        ),
        "dot" => {
            let b = packed(&array::<F, E>()?);
            answer(
                E::ExtensionPacking::ZERO,
                |sums| *sums = dot(&a, &b),
                |&sums| encode::<F, E>([E::ExtensionPacking::to_ext_iter([sums]).sum()]),
            )
        }
        "horner" => {
            let highest_first: Vec<_> = array::<F, E>()?.into_iter().map(Into::into).collect();
            answer(a.clone(), |values| horner(&highest_first, &a, values), unpacked)
        }
        _ => unknown("work", work),
    }
}

fn multiply<R: PrimeCharacteristicRing + Copy>(a: &[R], b: &[R], products: &mut [R]) {
    for ((product, &a), &b) in products.iter_mut().zip(a).zip(b) {
        *product = a * b;
    }
}

fn dot<R: PrimeCharacteristicRing + Copy>(a: &[R], b: &[R]) -> R {
    let mut sums = R::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        sums += a * b;
    }
    sums
}

fn horner<R: PrimeCharacteristicRing + Copy>(highest_first: &[R], points: &[R], values: &mut [R]) {
    values.fill(R::ZERO);
    for &coefficient in highest_first {
        for (value, &point) in values.iter_mut().zip(points) {
            *value = *value * point + coefficient;
        }
    }
}

fn array<F: PrimeField64, E: ExtensionField<F>>() -> Result<Vec<E>> {
    let element = |words: &[u64]| E::from_basis_coefficients_fn(|i| F::from_u64(words[i]));
    Ok(words()?.chunks_exact(E::DIMENSION).map(element).collect())
}

fn packed<F: PrimeField64, E: ExtensionField<F>>(elements: &[E]) -> Vec<E::ExtensionPacking> {
    elements.chunks(F::Packing::WIDTH).map(E::ExtensionPacking::from_ext_slice).collect()
}

fn encode<F: PrimeField64, E: ExtensionField<F>>(array: impl IntoIterator<Item = E>) -> Vec<Bytes> {
    let coefficients = array.into_iter().flat_map(|a| a.as_basis_coefficients_slice().to_vec());
    coefficients.map(|c| c.as_canonical_u64().to_be_bytes().to_vec()).collect()
}
