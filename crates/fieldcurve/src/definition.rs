//! What a field and a curve are, apart from how to compute in them.

use std::fmt::Write;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use crate::error::{Error, shortened};
use crate::notation::parse_integer;

/// The variable of every modulus.
pub(crate) const VARIABLE: &str = "z";

/// The integers of a point's x and y.
pub(crate) type Coordinates = (BigUint, BigUint);

/// GF(p), or GF(p)\[z\] modulo a monic irreducible polynomial.
#[derive(Clone, Debug)]
pub struct FieldDefinition {
    /// The field in the notation that users read.
    pub notation: String,
    /// p.
    pub characteristic: BigUint,
    /// The degree over GF(p).
    pub degree: usize,
    /// The coefficients and exponents of what z^degree equals. Empty for GF(p).
    pub tail: Vec<(BigUint, usize)>,
    /// p^degree.
    pub order: BigUint,
}

impl FieldDefinition {
    /// The field whose prime is the expression `characteristic`, and whose modulus has these
    /// coefficients and exponents, highest first. A prime field has no terms.
    pub fn new(characteristic: &str, modulus: &[(i64, usize)]) -> Result<Self, Error> {
        let p = parse_integer(characteristic)?;
        let degree = modulus.first().map_or(1, |&(_, exponent)| exponent);
        let tail = (modulus.iter().skip(1))
            .map(|&(coefficient, exponent)| {
                (BigInt::from(-coefficient).mod_floor(&p).into_parts().1, exponent)
            })
            .collect();
        let mut notation = format!("GF({characteristic})");
        if !modulus.is_empty() {
            let _ = write!(notation, "[{VARIABLE}]/({})", polynomial_text(modulus));
        }
        let characteristic = p.into_parts().1;
        let order = characteristic.pow(degree as u32);
        Ok(Self { notation, characteristic, degree, tail, order })
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.characteristic == BigUint::from(2_u8)
    }

    /// Refuses an integer that is no element's.
    pub(crate) fn check_element(&self, integer: &BigUint) -> Result<(), Error> {
        if *integer < self.order {
            return Ok(());
        }
        Err(Error::NotAnElement {
            integer: shortened(&format!("{integer:#x}")),
            field: self.notation.clone(),
        })
    }

    /// The integer of the negation of the element with this integer.
    pub(crate) fn negate(&self, integer: &BigUint) -> BigUint {
        let p = &self.characteristic;
        let negated: Vec<_> = self.digits(integer).iter().map(|digit| (p - digit) % p).collect();
        self.integer(&negated)
    }

    /// The coefficients of the element with this integer, lowest first.
    pub fn digits(&self, integer: &BigUint) -> Vec<BigUint> {
        let mut rest = integer.clone();
        let next_digit = |_| {
            let digit;
            (rest, digit) = rest.div_rem(&self.characteristic);
            digit
        };
        (0..self.degree).map(next_digit).collect()
    }

    /// The integer of the element with these coefficients, each below p.
    pub fn integer(&self, digits: &[BigUint]) -> BigUint {
        digits
            .iter()
            .rfold(BigUint::zero(), |integer, digit| integer * &self.characteristic + digit)
    }
}

fn polynomial_text(terms: &[(i64, usize)]) -> String {
    let term = |&(coefficient, exponent): &(i64, usize)| {
        let sign = if coefficient < 0 { '-' } else { '+' };
        let power =
            if exponent == 1 { VARIABLE.to_owned() } else { format!("{VARIABLE}^{exponent}") };
        match (coefficient.abs(), exponent) {
            (size, 0) => format!("{sign}{size}"),
            (1, _) => format!("{sign}{power}"),
            (size, _) => format!("{sign}{size}*{power}"),
        }
    };
    terms.iter().map(term).collect::<String>().trim_start_matches('+').to_owned()
}

/// y^2 = x^3 + a*x + b in odd characteristic, and y^2 + x*y = x^3 + a*x^2 + b in even.
#[derive(Clone, Debug)]
pub(crate) struct CurveDefinition {
    pub(crate) name: &'static str,
    pub(crate) field: FieldDefinition,
    pub(crate) a: BigUint,
    pub(crate) b: BigUint,
    pub(crate) generator: Coordinates,
    /// The order of the generator.
    pub(crate) subgroup_order: BigUint,
    /// The number of points.
    pub(crate) order: BigUint,
}
