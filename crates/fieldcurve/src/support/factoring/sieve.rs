//! The self-initialising quadratic sieve, with one large prime (Alford and Pomerance; Contini).
//!
//! For a small multiplier k and b^2 = kn modulo a, the value (ax + b)^2 - kn is a square modulo n, and is a times a
//! number of about M*sqrt(kn/2) for |x| <= M. The sieve finds the x for which that number has only small primes. An a
//! of s primes has 2^(s-1) such b, and the roots for each follow from those for the last by one addition.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint, Sign};
use num_modular::{ModularSymbols, ModularUnaryOps};
use num_traits::{ToPrimitive, Zero};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::WORK;
use super::squares::{Relation, Squares};
use crate::support::error::Error;
use crate::support::integers::log2;
use crate::support::patience::Patience;
use crate::support::primes::primes;

/// The lengths of n. Below them elliptic curves are as fast, and within them a and b fit 127 bits.
pub(super) const BITS: RangeInclusive<u64> = 100..=256;

/// 2M.
const LENGTH: usize = 1 << 16;

/// The matrix for so many primes takes 64 MB.
const MAX_PRIMES: usize = 1 << 14;

/// Smaller primes cost the most to sieve, and tell the least.
const LEAST_SIEVED: u32 = 50;

/// A large prime is at most this times the greatest of the factor base.
const LARGE_PRIME_RATIO: u64 = 100;

/// What a candidate's sum of logarithms may lack beside the large prime: for the primes that are not sieved, for
/// powers, and since most values are below the greatest.
const SLACK_BITS: f64 = 13.0;

/// The primes of an a have about so many bits, where the factor base has enough of those.
const BITS_OF_A_FACTOR: f64 = 11.0;

/// An odd prime modulo which kn is a square.
#[derive(Clone, Copy)]
struct Prime {
    p: u32,
    /// A square root of kn.
    root: u32,
    /// 1/p modulo 2^32. It maps the multiples of p, and no other numbers, to `max_quotient` or less.
    inverse: u32,
    max_quotient: u32,
}

/// The polynomials of one a, and the current one among them.
struct Family {
    a: i128,
    b: i128,
    /// The places of a's primes.
    factors: Vec<usize>,
    /// b is a sum of these, with any signs.
    terms: Vec<i128>,
    /// For each term, twice it over a, modulo each prime.
    shifts: Vec<Vec<u32>>,
    /// For each prime, the two least places of the sieve whose values it divides.
    roots: Vec<[u32; 2]>,
    /// For each prime, its length in bits, or 0 if it divides a.
    logarithms: Vec<u8>,
}

struct Sieve {
    kn: BigUint,
    primes: Vec<Prime>,
    max_large: u64,
    /// What each place starts from, so that a candidate reaches 128.
    start: u8,
}

/// A proper factor of `n`, which is odd, has 100 to 256 bits, and is no prime or power of one.
///
/// # Errors
///
/// If patience runs out.
pub fn by_quadratic_sieve(n: &BigUint, patience: Patience<'_>) -> Result<BigUint, Error> {
    let sieve = Sieve::new(n, patience)?;
    if let Some(prime) = sieve.primes.iter().find(|prime| residue(n, prime.p) == 0) {
        return Ok(prime.p.into());
    }
    // The factor base is the odd primes, 2 and -1. The last two come first.
    let odd = sieve.primes.iter().map(|prime| prime.p.into());
    let mut squares = Squares::new(n, [n - 1_u8, 2_u8.into()].into_iter().chain(odd).collect());
    let (mut random, mut used) = (ChaCha8Rng::seed_from_u64(0), HashSet::new());
    let mut sums = vec![0; LENGTH];
    loop {
        patience.check(WORK)?;
        let factors = sieve.factors_of_an_a(&mut random);
        if !used.insert(factors.clone()) {
            continue;
        }
        let mut family = Family::new(&sieve.primes, factors);
        for number in 0..1_usize << (family.terms.len() - 1) {
            patience.check(WORK)?;
            family.move_to(number, &sieve.primes);
            sieve.sum_logarithms(&family, &mut sums);
            let mut relations =
                candidates(&sums).filter_map(|place| sieve.relation(&family, place));
            if let Some(factor) = relations.find_map(|relation| squares.add(relation)) {
                return Ok(factor);
            }
        }
    }
}

fn residue(n: &BigUint, p: u32) -> u32 {
    (n % p).to_u32().expect("it is below p")
}

/// Knuth and Schroeppel's choice of k, for which small primes are expected to divide the values most.
fn multiplier(n: &BigUint) -> u32 {
    let residues: Vec<_> =
        primes(500).iter().skip(1).map(|&p| (p as u32, residue(n, p as u32))).collect();
    let merit = |k: u32| {
        let of_two = match k * residue(n, 8) % 8 {
            1 => 2.0,
            5 => 1.0,
            _ => 0.5,
        };
        let of_odd = residues.iter().map(|&(p, residue)| match (k * residue).legendre(&p) {
            0 => f64::from(p).log2() / f64::from(p),
            1 => 2.0 * f64::from(p).log2() / f64::from(p - 1),
            _ => 0.0,
        });
        of_two + of_odd.sum::<f64>() - f64::from(k).log2() / 2.0
    };
    let odd_and_squarefree =
        (1..72).step_by(2).filter(|k| [9, 25, 49].iter().all(|square| k % square != 0));
    let merits = odd_and_squarefree.map(|k| (merit(k), k));
    merits.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are some").1
}

/// The places whose sums have reached 128.
fn candidates(sums: &[u8]) -> impl Iterator<Item = usize> {
    let reaches = |(_, chunk): &(usize, &[u8; 64])| {
        let words = chunk.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word));
        words.fold(0, |any, word| any | word) & u64::from_ne_bytes([128; 8]) != 0
    };
    let chunks = sums.as_chunks().0.iter().enumerate().filter(reaches);
    chunks.flat_map(|(index, _)| 64 * index..64 * (index + 1)).filter(|&place| sums[place] >= 128)
}

impl Prime {
    /// `None` unless `kn`, a residue, is a square. The search for its root takes p/4 additions, which for all the
    /// primes is a few hundredths of the sieving.
    fn new(p: u32, kn: u32) -> Option<Self> {
        if kn.legendre(&p) < 0 {
            return None;
        }
        let (mut root, mut square) = (0, 0);
        while square != kn {
            (root, square) = (root + 1, add_modulo(square, 2 * root + 1, p));
        }
        let inverse = u64::from(p).invm(&(1 << 32)).expect("it is odd") as u32;
        Some(Self { p, root, inverse, max_quotient: u32::MAX / p })
    }

    #[inline(always)]
    fn divides(&self, value: u32) -> bool {
        value.wrapping_mul(self.inverse) <= self.max_quotient
    }
}

/// For a sum below 2p.
#[inline(always)]
fn add_modulo(a: u32, b: u32, p: u32) -> u32 {
    (a + b).min((a + b).wrapping_sub(p))
}

impl Sieve {
    fn new(n: &BigUint, patience: Patience<'_>) -> Result<Self, Error> {
        let (kn, mut chosen) = (n * multiplier(n), Vec::new());
        let count = MAX_PRIMES.min((5.0 * (n.bits() as f64 / 21.0).exp2()) as usize);
        // Half of the primes serve, and one number in 14 or fewer is a prime.
        for p in primes(40 * count as u64).into_iter().skip(1) {
            patience.check(WORK)?;
            chosen.extend(Prime::new(p as u32, residue(&kn, p as u32)));
            if chosen.len() == count {
                break;
            }
        }
        let max_large = LARGE_PRIME_RATIO * u64::from(chosen[chosen.len() - 1].p);
        let greatest = f64::from(LENGTH.ilog2() - 1) + (log2(&kn) - 1.0) / 2.0;
        let threshold = greatest - (max_large as f64).log2() - SLACK_BITS;
        Ok(Self { kn, primes: chosen, max_large, start: 128 - threshold as u8 })
    }

    /// The places of random primes of one size, and of a last that brings their product near sqrt(2kn)/M.
    fn factors_of_an_a(&self, random: &mut impl Rng) -> Vec<usize> {
        let bits_at = |place: usize| f64::from(self.primes[place].p).log2();
        let place_of = |bits: f64| {
            let p = bits.exp2() as u32;
            self.primes.partition_point(|prime| prime.p < p).min(self.primes.len() - 1)
        };
        let bits = (log2(&self.kn) + 1.0) / 2.0 - f64::from(LENGTH.ilog2() - 1);
        let count = (bits / BITS_OF_A_FACTOR.min(bits_at(self.primes.len() / 2))).ceil();
        let (low, high) = (place_of(bits / count - 0.7), place_of(bits / count + 0.7));
        loop {
            let draw = |_| low + random.next_u32() as usize % (high - low);
            let mut places: Vec<_> = (1..count as usize).map(draw).collect();
            places.push(place_of(bits - places.iter().copied().map(bits_at).sum::<f64>()));
            places.sort_unstable();
            let is_prime_to_k = places.iter().all(|&place| self.primes[place].root != 0);
            if is_prime_to_k && places.is_sorted_by(|a, b| a < b) {
                return places;
            }
        }
    }

    /// Adds the length of each prime to the places whose values it divides.
    fn sum_logarithms(&self, family: &Family, sums: &mut [u8]) {
        let sums: &mut [u8; LENGTH] = sums.try_into().expect("it has that length");
        sums.fill(self.start);
        let first = self.primes.partition_point(|prime| prime.p < LEAST_SIEVED);
        for index in first..self.primes.len() {
            let (p, logarithm) = (self.primes[index].p as usize, family.logarithms[index]);
            let [one, other] = family.roots[index];
            let (mut low, mut high) = (one.min(other) as usize, one.max(other) as usize);
            while high < LENGTH {
                sums[low] = sums[low].wrapping_add(logarithm);
                sums[high] = sums[high].wrapping_add(logarithm);
                (low, high) = (low + p, high + p);
            }
            // Whether the lower root has one place more is too random for a branch.
            let last = &mut sums[low % LENGTH];
            *last = last.wrapping_add(logarithm * u8::from(low < LENGTH));
        }
    }

    /// That of the value at a `place`, if it has at most one large prime.
    fn relation(&self, family: &Family, place: usize) -> Option<Relation> {
        let root = BigInt::from(family.a) * (place as i64 - LENGTH as i64 / 2) + family.b;
        let (sign, value) =
            ((&root * &root - BigInt::from(self.kn.clone())) / family.a).into_parts();
        let twos = value.trailing_zeros()? as usize;
        let (mut rest, mut factors) = (value >> twos, vec![1; twos]);
        factors.extend((sign == Sign::Minus).then_some(0));
        factors.extend(family.factors.iter().map(|index| index + 2));

        let mut divide_out = |index: usize| {
            while (&rest % self.primes[index].p).is_zero() {
                rest /= self.primes[index].p;
                factors.push(index + 2);
            }
        };
        family.factors.iter().copied().for_each(&mut divide_out);
        for (index, (prime, [one, other])) in self.primes.iter().zip(&family.roots).enumerate() {
            let above = place as u32 + prime.p;
            if prime.divides(above - one) | prime.divides(above - other) {
                divide_out(index);
            }
        }
        let large = rest.to_u64().filter(|&large| large <= self.max_large)?;
        Some(Relation { root: root.into_parts().1, factors, large })
    }
}

impl Family {
    /// Its first polynomial has every term with a plus.
    fn new(primes: &[Prime], factors: Vec<usize>) -> Self {
        let a: i128 = factors.iter().map(|&index| i128::from(primes[index].p)).product();
        let reduced = |value: i128, p: u32| (value.unsigned_abs() % u128::from(p)) as u64;
        // A term is a root of kn modulo one of a's primes, and is 0 modulo the others.
        let term = |&index: &usize| {
            let Prime { p, root, .. } = primes[index];
            let others = a / i128::from(p);
            let inverse = reduced(others, p).invm(&p.into()).expect("the primes differ");
            others * i128::from(u64::from(root) * inverse % u64::from(p))
        };
        let terms: Vec<_> = factors.iter().map(term).collect();
        let (b, mut shifts) = (terms.iter().sum(), vec![Vec::new(); terms.len()]);
        let (mut roots, mut logarithms) = (Vec::new(), Vec::new());
        for &Prime { p, root, .. } in primes {
            let inverse = reduced(a, p).invm(&p.into());
            let over_a = |value: u64| (value * inverse.unwrap_or(0) % u64::from(p)) as u32;
            for (shifts, &term) in shifts.iter_mut().zip(&terms) {
                shifts.push(over_a(2 * reduced(term, p)));
            }
            let place =
                |root: u32| (over_a(u64::from(root + p) - reduced(b, p)) + LENGTH as u32 / 2) % p;
            roots.push([root, p - root].map(place));
            logarithms.push(inverse.map_or(0, |_| f64::from(p).log2().round() as u8));
        }
        Self { a, b, factors, terms, shifts, roots, logarithms }
    }

    /// Goes from the polynomial before `number` to that one. The signs follow a Gray code, so one of them changes.
    fn move_to(&mut self, number: usize, primes: &[Prime]) {
        if number == 0 {
            return;
        }
        let term = number.trailing_zeros() as usize;
        let falls = number >> term & 2 == 0;
        self.b += if falls { -2 } else { 2 } * self.terms[term];
        for ((roots, &shift), prime) in self.roots.iter_mut().zip(&self.shifts[term]).zip(primes) {
            let shift = if falls { shift } else { prime.p - shift };
            *roots = [add_modulo(roots[0], shift, prime.p), add_modulo(roots[1], shift, prime.p)];
        }
    }
}
