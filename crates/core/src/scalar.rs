//! The integers that points are multiplied by.

use crate::mask::Mask;

/// A non-negative integer whose value may be secret and whose length is public.
///
/// The time of a multiplication depends on the length alone. The value may be zero or pass the
/// point's order; for a negative one, negate the point.
#[derive(Clone, Copy)]
pub struct Scalar<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> Scalar<'a> {
    /// A big-endian integer, with the length of all its bytes.
    pub fn from_be_bytes(bytes: &'a [u8]) -> Self {
        let bits = 8 * bytes.len();
        Self { bytes, bits }
    }

    /// The integer modulo `2^bits`. This shortens the multiplication by a scalar whose top bits
    /// are known to be clear.
    #[must_use]
    pub fn low_bits(self, bits: usize) -> Self {
        let bits = bits.min(self.bits);
        Self { bits, ..self }
    }

    #[inline(always)]
    fn bit(&self, index: usize) -> bool {
        index < self.bits && self.bytes[self.bytes.len() - 1 - index / 8] >> (index % 8) & 1 != 0
    }

    /// The length of the longest of `scalars`.
    pub(crate) fn longest(scalars: &[Self]) -> usize {
        scalars.iter().map(|scalar| scalar.bits).max().unwrap_or(0)
    }

    /// Bit `index` of each lane's scalar. A lane with no scalar has zero.
    #[inline(always)]
    pub(crate) fn bit_of_lanes<M: Mask>(scalars: &[Self], index: usize) -> M {
        M::from_fn(|lane| scalars.get(lane).is_some_and(|scalar| scalar.bit(index)))
    }
}
