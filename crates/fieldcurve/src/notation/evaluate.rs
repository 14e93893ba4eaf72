//! The value of an expression, as an integer or as an element.

use fieldcurve_core::Mask;
use fieldcurve_core::field::{Encoding, pow_vartime};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Fault;
use super::expression::{Expression, Kind, Node, Role};
use crate::definition::{FieldDefinition, VARIABLE};
use crate::error::{Error, quoted, shortened};
use crate::kernel::decode;

/// The largest product or power of integers, in bits.
const MAX_BITS: u64 = 1 << 16;

impl Expression<'_> {
    pub(crate) fn integer(&self) -> Result<BigInt, Error> {
        integer(&self.root).map_err(|fault| fault.in_text(self.text))
    }

    /// In an expression a hex number is an element's integer, and a decimal one is taken modulo p.
    pub(crate) fn element<F: Encoding>(
        &self,
        field: &F,
        definition: &FieldDefinition,
    ) -> Result<F::Element, Error> {
        Elements { field, definition }.of(&self.root).map_err(|fault| fault.in_text(self.text))
    }
}

fn integer(node: &Node<'_>) -> Result<BigInt, Fault> {
    let too_large = || Fault::at(node.offset, "this number is over the limit of 65,536 bits");
    let bounded =
        |value: BigInt| if value.bits() > MAX_BITS { Err(too_large()) } else { Ok(value) };
    match &node.kind {
        Kind::Decimal(value) | Kind::Hex(value) => Ok(value.clone().into()),
        Kind::Name(name) => Err(Fault::at(node.offset, not_a_number(name, "expected an integer"))),
        Kind::Negation(inner) => Ok(-integer(inner)?),
        Kind::Sum(terms) => terms.iter().map(integer).sum(),
        Kind::Product(factors) => {
            factors.iter().try_fold(BigInt::one(), |product, (role, factor)| {
                let value = integer(factor)?;
                match role {
                    Role::Factor => bounded(product * value),
                    Role::Divisor if value.is_zero() => {
                        Err(Fault::at(factor.offset, "division by zero"))
                    }
                    Role::Divisor if product.is_multiple_of(&value) => Ok(product / value),
                    Role::Divisor => {
                        Err(Fault::at(factor.offset, "this division leaves a remainder"))
                    }
                }
            })
        }
        Kind::Power { base, exponent } => {
            let (base, power) = (integer(base)?, integer(exponent)?);
            if power.is_negative() {
                return Err(Fault::at(exponent.offset, "an integer has no negative powers"));
            }
            // The powers of 0, 1 and -1 repeat from the first on.
            let power = match base.bits() {
                0 | 1 if !power.is_zero() => 1 + u32::from(power.is_even()),
                _ => power.to_u32().ok_or_else(too_large)?,
            };
            if base.bits().saturating_sub(1) * u64::from(power) > MAX_BITS {
                return Err(too_large());
            }
            bounded(base.pow(power))
        }
    }
}

fn not_a_number(name: &str, expectation: &str) -> String {
    let hint =
        if name.bytes().all(|byte| byte.is_ascii_hexdigit()) { "; hex starts with 0x" } else { "" };
    format!("{expectation}, not {}{hint}", quoted(name))
}

struct Elements<'a, F> {
    field: &'a F,
    definition: &'a FieldDefinition,
}

impl<F: Encoding> Elements<'_, F> {
    fn of(&self, node: &Node<'_>) -> Result<F::Element, Fault> {
        let Self { field, definition } = *self;
        let p = &definition.characteristic;
        let fault = |cause: String| Fault::at(node.offset, cause);
        match &node.kind {
            Kind::Decimal(value) if value >= p && definition.degree > 1 => {
                Err(fault(ambiguous(value, p)))
            }
            Kind::Decimal(value) => Ok(decode(field, &(value % p))),
            Kind::Hex(value) => match definition.check_element(value) {
                Ok(()) => Ok(decode(field, value)),
                Err(error) => Err(fault(error.to_string())),
            },
            Kind::Name(name) if definition.degree == 1 => {
                Err(fault(not_a_number(name, "expected a number")))
            }
            Kind::Name(name) if name.eq_ignore_ascii_case(VARIABLE) => Ok(decode(field, p)),
            Kind::Name(name) => {
                Err(fault(not_a_number(name, &format!("the field's variable is {VARIABLE}"))))
            }
            Kind::Negation(inner) => Ok(field.neg(&self.of(inner)?)),
            Kind::Sum(terms) => terms
                .iter()
                .try_fold(field.zero(), |sum, term| Ok(field.add(&sum, &self.of(term)?))),
            Kind::Product(factors) => {
                factors.iter().try_fold(field.one(), |product, (role, factor)| {
                    let value = match role {
                        Role::Factor => self.of(factor)?,
                        Role::Divisor => self.inverse_of(factor)?,
                    };
                    Ok(field.mul(&product, &value))
                })
            }
            Kind::Power { base, exponent } => {
                let power = integer(exponent)?;
                let base =
                    if power.is_negative() { self.inverse_of(base)? } else { self.of(base)? };
                // From the first on, the powers of any element repeat with period q - 1.
                let reduced = match power.magnitude() {
                    zero if zero.is_zero() => BigUint::zero(),
                    size => (size - 1_u8) % (&definition.order - 1_u8) + 1_u8,
                };
                Ok(pow_vartime(field, &base, &reduced.to_u64_digits()))
            }
        }
    }

    fn inverse_of(&self, node: &Node<'_>) -> Result<F::Element, Fault> {
        let value = self.of(node)?;
        if self.field.is_zero(&value).any_vartime() {
            return Err(Fault::at(node.offset, "division by zero"));
        }
        Ok(self.field.invert(&value))
    }
}

fn ambiguous(value: &BigUint, p: &BigUint) -> String {
    format!(
        "{} is ambiguous, as it is not below the characteristic: write {} for its residue, or {} for \
         the element with that integer",
        shortened(&value.to_string()),
        value % p,
        shortened(&format!("{value:#x}")),
    )
}
