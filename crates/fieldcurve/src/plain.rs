//! Any field, by schoolbook arithmetic on the heap.

use std::sync::Arc;

use fieldcurve_core::field::{Encoding, Field, pow_vartime};
use fieldcurve_core::{Bit, Mask};
use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::definition::FieldDefinition;

/// A field whose elements are their own integers.
///
/// It shares no arithmetic with the kernels, which makes it the reference that they are checked
/// against. It is slow, and not constant time.
#[derive(Clone, Debug)]
pub struct PlainField(Arc<FieldDefinition>);

impl PlainField {
    /// The field of this definition.
    pub fn new(definition: FieldDefinition) -> Self {
        Self(Arc::new(definition))
    }

    /// Bits are coefficients, so a product is shifts and exclusive ors.
    fn mul_binary(&self, a: &BigUint, b: &BigUint) -> BigUint {
        let degree = self.0.degree as u64;
        let set_bits = (0..b.bits()).filter(|&i| b.bit(i));
        let mut product = set_bits.fold(BigUint::zero(), |product, i| product ^ (a << i));
        while product.bits() > degree {
            let high = &product >> degree;
            product ^= &high << degree;
            for (_, exponent) in &self.0.tail {
                product ^= &high << exponent;
            }
        }
        product
    }

    fn mul_odd(&self, a: &BigUint, b: &BigUint) -> BigUint {
        let FieldDefinition { characteristic: p, degree, tail, .. } = &*self.0;
        let (a, b) = (self.0.digits(a), self.0.digits(b));
        let mut product = vec![BigUint::zero(); 2 * degree - 1];
        for (i, a) in a.iter().enumerate() {
            for (j, b) in b.iter().enumerate() {
                product[i + j] += a * b;
            }
        }
        for shift in (0..degree - 1).rev() {
            let top = &product[degree + shift] % p;
            for (coefficient, exponent) in tail {
                product[exponent + shift] += coefficient * &top;
            }
        }
        self.0.integer(&product[..*degree].iter().map(|digit| digit % p).collect::<Vec<_>>())
    }
}

impl Field for PlainField {
    type Element = BigUint;
    type Mask = Bit;

    fn zero(&self) -> BigUint {
        BigUint::zero()
    }

    fn one(&self) -> BigUint {
        BigUint::one()
    }

    fn add(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if self.0.is_binary() {
            return a ^ b;
        }
        let pairs = self.0.digits(a).into_iter().zip(self.0.digits(b));
        self.0.integer(&pairs.map(|(a, b)| (a + b) % &self.0.characteristic).collect::<Vec<_>>())
    }

    fn sub(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if self.0.is_binary() { a ^ b } else { self.add(a, &self.0.negate(b)) }
    }

    fn mul(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if self.0.is_binary() { self.mul_binary(a, b) } else { self.mul_odd(a, b) }
    }

    /// Fermat: a^(q-2).
    fn invert(&self, a: &BigUint) -> BigUint {
        if a.is_zero() {
            return BigUint::zero();
        }
        pow_vartime(self, a, &(&self.0.order - 2_u8).to_u64_digits())
    }

    fn is_zero(&self, a: &BigUint) -> Bit {
        Bit::new(a.is_zero())
    }

    fn select(&self, mask: Bit, if_set: &BigUint, if_clear: &BigUint) -> BigUint {
        if mask.any_vartime() { if_set } else { if_clear }.clone()
    }
}

impl Encoding for PlainField {
    fn byte_length(&self) -> usize {
        (&self.0.order - 1_u8).bits().div_ceil(8) as usize
    }

    fn decode_vartime(&self, bytes: &[u8]) -> Option<BigUint> {
        Some(BigUint::from_bytes_be(bytes)).filter(|integer| *integer < self.0.order)
    }

    fn encode(&self, a: &BigUint, _lane: usize, bytes: &mut [u8]) {
        let integer = a.to_bytes_be();
        let (padding, digits) = bytes.split_at_mut(bytes.len() - integer.len());
        padding.fill(0);
        digits.copy_from_slice(&integer);
    }
}
