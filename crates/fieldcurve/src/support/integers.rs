//! Roots, powers and remainders of integers.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::primes::is_word_prime;

/// Trial division goes this far.
const SMALL: u32 = 1 << 10;

/// The least prime factor of `n`, if it is small.
pub(crate) fn small_factor(n: &BigUint) -> Option<u32> {
    (2..SMALL).find(|&divisor| (n % divisor).is_zero())
}

/// The least root of `n`, which is at least 2, and the power that it is the root of.
pub(crate) fn least_root(n: &BigUint) -> (BigUint, usize) {
    if let Some(factor) = small_factor(n) {
        let (rest, power) = without_factor(n, &factor.into());
        // Any other root would not be prime, which is all that the caller asks.
        return if rest.is_one() { (factor.into(), power) } else { (n.clone(), 1) };
    }
    let exponents = (2..=n.bits() / u64::from(SMALL.ilog2())).filter(|&k| is_word_prime(k));
    let exact =
        |k: u64| Some((n.nth_root(k as u32), k)).filter(|(root, _)| root.pow(k as u32) == *n);
    match exponents.filter(|&k| may_be_power(n, k)).find_map(exact) {
        Some((root, k)) => {
            let (least, power) = least_root(&root);
            (least, power * k as usize)
        }
        None => (n.clone(), 1),
    }
}

/// A k-th power is one modulo each prime l = 1 mod k too, where only one residue in k is. This costs
/// far less than taking the root.
fn may_be_power(n: &BigUint, k: u64) -> bool {
    let primes = (1..).map(|multiple| multiple * k + 1).filter(|&l| is_word_prime(l));
    primes.take(3).all(|l| (n % l).modpow(&((l - 1) / k).into(), &l.into()).bits() <= 1)
}

/// `n`, divided by `factor` as often as it can be, and how often that is.
pub(crate) fn without_factor(n: &BigUint, factor: &BigUint) -> (BigUint, usize) {
    let (mut rest, mut power) = (n.clone(), 0);
    while (&rest % factor).is_zero() {
        (rest, power) = (rest / factor, power + 1);
    }
    (rest, power)
}

pub(crate) fn log2(n: &BigUint) -> f64 {
    let excess = n.bits().saturating_sub(64);
    (u64::try_from(n >> excess).expect("it has 64 bits") as f64).log2() + excess as f64
}

/// Writes `integer` big-endian, padded with zeros, and makes no other copy of it.
pub(crate) fn write_be(integer: &BigUint, bytes: &mut [u8]) {
    assert!(integer.bits() <= 8 * bytes.len() as u64, "the integer must fit");
    let limbs = integer.iter_u64_digits().chain(std::iter::repeat(0));
    for (place, limb) in bytes.rchunks_mut(8).zip(limbs) {
        place.copy_from_slice(&limb.to_be_bytes()[8 - place.len()..]);
    }
}

/// `base` to an `exponent` above 0, in a ring whose products may fail. A short exponent takes
/// square-and-multiply, and a long one fixed windows.
///
/// `mul` writes the product of two values over a third, or with no second value the square of the first.
pub(crate) fn power_vartime<T: Clone, E>(
    base: &T,
    exponent: &BigUint,
    mut mul: impl FnMut(&T, Option<&T>, &mut T) -> Result<(), E>,
) -> Result<T, E> {
    let width = match exponent.bits() {
        ..=32 => 1,
        33..=128 => 3,
        _ => 4,
    };
    let mut powers = vec![base.clone()];
    for _ in 2..1 << width {
        let mut next = base.clone();
        mul(&powers[powers.len() - 1], Some(base), &mut next)?;
        powers.push(next);
    }
    let windows = exponent.to_radix_be(1 << width);
    let (mut power, mut other) = (powers[usize::from(windows[0]) - 1].clone(), base.clone());
    for &window in &windows[1..] {
        let factor = usize::from(window).checked_sub(1).map(|index| Some(&powers[index]));
        for factor in std::iter::repeat_n(None, width).chain(factor) {
            mul(&power, factor, &mut other)?;
            std::mem::swap(&mut power, &mut other);
        }
    }
    Ok(power)
}

/// A word above 0 that many others are divided by.
#[derive(Clone, Copy)]
pub(crate) struct Divisor {
    pub(crate) value: u64,
    reciprocal: u64,
}

impl Divisor {
    pub(crate) fn new(value: u64) -> Self {
        Self { value, reciprocal: u64::MAX / value }
    }

    /// Barrett's reduction, whose quotient is right or one too low.
    #[inline]
    pub(crate) fn remainder(self, a: u64) -> u64 {
        let rest = a - ((u128::from(a) * u128::from(self.reciprocal)) >> 64) as u64 * self.value;
        rest.min(rest.wrapping_sub(self.value))
    }
}
