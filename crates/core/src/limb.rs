//! Machine words, so that one kernel serves 32-bit and 64-bit processors.

use core::fmt::Debug;
use core::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

#[cfg(target_arch = "arm")]
use crate::arch::arm;
#[cfg(target_arch = "x86_64")]
use crate::arch::word;
use crate::mask::Bit;

/// A word of a multi-word number: `u32` or `u64`.
pub trait Limb: LimbOps + bytemuck::Pod {}

impl Limb for u32 {}
impl Limb for u64 {}

/// The widest limb that the target multiplies in one instruction.
#[cfg(target_pointer_width = "64")]
pub type NativeLimb = u64;

/// The widest limb that the target multiplies in one instruction.
#[cfg(not(target_pointer_width = "64"))]
pub type NativeLimb = u32;

/// What limbs and double limbs share.
pub trait Unsigned:
    Copy
    + Debug
    + Ord
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize;
    const ZERO: Self;
    const ONE: Self;

    /// All ones if `bit` is set, else zero.
    fn mask(bit: Bit) -> Self;
    /// The low bits of `value`.
    fn truncate(value: u64) -> Self;
    /// The low 64 bits.
    fn to_u64(self) -> u64;
    fn add_carry(self, other: Self, carry: bool) -> (Self, bool);
    fn sub_borrow(self, other: Self, borrow: bool) -> (Self, bool);
    fn sub_low(self, other: Self) -> Self;
    fn mul_low(self, other: Self) -> Self;

    #[inline(always)]
    fn select(bit: Bit, if_set: Self, if_clear: Self) -> Self {
        if_clear ^ (Self::mask(bit) & (if_set ^ if_clear))
    }

    /// `self + other` modulo `modulus`, for operands below it, even if it fills the word.
    #[inline(always)]
    fn add_mod(self, other: Self, modulus: Self) -> Self {
        self.sub_mod(modulus.sub_low(other), modulus)
    }

    /// `self - other` modulo `modulus`, for a difference in `-modulus..modulus`.
    #[inline(always)]
    fn sub_mod(self, other: Self, modulus: Self) -> Self {
        #[cfg(target_arch = "arm")]
        if const { Self::BITS == 32 } {
            let (difference, mask) = arm::sub_with_mask(self.to_u64() as _, other.to_u64() as _);
            let correction = modulus.to_u64() as u32 & mask;
            return Self::truncate(difference.wrapping_add(correction).into());
        }
        #[cfg(target_arch = "x86_64")]
        if const { Self::BITS <= 64 } {
            return Self::truncate(word::sub_mod(self.to_u64(), other.to_u64(), modulus.to_u64()));
        }
        let (difference, negative) = self.sub_borrow(other, false);
        let correction = modulus & Self::mask(Bit::new(negative));
        difference.add_carry(correction, false).0
    }
}

/// The operations of a [`Limb`]. No other crate can name this trait, which seals that one.
pub trait LimbOps: Unsigned {
    type Double: Unsigned;
    /// Holds a sum of a few limbs of either sign.
    type SignedDouble: Copy
        + From<i16>
        + From<Self>
        + Add<Output = Self::SignedDouble>
        + AddAssign
        + Sub<Output = Self::SignedDouble>
        + Mul<Output = Self::SignedDouble>
        + Shr<usize, Output = Self::SignedDouble>;

    fn join(low: Self, high: Self) -> Self::Double;
    /// The low and the high half.
    fn split(double: Self::Double) -> (Self, Self);
    /// The low half, and the rest shifted down with its sign.
    fn split_signed(double: Self::SignedDouble) -> (Self, Self::SignedDouble);
    /// The limb read in two's complement.
    fn sign_extended(self) -> Self::SignedDouble;

    /// The low and the high half of `self * factor + a + b`, which cannot overflow.
    fn mul_add(self, factor: Self, a: Self, b: Self) -> (Self, Self);

    #[inline(always)]
    fn mul_wide(self, other: Self) -> Self::Double {
        #[cfg(target_arch = "arm")]
        if const { Self::BITS == 32 && arm::IS_THUMB_1 } {
            let (low, high) = arm::mul_wide(self.to_u64() as _, other.to_u64() as _);
            return Self::join(Self::truncate(low.into()), Self::truncate(high.into()));
        }
        Self::join(self, Self::ZERO).mul_low(Self::join(other, Self::ZERO))
    }
}

/// The inverse of an odd word modulo 2^64, and so modulo any lower power of 2.
pub(crate) const fn invert_odd(word: u64) -> u64 {
    // An odd x is its own inverse modulo 8, and each Newton step doubles the correct bits.
    let (mut inverse, mut correct_bits) = (word, 3);
    while correct_bits < 64 {
        inverse = inverse.wrapping_mul(2_u64.wrapping_sub(word.wrapping_mul(inverse)));
        correct_bits *= 2;
    }
    inverse
}

/// A sum or a difference with a carry: the integer's own `$method`, or on a Cortex-M0 a chain of
/// `$step`s.
macro_rules! carry_chain {
    ($step:path, $method:ident, $a:ident, $b:ident, $carry:ident) => {{
        #[cfg(target_arch = "arm")]
        if const { arm::IS_THUMB_1 } {
            let (mut result, mut carry): (Self, _) = (0, $carry);
            crate::unroll::unrolled!(i in 0..size_of::<Self>() / 4, at most 4 => {
                let word;
                (word, carry) = $step(($a >> (32 * i)) as u32, ($b >> (32 * i)) as u32, carry);
                result |= Self::from(word) << (32 * i);
            });
            return (result, carry);
        }
        $a.$method($b, $carry)
    }};
}

macro_rules! unsigned {
    ($($word:ty),*) => {$(
        impl Unsigned for $word {
            const BITS: usize = <$word>::BITS as usize;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn mask(bit: Bit) -> Self {
                bit.signed() as Self
            }

            #[inline(always)]
            fn truncate(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_u64(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn add_carry(self, other: Self, carry: bool) -> (Self, bool) {
                carry_chain!(arm::add_carry, carrying_add, self, other, carry)
            }

            #[inline(always)]
            fn sub_borrow(self, other: Self, borrow: bool) -> (Self, bool) {
                carry_chain!(arm::sub_borrow, borrowing_sub, self, other, borrow)
            }

            #[inline(always)]
            fn sub_low(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn mul_low(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
        }
    )*};
}

macro_rules! limb {
    ($limb:ty, $double:ty, $signed:ty) => {
        impl LimbOps for $limb {
            type Double = $double;
            type SignedDouble = $signed;

            #[inline(always)]
            fn join(low: Self, high: Self) -> $double {
                <$double>::from(low) | <$double>::from(high) << <$limb>::BITS
            }

            #[inline(always)]
            fn split(double: $double) -> (Self, Self) {
                (double as Self, (double >> <$limb>::BITS) as Self)
            }

            #[inline(always)]
            fn split_signed(double: $signed) -> (Self, $signed) {
                (double as Self, double >> <$limb>::BITS)
            }

            #[inline(always)]
            fn mul_add(self, factor: Self, a: Self, b: Self) -> (Self, Self) {
                Self::split(self.mul_wide(factor) + <$double>::from(a) + <$double>::from(b))
            }

            #[inline(always)]
            fn sign_extended(self) -> $signed {
                self.cast_signed().into()
            }
        }
    };
}

unsigned!(u32, u64, u128);
limb!(u32, u64, i64);
limb!(u64, u128, i128);

/// Native limbs from words that each hold one, in a constant.
pub(crate) const fn narrowed<const N: usize>(words: [u64; N]) -> [NativeLimb; N] {
    let (mut limbs, mut i) = ([0; N], 0);
    while i < N {
        limbs[i] = words[i] as _;
        i += 1;
    }
    limbs
}

/// Reads a big-endian integer of any length into limbs, lowest first, unless it is too large.
pub(crate) fn from_be_bytes_vartime<L: Limb, const N: usize>(bytes: &[u8]) -> Option<[L; N]> {
    let mut limbs = [L::ZERO; N];
    read_be_bytes_vartime(bytes, &mut limbs).map(|()| limbs)
}

/// As [`from_be_bytes_vartime`], into limbs that are zero.
pub(crate) fn read_be_bytes_vartime<L: Limb>(bytes: &[u8], limbs: &mut [L]) -> Option<()> {
    for (i, chunk) in bytes.rchunks(L::BITS / 8).enumerate() {
        let limb = L::truncate(word_of(chunk));
        match limbs.get_mut(i) {
            Some(place) => *place = limb,
            None if limb == L::ZERO => {}
            None => return None,
        }
    }
    Some(())
}

/// The integer of at most eight big-endian bytes.
#[inline(always)]
pub(crate) fn word_of(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&whole) => u64::from_be_bytes(whole),
        None => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// Writes the low `bytes.len()` bytes of an integer, big-endian.
pub fn to_be_bytes<L: Limb>(limbs: &[L], bytes: &mut [u8]) {
    for (i, chunk) in bytes.rchunks_mut(L::BITS / 8).enumerate() {
        let limb = limbs.get(i).map_or(0, |limb| limb.to_u64());
        match chunk.first_chunk_mut() {
            // A copy of unknown length is a call.
            Some(whole) => *whole = limb.to_be_bytes(),
            None => chunk.copy_from_slice(&limb.to_be_bytes()[8 - chunk.len()..]),
        }
    }
}

/// The position of the highest set bit, plus one.
pub(crate) fn bit_length_vartime<L: Limb>(limbs: &[L]) -> usize {
    let top = limbs.iter().rposition(|&limb| limb != L::ZERO);
    top.map_or(0, |i| i * L::BITS + limbs[i].to_u64().ilog2() as usize + 1)
}

/// Bit `index` of an integer, which is clear above its limbs.
#[inline]
pub(crate) fn bit<L: Limb>(limbs: &[L], index: usize) -> bool {
    (limbs.get(index / L::BITS)).is_some_and(|&limb| limb >> (index % L::BITS) & L::ONE != L::ZERO)
}
