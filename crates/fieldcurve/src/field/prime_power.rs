//! Reads the order of a field.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::notation::expression::{Kind, Node};
use crate::notation::integer::integer;
use crate::notation::{Expression, Fault};
use crate::support::error::Error;
use crate::support::integers::{least_root, small_factor};
use crate::support::limits;
use crate::support::primes::is_prime;
use crate::support::redact::redacted;

/// The p and n of the order p^n that `text` gives, as an integer or an expression.
///
/// # Errors
///
/// If that is no power of a prime, or passes a limit.
pub fn parse_order(text: &str) -> Result<(BigUint, usize), Error> {
    prime_power(&Expression::parse(text)?.root).map_err(|fault| fault.in_text(text))
}

/// The p and n of an order p^n, within the limits.
pub(crate) fn prime_power(order: &Node<'_>) -> Result<(BigUint, usize), Fault> {
    let fault = |cause: &str| Fault::at(order.offset, cause);
    // A written power need not be multiplied out, only to have its root taken again.
    let (base, exponent) = match &order.kind {
        Kind::Power { base, exponent } => (integer(base)?, integer(exponent)?),
        _ => (integer(order)?, 1.into()),
    };
    if base < 2.into() || exponent < 1.into() {
        return Err(fault("a field's order is a prime or a power of one, so at least 2"));
    }
    let (base, exponent) = (base.into_parts().1, exponent.to_usize().unwrap_or(usize::MAX));
    if limits::check_degree(&base, exponent) == Err(limits::FIELD_TOO_LARGE) {
        return Err(fault(limits::FIELD_TOO_LARGE));
    }
    let (p, power) = least_root(&base);
    let composite = || {
        let factor =
            small_factor(&p).map_or(String::new(), |factor| format!(" ({factor} divides it)"));
        fault(&format!(
            "{} is composite{factor}, and not a power of a prime",
            redacted(&base.to_string())
        ))
    };
    if small_factor(&p).is_some_and(|factor| p != factor.into()) {
        return Err(composite());
    }
    limits::check_characteristic(&p)
        .and(limits::check_degree(&p, power * exponent))
        .map_err(fault)?;
    if is_prime(&p) { Ok((p, power * exponent)) } else { Err(composite()) }
}
