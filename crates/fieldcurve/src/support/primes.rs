//! Which integers are prime, and the primes of a word.

use num_bigint::BigUint;
use num_integer::Integer;
use num_modular::{ModularCoreOps, ModularPow, ModularSymbols};
use num_traits::{One, Zero};

/// Trial division takes these, which leaves only primes below the square of the next.
const SMALL: [u64; 18] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];
const NEXT: u64 = 67;

/// No composite is a strong probable prime to all these bases: below 2^32 by Jaeschke, and below 2^64 by Sinclair.
const BASES: [&[u64]; 2] = [&[2, 7, 61], &[2, 325, 9375, 28178, 450775, 9780504, 1795265022]];

/// Those up to a `limit`, by the sieve of Eratosthenes.
pub(crate) fn primes(limit: u64) -> Vec<u64> {
    // Place i stands for 2i + 1.
    let mut is_composite = vec![false; limit.div_ceil(2) as usize];
    let mut primes = Vec::from_iter((limit >= 2).then_some(2));
    for place in 1..is_composite.len() {
        if !is_composite[place] {
            let (p, square) = (2 * place + 1, (2 * place).saturating_mul(place + 1));
            primes.push(p as u64);
            is_composite.iter_mut().skip(square).step_by(p).for_each(|mark| *mark = true);
        }
    }
    primes
}

/// Miller and Rabin's test, with bases that make it exact.
pub fn is_word_prime(n: u64) -> bool {
    if let Some(&factor) = SMALL.iter().find(|&&p| n.is_multiple_of(p)) {
        return n == factor;
    } else if n < NEXT * NEXT {
        return n != 1;
    }
    let twos = (n - 1).trailing_zeros();
    BASES[usize::from(n >> 32 != 0)].iter().all(|base| {
        let power = base.powm((n - 1) >> twos, &n);
        let squares = std::iter::successors(Some(power), |a| Some(a.mulm(a, &n)));
        power == 1 || squares.take(twos as usize).any(|a| a == n - 1)
    })
}

/// Exact below 2^64, and Baillie-PSW above, which has no known exception.
pub fn is_prime(n: &BigUint) -> bool {
    match u64::try_from(n) {
        Ok(word) => is_word_prime(word),
        Err(_) => {
            SMALL.iter().all(|&p| !(n % p).is_zero()) && passes_base_two(n) && passes_lucas(n)
        }
    }
}

/// Whether the odd `n` is a strong probable prime to the base 2.
fn passes_base_two(n: &BigUint) -> bool {
    let minus_one = n - 1_u8;
    let twos = minus_one.trailing_zeros().expect("n is above 1");
    let power = BigUint::from(2_u8).modpow(&(&minus_one >> twos), n);
    let mut squares =
        std::iter::successors(Some(power.clone()), |a| Some(a * a % n)).take(twos as usize);
    power.is_one() || squares.any(|a| a == minus_one)
}

/// Whether an odd `n` of over 64 bits is an extra strong Lucas probable prime, for Q = 1 and the least P from 3 up whose
/// discriminant P^2 - 4 has the Jacobi symbol -1.
///
/// With n + 1 = d*2^s for an odd d, a prime has U_d = 0 and V_d = ±2, or V_(d*2^r) = 0 for some r below s - 1.
fn passes_lucas(n: &BigUint) -> bool {
    // A square has no such P.
    if n.sqrt().pow(2) == *n {
        return false;
    }
    // The symbol depends only on n modulo four times the discriminant.
    let symbol = |d: u64| d.jacobi(&u64::try_from(n % (4 * d)).expect("it is a remainder"));
    let p = (3..).find(|p| symbol(p * p - 4) == -1).expect("half of them have it");
    let less = |product: BigUint, term: u64| (product + n - term) % n;

    let twos = (n + 1_u8).trailing_zeros().expect("it is not zero");
    let (d, mut v, mut next) = ((n + 1_u8) >> twos, BigUint::from(2_u8), BigUint::from(p));
    for bit in (0..d.bits()).rev() {
        let middle = less(&v * &next, p);
        (v, next) = match d.bit(bit) {
            true => (middle, less(&next * &next, 2)),
            false => (less(&v * &v, 2), middle),
        };
    }
    // The discriminant times U_d is 2*V_(d+1) - P*V_d.
    let is_two = v == 2_u8.into() || &v + 2_u8 == *n;
    if is_two && next * 2_u8 % n == &v * p % n {
        return true;
    }
    std::iter::successors(Some(v), |v| Some(less(v * v, 2)))
        .take(twos as usize - 1)
        .any(|v| v.is_zero())
}

/// The primes of `n`, which is not zero, each as often as it divides it, from the least up.
pub fn prime_factors(n: u64) -> Vec<u64> {
    match n {
        1 => Vec::new(),
        _ if is_word_prime(n) => vec![n],
        _ => {
            let factor =
                SMALL.into_iter().find(|&p| n.is_multiple_of(p)).unwrap_or_else(|| by_rho(n));
            let mut primes = [factor, n / factor].map(prime_factors).concat();
            primes.sort_unstable();
            primes
        }
    }
}

/// The same, each once.
pub(crate) fn prime_divisors(n: usize) -> impl Iterator<Item = usize> {
    let mut primes = prime_factors(n as u64);
    primes.dedup();
    primes.into_iter().map(|prime| prime as usize)
}

/// A proper factor of an odd composite word, by Pollard's rho with Brent's cycles.
fn by_rho(n: u64) -> u64 {
    let walk = |increment: u64| {
        // If the first walk meets all the factors between two looks, they are small.
        let steps_for_a_gcd = if increment == 1 { 64 } else { 1 };
        let (mut walker, mut anchor, mut product) = (2_u64, 2, 1_u64);
        let factor = (1_u64..).find_map(|step| {
            walker = walker.mulm(walker, &n).addm(increment, &n);
            product = product.mulm(walker.abs_diff(anchor), &n);
            if step.is_power_of_two() {
                anchor = walker;
            }
            step.is_multiple_of(steps_for_a_gcd).then(|| product.gcd(&n)).filter(|&gcd| gcd != 1)
        });
        factor.filter(|&factor| factor != n)
    };
    (1..).find_map(walk).expect("some walk parts two factors")
}
