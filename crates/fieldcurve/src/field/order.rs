//! Multiplicative orders, the only thing that factors q - 1.

use num_bigint::BigUint;
use num_traits::One;

use super::{Element, FiniteField};
use crate::error::Error;
use crate::integers::{cyclotomic_pieces, is_prime, split};
use crate::patience::Patience;

impl Element {
    /// The least k > 0 with `self^k` = 1.
    ///
    /// It factors as much of q - 1 as this element needs, which can take without end once that has
    /// two prime factors of over 60 bits: give `patience` a time limit.
    ///
    /// # Errors
    ///
    /// If this is zero, or patience runs out.
    pub fn multiplicative_order_vartime(&self, patience: Patience<'_>) -> Result<BigUint, Error> {
        if self.is_zero() {
            return Err(Error::Mismatch("zero has no multiplicative order".into()));
        }
        self.order_among(&mut self.field.group_pieces(), patience)
    }

    /// `pieces` multiply to q - 1, before and after. Those that the order involves are split into
    /// primes.
    fn order_among(
        &self,
        pieces: &mut Vec<BigUint>,
        patience: Patience<'_>,
    ) -> Result<BigUint, Error> {
        let (mut order, mut open) = (self.field.order() - 1_u8, std::mem::take(pieces));
        while let Some(piece) = open.pop() {
            patience.check("finding a multiplicative order")?;
            let without = &order / &piece;
            if self.pow_vartime(&without.clone().into()).is_some_and(|power| power.is_one()) {
                order = without;
            } else if !is_prime(&piece) {
                let factor = split(&piece, self.field.builder(), patience)?;
                open.extend([piece / &factor, factor]);
                continue;
            }
            pieces.push(piece);
        }
        Ok(order)
    }
}

impl FiniteField {
    fn group_pieces(&self) -> Vec<BigUint> {
        let pieces = cyclotomic_pieces(self.characteristic(), self.degree());
        pieces.into_iter().filter(|piece| !piece.is_one()).collect()
    }

    /// The element with the least integer whose powers are all but zero.
    ///
    /// # Errors
    ///
    /// If patience runs out, as for [`Element::multiplicative_order_vartime`].
    pub fn primitive_element(&self, patience: Patience<'_>) -> Result<Element, Error> {
        let (mut pieces, group) = (self.group_pieces(), self.order() - 1_u8);
        // The integers below the order of the base field are those of its elements.
        let mut steps = self.definition().steps.iter().filter(|step| step.modulus.degree > 1);
        let mut integer = steps.next_back().map_or(BigUint::one(), |step| step.base_order.clone());
        loop {
            let candidate = self.wrap(self.kernel().element(&integer));
            if candidate.order_among(&mut pieces, patience)? == group {
                return Ok(candidate);
            }
            integer += 1_u8;
        }
    }
}
