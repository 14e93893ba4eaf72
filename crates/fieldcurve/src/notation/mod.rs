//! Integers and elements as people type and paste them.

mod columns;
mod evaluate;
mod expression;
mod token;

pub(crate) use columns::columns;
pub(crate) use expression::Expression;

use num_bigint::BigInt;

use crate::error::{Error, quoted};

/// The longest text that is read, in bytes.
pub(crate) const MAX_TEXT: usize = 64 << 10;

/// Reads an integer: decimal, hex after `0x`, or an expression of them with `+ - * / ^` and
/// parentheses. A division must be exact.
///
/// ```
/// assert_eq!(fieldcurve::parse_integer("-(2^8 - 0x10)")?, (-240).into());
/// # Ok::<(), fieldcurve::Error>(())
/// ```
///
/// # Errors
///
/// If the text is no such thing, is over 64 KiB or nested deeper than 64, or has a product or a
/// power of over 65,536 bits.
pub fn parse_integer(text: &str) -> Result<BigInt, Error> {
    Expression::parse(text)?.integer()
}

pub(crate) fn check_length(text: &str) -> Result<(), Error> {
    if text.len() > MAX_TEXT { Err(too_long()) } else { Ok(()) }
}

pub(crate) fn too_long() -> Error {
    Error::Notation("the text is over the limit of 64 KiB".to_owned())
}

/// What is wrong at a byte offset of some text.
struct Fault {
    offset: usize,
    cause: String,
}

impl Fault {
    fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into() }
    }

    fn in_text(self, text: &str) -> Error {
        let place = match text[..self.offset].chars().count() {
            _ if self.offset == text.len() => "the end".to_owned(),
            before => format!("character {}", before + 1),
        };
        Error::Notation(format!("at {place} of {}: {}", quoted(text), self.cause))
    }
}
