//! Multiplicative orders, the only thing that factors q - 1.

use num_bigint::BigUint;
use num_traits::One;

use super::{Element, FiniteField};
use crate::support::error::Error;
use crate::support::factoring::{cyclotomic_pieces, primes_of_order};
use crate::support::patience::Patience;
use crate::support::primes::prime_divisors;

impl Element {
    /// The least k > 0 with `self^k` = 1.
    ///
    /// It factors as much of q - 1 as this element needs, which can take without end once that has
    /// two prime factors of over 130 bits: give `patience` a time limit.
    ///
    /// # Errors
    ///
    /// If this is zero, or patience runs out.
    pub fn multiplicative_order_vartime(&self, patience: Patience<'_>) -> Result<BigUint, Error> {
        if self.is_zero() {
            return Err(Error::Mismatch("zero has no multiplicative order".into()));
        }
        Ok(self.primes_of_order(patience)?.iter().product())
    }

    /// The primes whose product is the order of this unit, from the least up.
    pub(crate) fn primes_of_order(&self, patience: Patience<'_>) -> Result<Vec<BigUint>, Error> {
        self.primes_among(&mut self.field.group_pieces(), patience)
    }

    /// If it lies in a proper subfield, the largest p^j such that the elements whose integers differ
    /// from its own in the lowest j digits lie there too. In a tower that may be most of a step.
    fn run_in_a_subfield(&self) -> Option<BigUint> {
        let (field, p) = (&self.field, self.field.characteristic());
        let lies_in = |element: &Self, degree: usize| element.frobenius(degree as i64) == *element;
        let run = |degree| {
            let mut units = std::iter::successors(Some(p.clone()), |unit| Some(unit * p));
            units.find(|unit| !lies_in(&field.wrap(field.kernel().element(unit)), degree))
        };
        let degrees = prime_divisors(field.degree()).map(|prime| field.degree() / prime);
        degrees.filter(|&degree| lies_in(self, degree)).filter_map(run).max()
    }

    /// As [`primes_of_order`].
    fn primes_among(
        &self,
        pieces: &mut Vec<BigUint>,
        patience: Patience<'_>,
    ) -> Result<Vec<BigUint>, Error> {
        let kills =
            |k: &BigUint| Ok(self.pow_vartime(&k.clone().into()).is_some_and(|a| a.is_one()));
        primes_of_order(pieces, &kills, self.field.builder(), patience)
    }
}

impl FiniteField {
    /// Numbers whose product is q - 1.
    pub(crate) fn group_pieces(&self) -> Vec<BigUint> {
        let pieces = cyclotomic_pieces(self.characteristic(), self.degree());
        pieces.into_iter().filter(|piece| !piece.is_one()).collect()
    }

    /// The element with the least integer whose powers are all but zero.
    ///
    /// # Errors
    ///
    /// If patience runs out, as for [`Element::multiplicative_order_vartime`].
    pub fn primitive_element(&self, patience: Patience<'_>) -> Result<Element, Error> {
        if let Some(known) = self.0.primitive.get() {
            return Ok(self.wrap(known.clone()));
        }
        let (mut pieces, group) = (self.group_pieces(), self.order() - 1_u8);
        let mut integer = BigUint::one();
        loop {
            let candidate = self.wrap(self.kernel().element(&integer));
            let run = candidate.run_in_a_subfield();
            if run.is_none()
                && candidate.primes_among(&mut pieces, patience)?.iter().product::<BigUint>()
                    == group
            {
                self.0.primitive.get_or_init(|| candidate.value.clone());
                return Ok(candidate);
            }
            let run = run.unwrap_or_else(BigUint::one);
            integer = (integer / &run + 1_u8) * run;
        }
    }
}
