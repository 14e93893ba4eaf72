//! The rules that say how far to trust a curve.

use num_bigint::BigUint;
use num_traits::One;

use super::Curve;

/// A subgroup of fewer bits is unfit, and one of fewer than the second needs caution.
const SUBGROUP_BITS: [u64; 2] = [200, 224];
const MOST_EMBEDDING_DEGREE: u32 = 100;
/// Logarithms in a smaller multiplicative group are within reach, or nearly.
const LEAST_EMBEDDING_BITS: u64 = 2048;
const DESCENT_DEGREES: std::ops::RangeInclusive<usize> = 3..=10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Caution,
    Unfit,
}

/// One rule that applies.
pub(crate) struct Reason {
    pub(crate) verdict: Verdict,
    pub(crate) text: String,
}

impl Curve {
    /// One line on why not to trust keys on this curve, unless nothing is known against them.
    pub fn key_warning(&self) -> Option<String> {
        let mut reasons = self.reasons(self.subgroup_order()?);
        reasons.sort_by_key(|reason| std::cmp::Reverse(reason.verdict));
        let verdict = match reasons.first()?.verdict {
            Verdict::Unfit => "is unfit for keys",
            Verdict::Caution => "needs caution",
        };
        let texts: Vec<_> = reasons.into_iter().map(|reason| reason.text).collect();
        Some(format!("{} {verdict}: {}", self.title(), texts.join("; ")))
    }

    /// For the subgroup of order `r`.
    pub(crate) fn reasons(&self, r: &BigUint) -> Vec<Reason> {
        use Verdict::{Caution, Unfit};
        let (field, mut reasons) = (self.field(), Vec::new());
        let mut note = |verdict, text| reasons.push(Reason { verdict, text });

        if let Some(missed) = SUBGROUP_BITS.iter().position(|&least| r.bits() < least) {
            let (bits, least) = (r.bits(), SUBGROUP_BITS[missed]);
            note([Unfit, Caution][missed], format!("its subgroup has {bits} bits, under {least}"));
        }
        if r == field.characteristic() {
            note(Unfit, "it is anomalous, so logarithms are easy".into());
        }
        if let Some(degree) = embedding_degree(field.order(), r) {
            let bits = field.order().pow(degree).bits();
            note(
                if bits < LEAST_EMBEDDING_BITS { Unfit } else { Caution },
                format!("a pairing of degree {degree} moves logarithms to a field of {bits} bits"),
            );
        }
        if let Some(degree) = self.subfield_degrees().next() {
            let text = format!("its j-invariant lies in the subfield of degree {degree}");
            note(Caution, text);
        }
        if let Some(degree) = DESCENT_DEGREES.clone().find(|&d| field.degree().is_multiple_of(d)) {
            let text = format!(
                "its field has degree {degree} over a subfield, which invites Weil descent"
            );
            note(Caution, text);
        }
        reasons
    }
}

/// The least k for which r divides q^k - 1, if it is small.
fn embedding_degree(q: &BigUint, r: &BigUint) -> Option<u32> {
    let powers = std::iter::successors(Some(q % r), |power| Some(power * q % r));
    (1..=MOST_EMBEDDING_DEGREE).zip(powers).find(|(_, power)| power.is_one()).map(|(k, _)| k)
}
