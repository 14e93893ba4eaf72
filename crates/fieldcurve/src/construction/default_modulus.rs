//! The default modulus of GF(p^n). Stored integers depend on it, so it can never change.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use crate::field::{FiniteField, conway};
use crate::polynomial::Ring;
use crate::support::error::Error;
use crate::support::patience::Patience;
use crate::support::primes::prime_divisors;
use crate::support::threads::Context;
use fieldcurve_kernels::{Modulus, digits};

/// For a degree of at least 2: the Conway polynomial if Lübeck's table has it; else for odd p the
/// binomial z^n - w with the least w; else the polynomial with the least integer, where for p = 2
/// a trinomial, then a pentanomial, comes before any other.
pub(super) fn default_modulus(
    prime_field: &FiniteField,
    degree: usize,
    patience: Patience<'_>,
) -> Result<Modulus, Error> {
    let p = prime_field.characteristic();
    if let Some(modulus) = conway::polynomial(p, degree).or_else(|| least_binomial(p, degree)) {
        return Ok(modulus);
    }
    least_modulus(prime_field, degree, patience)
}

/// The last of those rules.
pub(super) fn least_modulus(
    prime_field: &FiniteField,
    degree: usize,
    patience: Patience<'_>,
) -> Result<Modulus, Error> {
    let p = prime_field.characteristic();
    let ring = Ring::new(prime_field, Context::default().with_patience(patience));
    let sparse = p.is_even().then(|| sparse_candidates(degree)).into_iter().flatten();
    for modulus in sparse.chain(candidates(p, degree)) {
        patience.check("searching for the default modulus")?;
        if ring.is_irreducible(
            &ring.of_modulus(&modulus, &|integer| prime_field.kernel().element(integer)),
        )? {
            return Ok(modulus);
        }
    }
    unreachable!("every degree has an irreducible polynomial")
}

/// z^n - w is irreducible just when each prime l that divides n divides p - 1 and w is no l-th
/// power, and p is 1 modulo 4 if 4 divides n.
pub(super) fn least_binomial(p: &BigUint, degree: usize) -> Option<Modulus> {
    let cofactor =
        |prime: usize| Some((p - 1_u8).div_rem(&prime.into())).filter(|(_, rest)| rest.bits() == 0);
    let exponents: Vec<_> =
        prime_divisors(degree).map(|prime| Some(cofactor(prime)?.0)).collect::<Option<_>>()?;
    if degree.is_multiple_of(4) && p.bit(1) {
        return None;
    }
    let w = (2_u64..)
        .map(BigUint::from)
        .find(|w| exponents.iter().all(|exponent| !w.modpow(exponent, p).is_one()))?;
    Some(Modulus { degree, tail: vec![(0, w)] })
}

/// The binary trinomials, then the pentanomials, each by their integers.
fn sparse_candidates(degree: usize) -> impl Iterator<Item = Modulus> {
    // A trinomial is irreducible if its reciprocal is.
    let trinomials =
        (1..=degree / 2).filter(move |&k| !has_even_factor_count(degree, k)).map(|k| vec![0, k]);
    let pentanomials =
        (3..degree).flat_map(|c| (2..c).flat_map(move |b| (1..b).map(move |a| vec![0, a, b, c])));
    trinomials.chain(pentanomials).map(move |exponents| Modulus {
        degree,
        tail: exponents.into_iter().map(|exponent| (exponent, BigUint::one())).collect(),
    })
}

/// Whether z^n + z^k + 1 has an even number of factors over GF(2), by Swan's Corollary 5 in
/// "Factorization of polynomials over finite fields" (1962).
fn has_even_factor_count(n: usize, k: usize) -> bool {
    match (n % 2, k % 2) {
        (0, 0) => true,
        (0, _) => n != 2 * k && n * k / 2 % 4 < 2,
        (_, 0) => (2 * n).is_multiple_of(k) == matches!(n % 8, 1 | 7),
        _ => has_even_factor_count(n, n - k),
    }
}

/// The monic polynomials by their integers, from the first that is no binomial.
fn candidates(p: &BigUint, degree: usize) -> impl Iterator<Item = Modulus> {
    std::iter::successors(Some(p.clone()), |integer| Some(integer + 1_u8)).map(move |integer| {
        let terms =
            digits(&integer, p).into_iter().enumerate().filter(|(_, digit)| digit.bits() != 0);
        Modulus { degree, tail: terms.map(|(exponent, digit)| (exponent, p - digit)).collect() }
    })
}
