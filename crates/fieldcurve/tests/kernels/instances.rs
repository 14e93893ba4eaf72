//! Runs the suites on every kernel, with every backend and limb that it has.

use std::cell::Cell;

use fieldcurve::internals::{FieldDefinition, PlainField};
use fieldcurve_core::Limb;
use fieldcurve_core::arch::{Carryless, Multiplier, Portable};
use fieldcurve_core::curve::{BinaryWeierstrass, ShortWeierstrass};
use fieldcurve_core::field::{
    BinaryField, Counting, Encoding, Extension, Montgomery, P192, P224, P256, P384, PrimeField,
    Solinas, SolinasPrime, WordField, WordPrime,
};
use fieldcurve_oracle::Gp;

use crate::{curve_suite, field_suite};

const NARROW: Portable<u32> = Portable::new();
const WIDE: Portable<u64> = Portable::new();

const NIST: [&str; 4] =
    ["2^192-2^64-1", "2^224-2^96+1", "2^256-2^224+2^192+2^96-1", "2^384-2^128-2^96+2^32-1"];
const PRIMES_TO_192_BITS: [&str; 5] = ["3", "2^64+13", "2^191-19", NIST[0], "2^192-237"];
const PRIMES_TO_31_BITS: [&str; 5] = ["3", "65521", "2^31-2^27+1", "2^31-19", "2^31-1"];
const PRIMES_OF_32_BITS: [&str; 2] = ["2^31+11", "2^32-5"];
const PRIMES_TO_64_BITS: [&str; 4] = ["5", "2^61-1", "2^64-2^32+1", "2^64-59"];

/// The degree, p and w of GF(p)[z]/(z^degree - w).
const BINOMIALS: [(usize, &str, i64); 12] = [
    (2, "2^31-1", -1),
    (2, "3", 2),
    (3, "2^31-1", 5),
    (3, "7", 2),
    (5, "2^31-2^27+1", 2),
    (6, "2^31-19", 2),
    (6, "2^31-1", 7),
    (6, "7", 3),
    (8, "2^31-2^24+1", 3),
    (8, "5", 2),
    (2, "2^32-5", -1),
    (5, "2^64-2^32+1", 3),
];

const AES: &[usize] = &[8, 4, 3, 1, 0];
const FULL_WORD: &[usize] = &[64, 4, 3, 1, 0];
const B163: &[usize] = &[163, 7, 6, 3, 0];
const B191: &[usize] = &[191, 9, 0];
/// The reciprocal of `B191`, whose tail fills the limbs.
const B191_REVERSED: &[usize] = &[191, 182, 0];
const B233: &[usize] = &[233, 74, 0];
const B571: &[usize] = &[571, 10, 5, 2, 0];

pub fn prime(p: &str) -> FieldDefinition {
    FieldDefinition::new(p, &[]).unwrap()
}

pub fn binomial(degree: usize, p: &str, w: i64) -> FieldDefinition {
    FieldDefinition::new(p, &[(1, degree), (-w, 0)]).unwrap()
}

pub fn binary(exponents: &[usize]) -> FieldDefinition {
    FieldDefinition::new("2", &exponents.iter().map(|&e| (1, e)).collect::<Vec<_>>()).unwrap()
}

fn with_odd_curve<F: Encoding>(field: &F, definition: &FieldDefinition) {
    field_suite::check(field, definition);
    curve_suite::check(ShortWeierstrass::new, field, definition);
}

fn with_binary_curve<F: Encoding>(field: &F, definition: &FieldDefinition) {
    field_suite::check(field, definition);
    curve_suite::check(BinaryWeierstrass::new, field, definition);
}

/// GF(p), if p fits the limb.
fn word_prime<L: Limb + TryFrom<u64>>(definition: &FieldDefinition) -> Option<WordPrime<L>> {
    let p = u64::try_from(&definition.characteristic).ok()?;
    Some(WordPrime::new(p.try_into().ok()?).unwrap())
}

/// Runs `suite` on each binomial of this degree that `kernel` takes, given w.
fn binomials<F: Encoding>(
    degree: usize,
    kernel: impl Fn(&FieldDefinition, u64) -> Option<F>,
    suite: fn(&F, &FieldDefinition),
) {
    let definitions = BINOMIALS.iter().map(|&(degree, p, w)| binomial(degree, p, w));
    let checked = definitions.filter(|field| field.degree == degree).filter_map(|definition| {
        let field = kernel(&definition, u64::try_from(&definition.tail[0].0).unwrap())?;
        suite(&field, &definition);
        Some(())
    });
    assert!(checked.count() > 0);
}

fn extensions<B: WordField>(base: impl Fn(&FieldDefinition) -> Option<B>) {
    macro_rules! degrees {
        ($($degree:literal => $suite:path),*) => {$(
            let kernel = |field: &_, w| Some(Extension::<_, $degree>::new(base(field)?, w).unwrap());
            binomials($degree, kernel, $suite);
        )*};
    }
    use field_suite::check;
    degrees!(2 => check, 3 => check, 5 => check, 6 => with_odd_curve, 8 => check);
}

fn montgomery<C: Multiplier, const N: usize>(
    cpu: C,
    definition: &FieldDefinition,
) -> impl Encoding + use<C, N> {
    PrimeField::new(cpu, Montgomery::<_, N>::new(&definition.order.to_bytes_be()).unwrap())
}

fn solinas<C: Multiplier, P: SolinasPrime, const N: usize>(cpu: C) -> impl Encoding {
    PrimeField::new(cpu, Solinas::<P, _, N>::new())
}

/// The limbs of an integer of `$bits` bits.
macro_rules! limbs {
    ($bits:literal) => {
        usize::div_ceil($bits, LIMB_BITS)
    };
}

macro_rules! prime_fields {
    ($cpu:expr, $limb_bits:literal) => {{
        const LIMB_BITS: usize = $limb_bits;
        let cpu = $cpu;
        for definition in PRIMES_TO_192_BITS.map(prime) {
            with_odd_curve(&montgomery::<_, { limbs!(192) }>(cpu, &definition), &definition);
        }
        let (small, large) = (prime("2^64-59"), prime("2^521-1"));
        field_suite::check(&montgomery::<_, { limbs!(64) }>(cpu, &small), &small);
        field_suite::check(&montgomery::<_, { limbs!(521) }>(cpu, &large), &large);

        with_odd_curve(&solinas::<_, P192, { limbs!(192) }>(cpu), &prime(NIST[0]));
        field_suite::check(&solinas::<_, P224, { limbs!(224) }>(cpu), &prime(NIST[1]));
        field_suite::check(&solinas::<_, P256, { limbs!(256) }>(cpu), &prime(NIST[2]));
        field_suite::check(&solinas::<_, P384, { limbs!(384) }>(cpu), &prime(NIST[3]));
    }};
}

fn binary_field<C: Carryless, const N: usize, const T: usize>(cpu: C, exponents: &[usize]) {
    field_suite::check(&BinaryField::<C, N, T>::new(cpu, exponents).unwrap(), &binary(exponents));
}

macro_rules! binary_fields {
    ($cpu:expr, $limb_bits:literal) => {{
        const LIMB_BITS: usize = $limb_bits;
        let cpu = $cpu;
        let field = BinaryField::<_, { limbs!(191) }, 1>::new(cpu, B191).unwrap();
        with_binary_curve(&field, &binary(B191));
        binary_field::<_, 1, 1>(cpu, AES);
        binary_field::<_, { limbs!(64) }, 1>(cpu, FULL_WORD);
        binary_field::<_, { limbs!(163) }, { limbs!(64) }>(cpu, B163);
        binary_field::<_, { limbs!(191) }, { limbs!(191) }>(cpu, B191_REVERSED);
        binary_field::<_, { limbs!(233) }, { limbs!(128) }>(cpu, B233);
        binary_field::<_, { limbs!(571) }, 1>(cpu, B571);
    }};
}

#[test]
fn the_plain_field_agrees_with_pari() {
    let Some(mut gp) = Gp::for_test() else { return };
    let words = PRIMES_TO_31_BITS.iter().chain(&PRIMES_OF_32_BITS).chain(&PRIMES_TO_64_BITS);
    let primes = words.chain(&PRIMES_TO_192_BITS).chain(&NIST).map(|p| prime(p));
    let binomials = BINOMIALS.map(|(degree, p, w)| binomial(degree, p, w));
    let binaries = [AES, FULL_WORD, B163, B191, B191_REVERSED, B233, B571].map(binary);
    for definition in primes.chain(binomials).chain(binaries) {
        field_suite::check_plain_field(&mut gp, &definition);
    }
}

#[test]
fn curves_on_the_heap() {
    let (odd, even) = (binomial(3, "7", 2), binary(AES));
    with_odd_curve(&PlainField::new(odd.clone()), &odd);
    with_binary_curve(&PlainField::new(even.clone()), &even);
}

#[test]
fn counting_changes_no_result() {
    let (counts, definition) = (Cell::default(), prime("2^31-19"));
    with_odd_curve(&Counting::new(word_prime::<u32>(&definition).unwrap(), &counts), &definition);
}

#[test]
fn word_primes() {
    for definition in PRIMES_TO_31_BITS.iter().chain(&PRIMES_OF_32_BITS).map(|p| prime(p)) {
        with_odd_curve(&word_prime::<u32>(&definition).unwrap(), &definition);
    }
    for definition in PRIMES_TO_64_BITS.map(prime) {
        with_odd_curve(&word_prime::<u64>(&definition).unwrap(), &definition);
    }
}

#[test]
fn extensions_in_32_bit_limbs() {
    extensions(word_prime::<u32>);
}

#[test]
fn extensions_in_64_bit_limbs() {
    extensions(word_prime::<u64>);
}

#[test]
fn prime_fields_in_32_bit_limbs() {
    prime_fields!(NARROW, 32);
}

#[test]
fn prime_fields_in_64_bit_limbs() {
    prime_fields!(WIDE, 64);
}

#[test]
fn binary_fields_in_32_bit_limbs() {
    binary_fields!(NARROW, 32);
}

#[test]
fn binary_fields_in_64_bit_limbs() {
    binary_fields!(WIDE, 64);
}

#[cfg(target_arch = "x86_64")]
mod x86_64 {
    use fieldcurve_core::arch::{Avx2, Mulx, Pclmul};
    use fieldcurve_core::field::{LanePrime, PackedExtension};
    use fieldcurve_oracle::or_skip;

    use super::*;

    /// GF(p), if p fits a lane.
    fn lane_prime(simd: Avx2, definition: &FieldDefinition) -> Option<LanePrime<Avx2>> {
        LanePrime::new(simd, u32::try_from(&definition.characteristic).ok()?).ok()
    }

    #[test]
    fn lanes_in_avx2() {
        let Some(simd) = or_skip(Avx2::detect(), "AVX2") else { return };
        for definition in PRIMES_TO_31_BITS.map(prime) {
            with_odd_curve(&lane_prime(simd, &definition).unwrap(), &definition);
        }
        extensions(|definition| lane_prime(simd, definition));
    }

    #[test]
    fn packed_extensions_in_avx2() {
        let Some(simd) = or_skip(Avx2::detect(), "AVX2") else { return };
        macro_rules! degrees {
            ($($degree:literal => $suite:path),*) => {$(
                let kernel = |field: &_, w| {
                    Some(PackedExtension::<_, $degree>::new(lane_prime(simd, field)?, w).unwrap())
                };
                binomials($degree, kernel, $suite);
            )*};
        }
        use field_suite::check;
        degrees!(2 => check, 3 => check, 5 => check, 6 => with_odd_curve, 8 => check);
    }

    #[test]
    fn prime_fields_in_mulx() {
        let Some(cpu) = or_skip(Mulx::detect(), "BMI2") else { return };
        prime_fields!(cpu, 64);
    }

    #[test]
    fn binary_fields_in_pclmulqdq() {
        let Some(cpu) = or_skip(Pclmul::detect(), "PCLMULQDQ") else { return };
        binary_fields!(cpu, 64);
    }
}
