//! Any field, by schoolbook arithmetic on the heap.

use fieldcurve_core::field::{Encoding, Field, pow_vartime};
use fieldcurve_core::{Bit, Mask};
use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::definition::{FieldDefinition, Modulus, StepDefinition, digits, from_digits};

/// A field whose elements are their own integers.
///
/// It shares no arithmetic with the kernels, which makes it the reference that they are checked
/// against. It is slow, and not constant time.
#[derive(Clone, Debug)]
pub struct PlainField(std::sync::Arc<FieldDefinition>);

impl PlainField {
    /// The field of this definition.
    pub fn new(definition: FieldDefinition) -> Self {
        Self(definition.into())
    }

    /// The product in the field that these `steps` make.
    fn mul_in(&self, steps: &[StepDefinition], a: &BigUint, b: &BigUint) -> BigUint {
        let Some((StepDefinition { modulus, base_order, .. }, below)) = steps.split_last() else {
            return a * b % &self.0.characteristic;
        };
        if base_order.bits() == 2 && self.0.is_binary() {
            return mul_bits(modulus, a, b);
        }
        let (a, b, degree) = (digits(a, base_order), digits(b, base_order), modulus.degree);
        let mut product = vec![BigUint::zero(); 2 * degree - 1];
        let add_product =
            |sum: &mut BigUint, a, b: &_| *sum = self.add(sum, &self.mul_in(below, a, b));
        for (i, a) in a.iter().enumerate() {
            for (j, b) in b.iter().enumerate() {
                add_product(&mut product[i + j], a, b);
            }
        }
        for shift in (0..degree - 1).rev() {
            let top = product[degree + shift].clone();
            for (exponent, coefficient) in &modulus.tail {
                add_product(&mut product[exponent + shift], coefficient, &top);
            }
        }
        from_digits(&product[..degree], base_order)
    }
}

/// Over GF(2) bits are coefficients, so a product is shifts and exclusive ors.
fn mul_bits(modulus: &Modulus, a: &BigUint, b: &BigUint) -> BigUint {
    let degree = modulus.degree as u64;
    let set_bits = (0..b.bits()).filter(|&i| b.bit(i));
    let mut product = set_bits.fold(BigUint::zero(), |product, i| product ^ (a << i));
    while product.bits() > degree {
        let high = &product >> degree;
        product ^= &high << degree;
        for (exponent, _) in &modulus.tail {
            product ^= &high << exponent;
        }
    }
    product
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
        let p = &self.0.characteristic;
        let (mut sums, others) = (digits(a.max(b), p), digits(a.min(b), p));
        sums.iter_mut().zip(others).for_each(|(sum, other)| *sum = (other + &*sum) % p);
        from_digits(&sums, p)
    }

    fn sub(&self, a: &BigUint, b: &BigUint) -> BigUint {
        self.add(a, &self.0.negate(b))
    }

    fn mul(&self, a: &BigUint, b: &BigUint) -> BigUint {
        self.mul_in(&self.0.steps, a, b)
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
        crate::integers::write_be(a, bytes);
    }
}
