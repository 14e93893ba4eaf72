//! The integers that points are multiplied by.

use crate::limb::word_of;
use crate::mask::{MAX_LANES, Mask};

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
    #[inline]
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

    /// The length.
    #[doc(hidden)]
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// Writes the lowest limbs.
    #[doc(hidden)]
    #[inline]
    pub fn write_limbs(&self, limbs: &mut [u64]) {
        let mut chunks = self.bytes.rchunks(8);
        for (index, limb) in limbs.iter_mut().enumerate() {
            let whole = word_of(chunks.next().unwrap_or_default());
            *limb = whole
                & !u64::MAX.unbounded_shl(self.bits.saturating_sub(64 * index).min(64) as u32);
        }
    }

    /// The eight bits from `start` up. Bit -1 is clear, as are all past the length.
    #[inline(always)]
    pub(crate) fn window(&self, start: isize) -> u8 {
        let byte = |index: isize| {
            let from_end = usize::try_from(index).ok();
            from_end.and_then(|i| self.bytes.iter().rev().nth(i)).copied().unwrap_or(0)
        };
        let pair = u16::from_le_bytes([byte(start >> 3), byte((start >> 3) + 1)]);
        let within_length = self.bits.saturating_add_signed(-start).min(8);
        (pair >> (start & 7) & ((1 << within_length) - 1)) as u8
    }

    /// The length of the longest of `scalars`.
    pub(crate) fn longest(scalars: &[Self]) -> usize {
        scalars.iter().map(|scalar| scalar.bits).max().unwrap_or(0)
    }

    /// The masks of bits `start + 0` to `start + 7` of each lane's scalar, as a function of that
    /// offset. A lane with no scalar has zero.
    #[inline(always)]
    pub(crate) fn bits_of_lanes<M: Mask>(scalars: &[Self], start: isize) -> impl Fn(usize) -> M {
        let mut windows = [0; MAX_LANES];
        for (window, scalar) in windows[..M::LANES].iter_mut().zip(scalars) {
            *window = scalar.window(start);
        }
        move |offset| {
            // The product gathers one bit of each byte into its top byte.
            let gathered = |eight: &[u8; 8]| {
                let bits = u64::from_le_bytes(*eight) >> offset & 0x0101_0101_0101_0101;
                bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            if M::LANES == 1 {
                return M::from_bits(u32::from(windows[0] >> offset));
            }
            let eights = windows.as_chunks().0[..M::LANES.div_ceil(8)].iter();
            M::from_bits(eights.rfold(0, |bits, eight| bits << 8 | gathered(eight) as u32))
        }
    }
}
