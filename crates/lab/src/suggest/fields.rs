//! Fields of about one size, chosen as Lim and Hwang chose theirs.

use fieldcurve::{BigUint, Error, FiniteField};
use num_prime::nt_funcs::{factorize64, is_prime, is_prime64};

/// So many degrees are taken for each word, and so many more whose sums fit two words.
const LOWEST_DEGREES: usize = 2;
const FITTING_DEGREES: usize = 2;

/// A field may fall short of the size by this share, as 8 coefficients of 31 bits do of 256.
const SHORTFALL: f64 = 0.04;

pub(super) struct Choice {
    pub(super) field: FiniteField,
    /// For an extension: the word, and the length of the largest unreduced coefficient of a product.
    pub(super) word_and_sum_bits: Option<(u32, u64)>,
}

/// The c for which 2^`bits` - c is a prime, the least first.
fn offsets(bits: u32) -> impl Iterator<Item = (u64, BigUint)> {
    let small = (1..1 << (bits / 2).min(32)).step_by(2);
    let pairs = small.map(move |c: u64| (c, (BigUint::from(1_u8) << bits) - c));
    pairs.filter(|(_, p)| is_prime(p, None).probably())
}

/// The largest such prime that has a binomial z^n - w with a small w, or else z^n - z - w.
fn extension(bits: u32, degree: u32, word: u32) -> Option<Choice> {
    // A coefficient sums at most 1 + (n - 1)*w products, or with a trinomial n more.
    let with_tail = |middle: &str, extra: u32| {
        // A binomial needs each prime of the degree to divide p - 1.
        let has_binomials =
            |p: &BigUint| factorize64(degree.into()).keys().all(|&l| (p % l).bits() == 1);
        let mut primes =
            offsets(bits).take(64).filter(|(_, p)| !middle.is_empty() || has_binomials(p));
        primes.find_map(|(c, p)| {
            (2..=7_u32).find_map(|w| {
                let field =
                    FiniteField::new(&format!("GF(2^{bits}-{c})[z]/(z^{degree}{middle}-{w})"));
                let sum = (&p - 1_u8).pow(2) * (1 + (degree - 1) * w + extra);
                Some(Choice { field: field.ok()?, word_and_sum_bits: Some((word, sum.bits())) })
            })
        })
    };
    with_tail("", 0).or_else(|| with_tail("-z", degree))
}

fn extensions(size: u32, word: u32) -> Vec<Choice> {
    // Vectors of 32 bits are fastest with one to spare.
    let most_bits = if word == 32 { 31 } else { word };
    let shapes = (2..).map(|degree| (size.div_ceil(degree).min(most_bits), degree));
    let shapes = (shapes.take_while(|&(bits, _)| bits > word / 2))
        .map(|(bits, degree)| (bits - u32::from(bits * degree > 1024), degree))
        .filter(|&(bits, degree)| f64::from(bits * degree) >= f64::from(size) * (1.0 - SHORTFALL));

    let (mut choices, mut fitting, mut has_safe_degree) = (Vec::new(), 0, false);
    for (bits, degree) in shapes {
        let is_safe = degree > 10 && is_prime64(degree.into());
        let is_wanted = choices.len() < LOWEST_DEGREES || (is_safe && !has_safe_degree);
        // The sum has at least these bits.
        let may_fit = 2 * bits + degree.ilog2() < 2 * word && fitting < FITTING_DEGREES;
        let Some(choice) = (is_wanted || may_fit).then(|| extension(bits, degree, word)).flatten()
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

/// Extensions for each of the `words`, a prime field, and a binary field of the nearest prime degree.
pub(super) fn of_size(size: u32, words: &[u32]) -> Result<Vec<Choice>, Error> {
    let (c, _) = offsets(size).next().expect("primes are not so sparse");
    let degrees = (2..=1024_u32).filter(|&degree| is_prime64(degree.into()));
    let degree = degrees.min_by_key(|degree| degree.abs_diff(size)).expect("there are some");
    let rivals = [
        FiniteField::new(&format!("GF(2^{size}-{c})"))?,
        FiniteField::sparse_binary(degree as usize)?,
    ];
    let rivals = rivals.map(|field| Choice { field, word_and_sum_bits: None });
    Ok(words.iter().flat_map(|&word| extensions(size, word)).chain(rivals).collect())
}
