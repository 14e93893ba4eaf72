//! Fields of about one size, chosen as Lim and Hwang chose theirs.

use fieldcurve::internals::{is_prime, is_word_prime, prime_factors};
use fieldcurve::{BigUint, Error, FiniteField};

/// So many degrees are taken for each word, and so many more whose sums fit two words.
const LOWEST_DEGREES: usize = 2;
const FITTING_DEGREES: usize = 2;

/// A field may fall short of the size by this share, as 8 coefficients of 31 bits do of 256.
const SHORTFALL: f64 = 0.04;

/// The greatest constant term of a modulus, and the same where there is little or no choice of the prime.
const MAX_CONSTANT: u32 = 7;
const MAX_CONSTANT_FOR_FEW_PRIMES: u32 = 31;

pub(super) struct Choice {
    pub(super) field: FiniteField,
    /// For an extension: the word, and the length of the largest unreduced coefficient of a product.
    pub(super) word_and_sum_bits: Option<(u32, u64)>,
}

/// How often 2 divides `n` - 1, for an `n` above 1.
pub(super) fn two_adicity(n: &BigUint) -> u64 {
    (n - 1_u8).trailing_zeros().expect("it is not zero")
}

/// The primes 2^`bits` - c of that length, the largest first. Either c is small, or 2^`twos` divides p - 1.
fn primes(bits: u32, twos: u32) -> impl Iterator<Item = BigUint> {
    let count = match twos {
        ..=1 => 1_u64 << ((bits / 2).min(32) - 1),
        _ => bits.checked_sub(twos.saturating_add(1)).map_or(0, |free| 1 << free.min(32)),
    };
    let candidate =
        move |j: u64| (BigUint::from(1_u8) << bits) + 1_u8 - (BigUint::from(j) << twos.max(1));
    (1..=count).map(candidate).filter(is_prime)
}

/// GF(p^n) by z^n - w, or with `is_trinomial` by z^n - z - w, for the least w up to `max_w` that serves. With it comes
/// the length of the largest unreduced coefficient of a product.
fn sparse_extension(
    p: &BigUint,
    n: u32,
    is_trinomial: bool,
    max_w: u32,
) -> Option<(FiniteField, u64)> {
    // A binomial needs each prime of the degree to divide p - 1.
    if !is_trinomial && prime_factors(n.into()).iter().any(|&l| (p % l).bits() != 1) {
        return None;
    }
    // A coefficient sums at most 1 + (n - 1)*w products, or with a trinomial n more.
    let (middle, extra) = if is_trinomial { ("-z", n) } else { ("", 0) };
    (2..=max_w).find_map(|w| {
        let field = FiniteField::new(&format!("GF({p})[z]/(z^{n}{middle}-{w})")).ok()?;
        Some((field, ((p - 1_u8).pow(2) * (1 + (n - 1) * w + extra)).bits()))
    })
}

/// The largest such prime that has a binomial, or else a trinomial.
fn extension(bits: u32, degree: u32, word: u32, twos: u32) -> Option<Choice> {
    let max_w = if twos > 1 { MAX_CONSTANT_FOR_FEW_PRIMES } else { MAX_CONSTANT };
    let (field, sum_bits) = [false, true].into_iter().find_map(|is_trinomial| {
        primes(bits, twos).take(64).find_map(|p| sparse_extension(&p, degree, is_trinomial, max_w))
    })?;
    Some(Choice { field, word_and_sum_bits: Some((word, sum_bits)) })
}

/// Weil descent and index calculus gain nothing there.
fn is_safe(degree: u32) -> bool {
    degree > 10 && is_word_prime(degree.into())
}

fn extensions(size: u32, word: u32, twos: u32) -> Vec<Choice> {
    // Vectors of 32 bits are fastest with one to spare.
    let most_bits = if word == 32 { 31 } else { word };
    let shapes = (2..).map(|degree| (size.div_ceil(degree).min(most_bits), degree));
    let shapes = (shapes.take_while(|&(bits, _)| bits > word / 2))
        .map(|(bits, degree)| (bits - u32::from(bits * degree > 1024), degree))
        .filter(|&(bits, degree)| f64::from(bits * degree) >= f64::from(size) * (1.0 - SHORTFALL));

    let (mut choices, mut fitting, mut has_safe_degree) = (Vec::new(), 0, false);
    for (bits, degree) in shapes {
        let is_safe = is_safe(degree);
        let is_wanted = choices.len() < LOWEST_DEGREES || (is_safe && !has_safe_degree);
        // The sum has at least these bits.
        let may_fit = 2 * bits + degree.ilog2() < 2 * word && fitting < FITTING_DEGREES;
        let Some(choice) =
            (is_wanted || may_fit).then(|| extension(bits, degree, word, twos)).flatten()
        else {
            continue;
        };
        if is_wanted || choice.fits() {
            fitting += usize::from(choice.fits());
            has_safe_degree |= is_safe;
            choices.push(choice);
        }
    }
    choices
}

impl Choice {
    pub(super) fn fits(&self) -> bool {
        self.word_and_sum_bits.is_some_and(|(word, bits)| bits <= 2 * u64::from(word))
    }
}

/// Extensions for each of the `words` and a prime field, where 2^`twos` divides p - 1. If that asks for nothing, also a
/// binary field of the nearest prime degree.
pub(super) fn of_size(size: u32, words: &[u32], twos: u32) -> Result<Vec<Choice>, Error> {
    let degrees = (2..=1024_u32).filter(|&degree| is_word_prime(degree.into()));
    let degree = degrees.min_by_key(|degree| degree.abs_diff(size)).expect("there are some");
    let prime = primes(size, twos).next().map(|p| FiniteField::new(&format!("GF({p})")));
    let binary = (twos == 0).then(|| FiniteField::sparse_binary(degree as usize));
    let rivals = prime
        .into_iter()
        .chain(binary)
        .map(|field| Ok(Choice { field: field?, word_and_sum_bits: None }));
    words.iter().flat_map(|&word| extensions(size, word, twos)).map(Ok).chain(rivals).collect()
}

/// Fields GF(p^n) where 2^`twos` divides q - 1: the lowest degrees that reach the `size`, and the lowest safe one. Past
/// the first degree, none has over twice that size. The `word` holds p, if one does.
pub(super) fn over_prime(
    p: &BigUint,
    size: u32,
    word: Option<u32>,
    twos: u32,
) -> Result<Vec<Choice>, Error> {
    let bits = |degree: u32| (p.pow(degree) - 1_u8).bits();
    let reaches = |&degree: &u32| {
        bits(degree) as f64 >= f64::from(size) * (1.0 - SHORTFALL) && bits(degree + 1) > size.into()
    };
    let lowest = (1..).find(reaches).expect("they are endless");
    let is_near = |&degree: &u32| {
        bits(degree) <= 1024 && (degree == lowest || bits(degree) <= 2 * u64::from(size))
    };
    let fitting =
        (lowest..).take_while(is_near).filter(|&degree| two_adicity(&p.pow(degree)) >= twos.into());
    let mut degrees: Vec<_> = fitting.clone().take(LOWEST_DEGREES).collect();
    degrees.extend(
        fitting.into_iter().find(|&degree| is_safe(degree)).filter(|safe| !degrees.contains(safe)),
    );

    let choice = |degree: u32| {
        let mut sparse = [false, true].into_iter().filter(|_| degree > 1 && p.bit(0));
        let (field, sum_bits) = match sparse.find_map(|is_trinomial| {
            sparse_extension(p, degree, is_trinomial, MAX_CONSTANT_FOR_FEW_PRIMES)
        }) {
            Some((field, sum_bits)) => (field, Some(sum_bits)),
            None if p.bit(0) => (FiniteField::new(&format!("GF({p}^{degree})"))?, None),
            None => (FiniteField::sparse_binary(degree as usize)?, None),
        };
        Ok(Choice { field, word_and_sum_bits: word.zip(sum_bits) })
    };
    degrees.into_iter().map(choice).collect()
}
