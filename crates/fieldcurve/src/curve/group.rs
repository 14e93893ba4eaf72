//! A curve's generator and orders, and the checks on them.

use num_bigint::BigUint;

use super::{Curve, CurveForm, Point};
use crate::curve::catalogue;
use crate::support::error::Error;
use crate::support::primes::is_prime;
use fieldcurve_kernels::RawPoint;

/// What is known, and has been checked.
#[derive(Clone, Default)]
pub(super) struct Group {
    pub(super) generator: Option<RawPoint>,
    pub(super) subgroup_order: Option<BigUint>,
    pub(super) order: Option<BigUint>,
    /// What key files call it. Equal curves may differ in this, and OpenSSL keeps those apart.
    pub(super) oid: Option<&'static str>,
}

fn refuse<T>(cause: &str) -> Result<T, Error> {
    Err(Error::InvalidCurve(cause.to_owned()))
}

impl Curve {
    /// This curve with `generator` as its G.
    ///
    /// # Errors
    ///
    /// If that is infinity, not on the curve, or not of the subgroup's order.
    pub fn with_generator(&self, generator: &Point) -> Result<Self, Error> {
        let generator = self.lift(generator)?;
        if generator.is_infinity() {
            return refuse(if self.form() == CurveForm::Edwards {
                "the generator is the identity"
            } else {
                "the generator is the point at infinity"
            });
        }
        if self.form() == CurveForm::Edwards && generator.coordinates().is_none() {
            return refuse("the generator has no affine coordinates");
        }
        if self.subgroup_order().is_some_and(|r| !generator.is_killed_by(r)) {
            return refuse("the generator's order is not the subgroup's");
        }
        Ok(self.with_group(Group { generator: Some(generator.raw), ..self.0.group.clone() }))
    }

    /// This curve with a subgroup of the prime order `r`, which is that of G if there is one.
    ///
    /// The `cofactor` may be left out where Hasse's bound allows only one. Failing that and a
    /// generator, the number of points is tested on random points of the curve and of its twist.
    ///
    /// # Errors
    ///
    /// If `r` is not a prime or not the order of G, or the number of points is not as stated.
    pub fn with_subgroup(&self, r: &BigUint, cofactor: Option<&BigUint>) -> Result<Self, Error> {
        let (least, most) = self.hasse_interval().into_inner();
        if *r > most {
            return refuse(
                "the subgroup's order is more than any curve over this field has points",
            );
        }
        if !is_prime(r) {
            return refuse("the subgroup's order is not a prime; a generator needs none stated");
        }
        let generator = self.generator();
        if generator.as_ref().is_some_and(|generator| !generator.is_killed_by(r)) {
            return refuse("the generator's order is not the subgroup's");
        }

        let largest = &most / r * r;
        let is_forced = largest < &least + r;
        let stated = cofactor.map(|cofactor| cofactor * r).or_else(|| self.order().cloned());
        let order = stated.or(is_forced.then_some(largest));
        let is_right = |order: &BigUint| {
            (&least..=&most).contains(&order)
                && (order % r).bits() == 0
                && ((is_forced && generator.is_some()) || self.has_order(order))
        };
        match &order {
            Some(order) if is_right(order) => {}
            Some(_) if cofactor.is_some() => {
                return refuse(
                    "the cofactor times the subgroup's order is not the number of points",
                );
            }
            Some(_) => return refuse("the subgroup's order does not divide the number of points"),
            None if generator.is_some() => {}
            None => return refuse("so small a subgroup needs its generator or its cofactor"),
        }
        Ok(self.with_group(Group {
            subgroup_order: Some(r.clone()),
            order,
            ..self.0.group.clone()
        }))
    }

    /// It takes the catalogue's name if it is one of those curves.
    fn with_group(&self, group: Group) -> Self {
        let group = Group { oid: None, ..group };
        let curve = Self::assemble(None, self.0.equation.clone(), group.clone());
        let r = curve.subgroup_order().map(|r| format!("{r:#x}"));
        let mut candidates =
            catalogue::curves().filter(|entry| r.as_deref() == Some(entry.subgroup_order));
        match candidates.find(|entry| Self::named(entry.name).is_ok_and(|named| named == curve)) {
            Some(entry) => {
                let group = Group { oid: entry.oid(entry.name), ..group };
                Self::assemble(Some(entry.name.to_owned()), self.0.equation.clone(), group)
            }
            None => curve,
        }
    }
}
