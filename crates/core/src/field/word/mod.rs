//! GF(p) for a prime of one machine word: the coefficients of an extension.

mod digits;
mod lanes;
mod single;

pub use lanes::LanePrime;
pub use single::WordPrime;

pub(super) use digits::{byte_length, decode_vartime, encode};

use super::Field;

/// GF(p) for p below 2^64.
pub trait WordField: Field {
    /// p.
    fn characteristic(&self) -> u64;

    /// The element with this residue, which must be below p, in every lane.
    fn element(&self, residue: u64) -> Self::Element;

    /// The residue of one lane of `a`, below p.
    fn residue(&self, a: &Self::Element, lane: usize) -> u64;
}

/// Implements [`Encoding`](super::Encoding) for a [`WordField`], whose integers have one digit.
macro_rules! single_digit_encoding {
    ($field:ident<$parameter:ident: $bound:ident>) => {
        impl<$parameter: $bound> crate::field::Encoding for $field<$parameter> {
            fn byte_length(&self) -> usize {
                super::byte_length::<1>(self.characteristic())
            }

            fn decode_vartime(&self, bytes: &[u8]) -> Option<Self::Element> {
                let [residue] = super::decode_vartime(self.characteristic(), bytes)?;
                Some(self.element(residue))
            }

            fn encode(&self, a: &Self::Element, lane: usize, bytes: &mut [u8]) {
                super::encode(self.characteristic(), &[self.residue(a, lane)], bytes);
            }
        }
    };
}

use single_digit_encoding;
