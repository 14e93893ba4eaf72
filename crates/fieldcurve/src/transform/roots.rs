//! Roots of unity.

use std::time::Duration;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use crate::field::{Element, FiniteField};
use crate::support::error::{Error, shortened};
use crate::support::patience::Patience;
use crate::support::primes::prime_divisors;

/// How long q - 1 is factored for a root.
const FACTORING: Duration = Duration::from_secs(2);

impl FiniteField {
    /// An element of this `order` n. It is the [primitive element](Self::primitive_element) of the lowest step of
    /// the tower that has one, to the power (q - 1)/n for that step's q, lifted to this field.
    ///
    /// # Errors
    ///
    /// If the order does not divide q - 1, if that is not factored within two seconds, or if patience runs out.
    pub fn root_of_unity(&self, order: &BigUint, patience: Patience<'_>) -> Result<Element, Error> {
        self.check_order(order)?;
        let step = self
            .steps()
            .filter(|step| (step.order() - 1_u8).is_multiple_of(order))
            .last()
            .expect("this one is");
        // Any primitive element gives these.
        if *order <= 2_u8.into() {
            return Ok(if order.is_even() { -self.one() } else { self.one() });
        }
        let has_ended = || patience.check("finding a root of unity").is_err();
        let primitive =
            step.primitive_element(Patience::default().until(&has_ended).within(FACTORING));
        patience.check("finding a root of unity")?;
        let primitive = primitive.map_err(|error| match error {
            Error::TimedOut { .. } | Error::Limit(_) => Error::NoDefaultRoot,
            other => other,
        })?;
        self.lift(
            &primitive
                .pow_vartime(&((step.order() - 1_u8) / order).into())
                .expect("it is positive"),
        )
    }

    /// Refuses an `order` that no element has.
    pub(super) fn check_order(&self, order: &BigUint) -> Result<(), Error> {
        let group = self.order() - 1_u8;
        if !order.is_zero() && group.is_multiple_of(order) {
            return Ok(());
        }
        let [order, field] = [order.to_string(), self.to_string()].map(|text| shortened(&text));
        let twos = group.trailing_zeros().unwrap_or(0);
        Err(Error::Mismatch(format!(
            "{field} has no root of unity of order {order}: that must divide q - 1, whose greatest power of 2 is 2^{twos}"
        )))
    }
}

/// Refuses a `root` whose order is not this one, which is above 0.
pub(super) fn check_root(root: &Element, order: usize) -> Result<(), Error> {
    let is_one =
        |exponent: usize| root.pow_vartime(&exponent.into()).is_some_and(|power| power.is_one());
    let cause = match prime_divisors(order).map(|prime| order / prime).find(|&lower| is_one(lower))
    {
        Some(lower) => format!("its power to {lower} is 1 already"),
        None if is_one(order) => return Ok(()),
        None => format!("its power to {order} is not 1"),
    };
    Err(Error::Mismatch(format!(
        "the root must have the order {order}, the length of the transform: {cause}"
    )))
}
