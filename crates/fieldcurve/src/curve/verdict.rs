//! The rules that say how far to trust a curve.

use std::fmt;

use num_bigint::BigUint;
use num_traits::One;
use serde::Serialize;

use super::ghs::Cover;
use super::{Curve, Point};
use crate::field::FiniteField;
use crate::support::integers::{log2, without_factor};
use crate::support::primes::{is_word_prime, prime_divisors};

/// A subgroup of fewer bits is unfit.
pub(super) const MIN_BITS: u64 = 200;
/// One of fewer needs caution.
const AMPLE_BITS: u64 = 224;
pub(super) const MAX_EMBEDDING_DEGREE: u32 = 100;
/// Logarithms in a smaller multiplicative group are within reach, or nearly.
const MIN_EMBEDDING_BITS: u64 = 2048;
/// In a smaller characteristic they take quasi-polynomial time (Barbulescu, Gaudry, Joux and Thomé).
pub(super) const MIN_EMBEDDING_CHARACTERISTIC: u32 = 1 << 16;

/// How far to trust a curve, from the best to the worst. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// No rule speaks against it.
    Ok,
    /// It is small, or has a structure that attacks could use.
    Caution,
    /// It must not protect anything.
    Unfit,
}

impl Verdict {
    /// What follows the curve's name in a sentence.
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Ok => "has no weakness that these rules know of",
            Self::Caution => "needs caution",
            Self::Unfit => "is unfit for keys",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

/// One rule that applies to a curve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// Such as `tiny-group`.
    pub code: &'static str,
    /// What it makes of the curve. A mere note has [`Verdict::Ok`].
    pub verdict: Verdict,
    /// For people.
    pub text: String,
}

/// Gaudry's and Diem's index calculus over one subfield.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Descent {
    /// That of the curve's field over it.
    pub(super) degree: usize,
    /// log2 of the cost q^(2 - 2/degree), without its constant.
    pub(super) bits: f64,
}

impl Curve {
    /// One line on why not to trust keys on this curve, unless its [verdict](Self::audit) is `ok`.
    pub fn key_warning(&self) -> Option<String> {
        let r = self.subgroup_order()?;
        let cover = self.field().invites_descent().then(|| self.cover(r, self.order())).flatten();
        let reasons = self.reasons(r, cover.as_ref());
        let texts: Vec<_> = reasons.iter().map(|reason| &*reason.text).collect();
        Some(format!(
            "{} {}: {}",
            self.title(),
            reasons.first()?.verdict.in_words(),
            texts.join("; ")
        ))
    }

    /// All but the notes, for the subgroup of order `r`. The worst are first.
    pub(super) fn reasons(&self, r: &BigUint, cover: Option<&Cover>) -> Vec<Reason> {
        use Verdict::{Caution, Unfit};
        let (field, mut reasons) = (self.field(), Vec::new());
        let mut add = |code, verdict, text| reasons.push(Reason { code, verdict, text });

        let size = |least| format!("its subgroup has {} bits, under {least}", r.bits());
        match r.bits() {
            ..MIN_BITS => add("tiny-group", Unfit, size(MIN_BITS)),
            MIN_BITS..AMPLE_BITS => add("small-group", Caution, size(AMPLE_BITS)),
            _ => {}
        }
        if r == field.characteristic() {
            add("anomalous", Unfit, "it is anomalous, so logarithms are easy".into());
        }
        reasons.extend(self.transfer(r));
        reasons.extend(self.reasons_of_structure(cover));
        reasons.sort_by_key(|reason| std::cmp::Reverse(reason.verdict));
        reasons
    }

    /// The embedding degree k if it is small, and the order of the field of a pairing's values. That is the least
    /// GF(p^m) with a subgroup of order `r`. Over an extension it may be far smaller than GF(q^k), as Hitt showed.
    pub(super) fn pairing_field(&self, r: &BigUint) -> Option<(u32, BigUint)> {
        let (k, p) = (self.embedding_degree(r)?, self.field().characteristic());
        let mut m = k as usize * self.field().degree();
        for prime in prime_divisors(m) {
            while m.is_multiple_of(prime) && p.modpow(&(m / prime).into(), r).is_one() {
                m /= prime;
            }
        }
        Some((k, p.pow(m as u32)))
    }

    fn transfer(&self, r: &BigUint) -> Option<Reason> {
        let ((k, order), p) = (self.pairing_field(r)?, self.field().characteristic());
        let (bits, is_small) = (order.bits(), *p < MIN_EMBEDDING_CHARACTERISTIC.into());
        let text = format!("a pairing of degree {k} moves logarithms to a field of {bits} bits");
        let (verdict, text) = match bits {
            ..MIN_EMBEDDING_BITS => (Verdict::Unfit, text),
            _ if is_small => {
                let cause = "in whose small characteristic they take quasi-polynomial time";
                (Verdict::Unfit, format!("{text}, {cause}"))
            }
            _ => (Verdict::Caution, text),
        };
        Some(Reason { code: "transfer", verdict, text })
    }

    /// Those that come from subfields, given the subgroup's `cover` if it has one.
    pub(super) fn reasons_of_structure(&self, cover: Option<&Cover>) -> Vec<Reason> {
        let (field, mut reasons) = (self.field(), Vec::new());
        let mut add = |code, verdict, text| reasons.push(Reason { code, verdict, text });
        let degree = self.j_invariant().degree_vartime();
        if degree < field.degree() {
            let text = format!("its j-invariant lies in the subfield of degree {degree}");
            add("subfield", Verdict::Caution, text);
        }
        match (field.descent_in_words(), cover) {
            (None, _) => {}
            (_, Some(cover)) => add("descent", Verdict::Unfit, format!("Weil descent {cover}")),
            (Some(words), None) => add("descent", Verdict::Caution, format!("its field {words}")),
        }
        reasons
    }

    /// The cheapest cover of the subgroup of prime order `r`, if one is within reach.
    pub(super) fn cover(&self, r: &BigUint, order: Option<&BigUint>) -> Option<Cover> {
        let is_ordinary_binary =
            self.field().definition().is_binary() && !self.coefficients()[0].is_zero();
        is_ordinary_binary.then(|| self.cheapest_cover(&self.point_of_order(r, order)?))?
    }

    /// One whose order is a power of `r`: from the generator, or else from a random point. Without the
    /// curve's `order`, the generator must have the order `r`.
    fn point_of_order(&self, r: &BigUint, order: Option<&BigUint>) -> Option<Point> {
        let Some(order) = order else { return self.generator() };
        let (cofactor, _) = without_factor(order, r);
        let points = self.generator().into_iter().chain(self.random_points(0).take(64));
        points.map(|point| point.mul_unreduced(&cofactor)).find(|point| !point.is_infinity())
    }

    /// Whether it is anomalous, or has a pairing.
    pub(super) fn has_easy_logarithms(&self, r: &BigUint) -> bool {
        r == self.field().characteristic() || self.embedding_degree(r).is_some()
    }

    /// The least k for which r divides q^k - 1, if it is small.
    pub(super) fn embedding_degree(&self, r: &BigUint) -> Option<u32> {
        let q = self.field().order();
        let powers = std::iter::successors(Some(q % r), |power| Some(power * q % r));
        (1..=MAX_EMBEDDING_DEGREE).zip(powers).find(|(_, power)| power.is_one()).map(|(k, _)| k)
    }
}

impl FiniteField {
    /// What any curve over it has to answer for, by the rules of an audit.
    pub fn caveat_for_curves(&self) -> String {
        let size = match (self.order() - 1_u8).bits() {
            ..MIN_BITS => Some("too small for keys".to_owned()),
            MIN_BITS..AMPLE_BITS => Some("small for keys".to_owned()),
            _ => None,
        };
        let structure = match self.descent_in_words() {
            Some(descent) => format!("it {descent}"),
            None if self.definition().is_binary() => "NIST has deprecated binary curves".into(),
            None if self.degree() == 1 => "no attack is known to use the field".into(),
            None => format!("Weil descent: {}", weil_descent(self, None, None)),
        };
        size.into_iter().chain([structure]).collect::<Vec<_>>().join("; ")
    }

    /// Degree 2 gains nothing, and above 10 the constant is out of all reach.
    pub(super) fn descents(&self) -> impl Iterator<Item = Descent> {
        (3..=10).filter(|&degree| self.degree().is_multiple_of(degree)).map(|degree| {
            let n = degree as f64;
            Descent { degree, bits: log2(self.order()) / n * (2.0 - 2.0 / n) }
        })
    }

    /// Weil descent gains nothing at degree 2, and fails at a prime degree from 11 on.
    fn invites_descent(&self) -> bool {
        let degree = self.degree();
        degree > 2 && (degree < 11 || !is_word_prime(degree as u64))
    }

    fn descent_in_words(&self) -> Option<String> {
        let estimate = |Descent { degree, bits }| format!("2^{bits:.0} at degree {degree}");
        let estimates = self.descents().map(estimate).collect::<Vec<_>>().join(", ");
        self.invites_descent().then(|| match estimates.is_empty() {
            true => {
                format!("has the composite degree {}, which invites Weil descent", self.degree())
            }
            false => {
                format!("invites index calculus over a subfield ({estimates}, before constants)")
            }
        })
    }
}

/// What is known of the attack of Gaudry, Hess and Smart, for this field and a curve with this `order`
/// and `cover`. It speaks of a danger only where the verdict does.
pub(super) fn weil_descent(
    field: &FiniteField,
    order: Option<&BigUint>,
    cover: Option<&Cover>,
) -> String {
    if let Some(cover) = cover {
        return cover.to_string();
    }
    let (degree, is_binary) = (field.degree(), field.definition().is_binary());
    let words = match degree {
        1 => "does not apply to a prime field",
        2 => "gains nothing at degree 2",
        _ if is_binary && !field.invites_descent() => {
            "finds no cover within reach at this prime degree"
        }
        _ if !field.invites_descent() => "fails for a prime degree of 11 or more",
        _ if is_word_prime(degree as u64) => "some curves are open to it at the degrees 3, 5 and 7",
        _ if is_binary => "some curves are open to it at a composite binary degree",
        _ if degree % 6 == 0 && order.is_some_and(|order| (order % 4_u8).bits() == 0) => {
            "4 divides the order, so an isogenous curve may be open to Joux and Vitse's attack"
        }
        _ if degree % 4 == 0 => "many curves are open to it where 4 divides the degree",
        _ => "Joux and Vitse's attack applies in theory to any composite degree",
    };
    words.to_owned()
}
