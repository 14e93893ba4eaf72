//! The factors of an integer, and of the order of a group's member.
//!
//! Trial division finds the least primes, Pollard's rho those of up to about 24 bits, and elliptic curves those of up
//! to about 100. The quadratic sieve splits what is left, if it has at most 256 bits.

mod ecm;
mod rho;
mod sieve;
mod squares;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fieldcurve_kernels::Builder;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

pub use self::ecm::by_elliptic_curves;
pub use self::sieve::by_quadratic_sieve;
use crate::support::error::Error;
use crate::support::integers::{least_root, small_factor, without_factor};
use crate::support::limits::CHARACTERISTIC_BITS;
use crate::support::patience::Patience;
use crate::support::primes::{is_prime, prime_factors};

const WORK: &str = "factoring a group's order";

/// The values at p of the cyclotomic polynomials whose product is p^n - 1.
pub(crate) fn cyclotomic_pieces(p: &BigUint, n: usize) -> Vec<BigUint> {
    let mut pieces: Vec<(usize, BigUint)> = Vec::new();
    for d in (1..=n).filter(|&d| n.is_multiple_of(d)) {
        let lower = pieces.iter().filter(|(e, _)| d.is_multiple_of(*e)).map(|(_, piece)| piece);
        pieces.push((d, (p.pow(d as u32) - 1_u8) / lower.product::<BigUint>()));
    }
    pieces.into_iter().map(|(_, piece)| piece).collect()
}

/// Numbers above 1 whose product is `n`. Each divides each of the `hints`, or is prime to it.
pub(crate) fn pieces_by_hints(n: &BigUint, hints: &[BigUint]) -> Vec<BigUint> {
    let (mut pieces, mut open) = (Vec::new(), vec![n.clone()]);
    while let Some(piece) = open.pop() {
        match hints.iter().find_map(|hint| shared_factor(hint, &piece)) {
            Some(factor) => open.extend([piece / &factor, factor]),
            None if piece.is_one() => {}
            None => pieces.push(piece),
        }
    }
    pieces
}

/// The greatest common divisor, if it is a proper factor of `n`.
fn shared_factor(value: &BigUint, n: &BigUint) -> Option<BigUint> {
    Some(value.gcd(n)).filter(|factor| !factor.is_one() && factor != n)
}

/// A proper factor of the composite `n`.
fn split(n: &BigUint, builder: Builder, patience: Patience<'_>) -> Result<BigUint, Error> {
    if let Some(factor) = small_factor(n) {
        return Ok(factor.into());
    }
    if let Ok(word) = u64::try_from(n) {
        return Ok(prime_factors(word)[0].into());
    }
    if let (root, 2..) = least_root(n) {
        return Ok(root);
    }
    if n.bits() > CHARACTERISTIC_BITS {
        return Err(Error::Limit(
            "a composite factor of the group's order is over the limit of 4,096 bits",
        ));
    }
    if let Some(factor) = rho::small_factor(n, builder, patience)? {
        return Ok(factor);
    }
    // The sieve's time doubles with every 10 bits. Up to this bound, the curves take about a fifth of it.
    let bound = if sieve::BITS.contains(&n.bits()) { 1 << (n.bits() / 10 - 5) } else { u64::MAX };
    by_elliptic_curves(n, bound, builder, patience)?
        .map_or_else(|| by_quadratic_sieve(n, patience), Ok)
}

/// The primes whose product is the order of a member of a group, from the least up, given which numbers it
/// `is_killed_by`.
///
/// `pieces` multiply to the group's order, before and after. Those that the member's order involves
/// are split into primes.
pub(crate) fn primes_of_order(
    pieces: &mut Vec<BigUint>,
    is_killed_by: &dyn Fn(&BigUint) -> Result<bool, Error>,
    builder: Builder,
    patience: Patience<'_>,
) -> Result<Vec<BigUint>, Error> {
    let (mut order, mut open) = (pieces.iter().product::<BigUint>(), std::mem::take(pieces));
    let mut primes = Vec::new();
    while let Some(piece) = open.pop() {
        patience.check("finding an order")?;
        let without = &order / &piece;
        // A prime that was needed once is needed each time that it comes again.
        if primes.contains(&piece) {
            primes.push(piece.clone());
        } else if is_killed_by(&without)? {
            order = without;
        } else if is_prime(&piece) {
            primes.push(piece.clone());
        } else {
            let factor = split(&piece, builder, patience)?;
            let (rest, power) = without_factor(&piece, &factor);
            open.extend(Some(rest).filter(|rest| !rest.is_one()));
            open.extend(std::iter::repeat_n(factor, power));
            continue;
        }
        pieces.push(piece);
    }
    primes.sort_unstable();
    Ok(primes)
}

/// The factors of a number, each list from the least up.
#[derive(Default)]
pub(crate) struct Factors {
    pub(crate) primes: Vec<BigUint>,
    /// Those that did not split in time.
    pub(crate) composites: Vec<BigUint>,
    /// Why the first of them did not.
    failure: Option<Error>,
}

/// Factors the product of some `pieces`, each above 1, until patience runs out.
pub(crate) fn factorise(pieces: Vec<BigUint>, builder: Builder, patience: Patience<'_>) -> Factors {
    let mut factors = Factors::default();
    let mut open: BinaryHeap<_> = pieces.into_iter().map(Reverse).collect();
    while let Some(Reverse(piece)) = open.pop() {
        if is_prime(&piece) {
            factors.primes.push(piece);
            continue;
        }
        match split(&piece, builder, patience) {
            Ok(factor) => open.extend([piece / &factor, factor].map(Reverse)),
            Err(error) => {
                factors.composites.push(piece);
                factors.failure.get_or_insert(error);
            }
        }
    }
    factors.primes.sort_unstable();
    factors
}

/// The primes that divide any of some `pieces`, each once.
pub(crate) fn distinct_primes(
    pieces: Vec<BigUint>,
    builder: Builder,
    patience: Patience<'_>,
) -> Result<Vec<BigUint>, Error> {
    let Factors { mut primes, failure, .. } = factorise(pieces, builder, patience);
    primes.dedup();
    failure.map_or(Ok(primes), Err)
}

/// The product of the primes that divide `n`, which is not zero, an odd number of times. A square that is left is
/// not factored.
pub(crate) fn squarefree_part(
    n: &BigUint,
    builder: Builder,
    patience: Patience<'_>,
) -> Result<BigUint, Error> {
    let (mut part, mut rest) = (BigUint::one(), n.clone());
    while rest.sqrt().pow(2) != rest {
        let mut prime = rest.clone();
        while !is_prime(&prime) {
            let factor = split(&prime, builder, patience)?;
            prime = (prime / &factor).min(factor);
        }
        let power;
        (rest, power) = without_factor(&rest, &prime);
        part *= prime.pow(power as u32 % 2);
    }
    Ok(part)
}
