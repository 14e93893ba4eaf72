//! The rules that say how far to trust a curve.

use std::fmt;

use num_bigint::BigUint;
use num_traits::One;
use serde::Serialize;

use super::Curve;
use crate::field::FiniteField;

/// A subgroup of fewer bits is unfit.
pub(super) const LEAST_BITS: u64 = 200;
/// One of fewer needs caution.
const AMPLE_BITS: u64 = 224;
pub(super) const MOST_EMBEDDING_DEGREE: u32 = 100;
/// Logarithms in a smaller multiplicative group are within reach, or nearly.
const LEAST_EMBEDDING_BITS: u64 = 2048;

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
        let reasons = self.reasons(self.subgroup_order()?);
        let texts: Vec<_> = reasons.iter().map(|reason| &*reason.text).collect();
        Some(format!(
            "{} {}: {}",
            self.title(),
            reasons.first()?.verdict.in_words(),
            texts.join("; ")
        ))
    }

    /// All but the notes, for the subgroup of order `r`. The worst are first.
    pub(super) fn reasons(&self, r: &BigUint) -> Vec<Reason> {
        use Verdict::{Caution, Unfit};
        let (field, mut reasons) = (self.field(), Vec::new());
        let mut add = |code, verdict, text| reasons.push(Reason { code, verdict, text });

        let size = |least| format!("its subgroup has {} bits, under {least}", r.bits());
        match r.bits() {
            ..LEAST_BITS => add("tiny-group", Unfit, size(LEAST_BITS)),
            LEAST_BITS..AMPLE_BITS => add("small-group", Caution, size(AMPLE_BITS)),
            _ => {}
        }
        if r == field.characteristic() {
            add("anomalous", Unfit, "it is anomalous, so logarithms are easy".into());
        }
        if let Some(degree) = self.embedding_degree(r) {
            let bits = field.order().pow(degree).bits();
            add(
                "transfer",
                if bits < LEAST_EMBEDDING_BITS { Unfit } else { Caution },
                format!("a pairing of degree {degree} moves logarithms to a field of {bits} bits"),
            );
        }
        reasons.sort_by_key(|reason| std::cmp::Reverse(reason.verdict));
        [reasons, self.reasons_of_structure()].concat()
    }

    /// Those that do not depend on the subgroup.
    pub(super) fn reasons_of_structure(&self) -> Vec<Reason> {
        let (field, mut reasons) = (self.field(), Vec::new());
        let mut add = |code, text| reasons.push(Reason { code, verdict: Verdict::Caution, text });
        let degree = self.j_invariant().degree_vartime();
        if degree < field.degree() {
            add("subfield", format!("its j-invariant lies in the subfield of degree {degree}"));
        }
        if let Some(descent) = field.descent_in_words() {
            add("descent", format!("its field {descent}"));
        }
        reasons
    }

    /// Whether it is anomalous, or has a pairing.
    pub(super) fn has_easy_logarithms(&self, r: &BigUint) -> bool {
        r == self.field().characteristic() || self.embedding_degree(r).is_some()
    }

    /// The least k for which r divides q^k - 1, if it is small.
    pub(super) fn embedding_degree(&self, r: &BigUint) -> Option<u32> {
        let q = self.field().order();
        let powers = std::iter::successors(Some(q % r), |power| Some(power * q % r));
        (1..=MOST_EMBEDDING_DEGREE).zip(powers).find(|(_, power)| power.is_one()).map(|(k, _)| k)
    }
}

impl FiniteField {
    /// What any curve over it has to answer for, by the rules of an audit.
    #[doc(hidden)]
    pub fn caveat_for_curves(&self) -> String {
        let size = match (self.order() - 1_u8).bits() {
            ..LEAST_BITS => Some("too small for keys".to_owned()),
            LEAST_BITS..AMPLE_BITS => Some("small for keys".to_owned()),
            _ => None,
        };
        let structure = match self.descent_in_words() {
            Some(descent) => format!("it {descent}"),
            None if self.definition().is_binary() => "NIST has deprecated binary curves".into(),
            None if self.degree() == 1 => "no attack is known to use the field".into(),
            None => format!("Weil descent: {}", weil_descent(self, None)),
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

    fn descent_in_words(&self) -> Option<String> {
        let estimate = |Descent { degree, bits }| format!("2^{bits:.0} at degree {degree}");
        let estimates = self.descents().map(estimate).collect::<Vec<_>>().join(", ");
        let words =
            format!("invites index calculus over a subfield ({estimates}, before constants)");
        (!estimates.is_empty()).then_some(words)
    }
}

/// What the literature says of the attack of Gaudry, Hess and Smart, for this field and a curve of this `order`.
pub(super) fn weil_descent(field: &FiniteField, order: Option<&BigUint>) -> &'static str {
    let (degree, is_binary) = (field.degree(), field.definition().is_binary());
    let is_prime = num_prime::nt_funcs::is_prime64(degree as u64);
    match degree {
        1 => "does not apply to a prime field",
        _ if is_binary && is_prime => "few curves, if any, are open to it at a prime degree",
        _ if is_binary => "some curves are open to it at a composite binary degree",
        11.. if is_prime => "fails for a prime degree of 11 or more",
        _ if is_prime => "some curves are open to it at the degrees 2, 3, 5 and 7",
        _ if degree % 6 == 0 && order.is_some_and(|order| (order % 4_u8).bits() == 0) => {
            "4 divides the order, so an isogenous curve may be open to Joux and Vitse's attack"
        }
        _ if degree % 4 == 0 => "many curves are open to it where 4 divides the degree",
        _ => "Joux and Vitse's attack applies in theory to any composite degree",
    }
}

pub(super) fn log2(n: &BigUint) -> f64 {
    let excess = n.bits().saturating_sub(64);
    (u64::try_from(n >> excess).expect("it has 64 bits") as f64).log2() + excess as f64
}
