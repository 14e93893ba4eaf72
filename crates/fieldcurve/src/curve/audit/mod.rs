//! All that bears on a curve's security, with what was computed kept apart from what was not.

mod report;

use std::f64::consts::PI;
use std::time::Duration;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use serde::{Serialize, Serializer};

use super::count::lifted_trace;
use super::model::whole;
use super::verdict::{Descent, LEAST_BITS, log2, weil_descent};
use super::{Curve, Reason, Verdict};
use crate::error::Error;
use crate::integers::{Factors, factorise};
use crate::patience::Patience;

/// What [`Curve::audit`] found. It displays as a report, and serializes as the command's JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Audit {
    curve: String,
    field: String,
    computed: Computed,
    estimates: Estimates,
    /// What ran out of time, or could not be counted.
    unknown: Vec<String>,
    verdict: Verdict,
    reasons: Vec<Reason>,
}

#[derive(Clone, Debug, Serialize)]
struct Computed {
    order: Option<Hex>,
    subgroup_order: Hex,
    cofactor: Option<Hex>,
    /// Whether there is one, which has then been checked.
    generator: bool,
    twist_order: Option<Hex>,
    twist_largest_prime: Option<Hex>,
    /// `None` if it is over 100.
    embedding_degree: Option<u32>,
    anomalous: bool,
    supersingular: Option<bool>,
    /// The degree over GF(p) of the proper subfield that holds j.
    j_subfield_degree: Option<usize>,
    /// The order of the group that rho can walk modulo.
    automorphisms: u64,
}

#[derive(Clone, Debug, Serialize)]
struct Estimates {
    /// log2 of the additions that Pollard's rho takes.
    rho_bits: f64,
    index_calculus: Vec<Descent>,
    weil_descent: &'static str,
}

#[derive(Clone, Debug)]
struct Hex(BigUint);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:#x}", self.0))
    }
}

impl Audit {
    /// The worst of the reasons.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The rules that apply, the worst first.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }
}

impl Curve {
    /// Checks the order and the generator, and says how far to trust the curve. It counts the points
    /// if they are not known, and gives each number that it must factor the time `for_factoring`.
    ///
    /// ```
    /// use fieldcurve::{Curve, Patience, Verdict};
    ///
    /// let audit = Curve::named("P-192")?.audit(Default::default(), Patience::default())?;
    /// assert_eq!((audit.verdict(), audit.reasons()[0].code), (Verdict::Unfit, "tiny-group"));
    /// # Ok::<(), fieldcurve::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If patience runs out, or the order of the subgroup is not stated and cannot be found.
    pub fn audit(&self, for_factoring: Duration, patience: Patience<'_>) -> Result<Audit, Error> {
        let (field, mut unknown, mut notes) = (self.field(), Vec::new(), Vec::new());
        let order = match self.count_points(patience) {
            Err(Error::Pari(cause)) if self.subgroup_order().is_some() => {
                unknown.push(format!("the cofactor and the twist: {cause}"));
                None
            }
            order => Some(order?),
        };
        let factors = |n: &BigUint| self.factors(n, for_factoring, patience);
        let r = match (self.subgroup_order(), &order) {
            // A curve of the catalogue has not been through this.
            (Some(r), _) => self.with_subgroup(r, self.cofactor().as_ref()).map(|_| r.clone())?,
            (None, order) => {
                let order = order.as_ref().expect("it was counted");
                self.largest_subgroup(order, factors(order)?)?
            }
        };

        let cofactor = order.as_ref().map(|order| order / &r);
        if let Some(cofactor) = cofactor.as_ref().filter(|cofactor| cofactor.bits() > 1) {
            let text = format!(
                "its cofactor is {}, so check that points are in the subgroup",
                report::number(cofactor)
            );
            notes.push(Reason { code: "cofactor", verdict: Verdict::Ok, text });
        }
        let twist_order = order.as_ref().map(|order| self.twist_order(order));
        let twist = twist_order.as_ref().map(factors).transpose()?.unwrap_or_default();
        let (prime, composite) = (twist.primes.last(), twist.composites.last());
        if let Some(bound) = prime.max(composite).filter(|bound| bound.bits() < LEAST_BITS) {
            let text = format!(
                "its twist has no prime factor of over {} bits, so check that points are on the curve",
                bound.bits()
            );
            notes.push(Reason { code: "weak-twist", verdict: Verdict::Ok, text });
        }
        if let Some(composite) = composite.filter(|_| composite > prime) {
            let bits = composite.bits();
            unknown.push(format!(
                "the twist's largest prime: a composite of {bits} bits did not split in time"
            ));
        }

        let automorphisms = self.automorphisms(&r);
        let j_degree = self.j_invariant().degree_vartime();
        let is_supersingular =
            |order| self.trace_for(order).magnitude().is_multiple_of(field.characteristic());
        let reasons = [self.reasons(&r), notes].concat();
        Ok(Audit {
            curve: self.title(),
            field: field.to_string(),
            estimates: Estimates {
                rho_bits: (log2(&r) + (PI / 2.0 / automorphisms as f64).log2()) / 2.0,
                index_calculus: field.descents().collect(),
                weil_descent: weil_descent(field, order.as_ref()),
            },
            computed: Computed {
                supersingular: order.as_ref().map(is_supersingular),
                order: order.clone().map(Hex),
                cofactor: cofactor.map(Hex),
                generator: self.generator().is_some(),
                twist_order: twist_order.map(Hex),
                twist_largest_prime: prime.filter(|_| prime > composite).cloned().map(Hex),
                embedding_degree: self.embedding_degree(&r),
                anomalous: r == *field.characteristic(),
                j_subfield_degree: Some(j_degree).filter(|&degree| degree < field.degree()),
                automorphisms,
                subgroup_order: Hex(r),
            },
            unknown,
            verdict: reasons.first().map_or(Verdict::Ok, |reason| reason.verdict),
            reasons,
        })
    }

    /// The orders over the fields between j's and ours are likely to share factors with `n`.
    fn factors(
        &self,
        n: &BigUint,
        limit: Duration,
        patience: Patience<'_>,
    ) -> Result<Factors, Error> {
        const WORK: &str = "auditing the curve";
        let mut hints = Vec::new();
        if let Some(subfield) = self.subfield_at_hand() {
            let (t, q, degree) = (&subfield.ring.trace, &subfield.ring.q, subfield.ring.degree);
            for between in (1..degree).filter(|&between| degree.is_multiple_of(between)) {
                let (middle, (trace, _)) =
                    (q.pow(between as u32) + 1_u8, lifted_trace(t, q, between));
                hints.extend(
                    [&middle - &trace, middle + trace].map(|order: BigInt| order.into_parts().1),
                );
            }
        }
        let is_over = || patience.check(WORK).is_err();
        let for_this = Patience::default().until(&is_over).within(limit);
        let factors = factorise(n, &hints, self.field().builder(), for_this);
        patience.check(WORK).map(|()| factors)
    }

    /// The largest prime that divides the order of the generator, or else of the group.
    fn largest_subgroup(&self, order: &BigUint, factors: Factors) -> Result<BigUint, Error> {
        let matters = |factor: &BigUint| {
            let rest = std::iter::successors(Some(order.clone()), |rest| {
                rest.is_multiple_of(factor).then(|| rest / factor)
            });
            let rest = rest.last().expect("there is a first");
            self.generator().is_none_or(|generator| !generator.is_killed_by(&rest))
        };
        let [prime, composite] =
            [factors.primes, factors.composites].map(|list| list.into_iter().rfind(matters));
        match composite.filter(|composite| Some(composite) > prime.as_ref()) {
            None => prime.ok_or_else(|| Error::InvalidCurve("the curve has only one point".into())),
            Some(composite) => Err(Error::Mismatch(format!(
                "the curve has {order} points, and a factor of {} bits did not split in time: \
                 state its subgroup_order, or allow more time",
                composite.bits()
            ))),
        }
    }

    /// Negation, the units of j = 0 or 1728, and a Frobenius map act on the subgroup as roots of unity
    /// modulo r.
    fn automorphisms(&self, r: &BigUint) -> u64 {
        let (field, j) = (self.field(), self.j_invariant());
        let has_root = |order: u8| (field.order() % order).bits() == 1;
        let units: u64 = match () {
            () if j.is_zero() && has_root(3) => 6,
            () if j == whole(field, 1728) && has_root(4) => 4,
            () => 2,
        };
        let frobenius = 2 * (field.degree() / j.degree_vartime()) as u64;
        let acting = BigUint::from(units.lcm(&frobenius)).gcd(&(r - 1_u8));
        acting.try_into().expect("it divides a word")
    }
}
