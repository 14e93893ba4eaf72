//! An element's coefficients over GF(p), the one form that every kernel reads and writes.

use fieldcurve_core::internals::{join_digits, split_into_digits};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;
use smallvec::SmallVec;

use super::with_scratch;

/// How `degree` coefficients lie in 64-bit words, lowest first: a bit for each if p = 2, else as
/// many whole words as p has.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) characteristic: BigUint,
    pub(crate) degree: usize,
    /// The bits that one coefficient takes.
    pub(crate) width: usize,
}

impl Layout {
    pub(crate) fn new(characteristic: BigUint, degree: usize) -> Self {
        let width =
            if characteristic.is_even() { 1 } else { characteristic.bits().next_multiple_of(64) };
        Self { characteristic, degree, width: width as usize }
    }

    pub(crate) fn times(&self, degree: usize) -> Self {
        Self { degree: self.degree * degree, ..self.clone() }
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.width == 1
    }

    /// p^degree.
    pub(crate) fn order(&self) -> BigUint {
        self.characteristic.pow(self.degree as u32)
    }

    /// The length of the largest coefficient.
    pub(crate) fn digit_bits(&self) -> usize {
        (&self.characteristic - 1_u8).bits() as usize
    }

    pub(crate) fn bits(&self) -> usize {
        self.degree * self.width
    }

    pub(crate) fn zeros(&self) -> Vec<u64> {
        vec![0; self.bits().div_ceil(64)]
    }

    pub(crate) fn coefficient(&self, digits: &[u64], index: usize) -> BigUint {
        match self.width {
            1 => (digits[index / 64] >> (index % 64) & 1).into(),
            width => from_words(&digits[index * width / 64..][..width / 64]),
        }
    }

    /// Sets a coefficient that was zero.
    pub(crate) fn set_coefficient(&self, digits: &mut [u64], index: usize, value: &BigUint) {
        for (place, word) in
            digits[index * self.width / 64..].iter_mut().zip(value.iter_u64_digits())
        {
            *place |= word << (index * self.width % 64);
        }
    }

    /// The digits of an integer below p^degree.
    pub(crate) fn digits(&self, integer: &BigUint) -> Vec<u64> {
        let mut digits = self.zeros();
        if self.is_binary() {
            self.set_coefficient(&mut digits, 0, integer);
            return digits;
        }
        if let Ok(p) = u64::try_from(&self.characteristic) {
            split_into_digits(&mut integer.to_u64_digits(), p, &mut digits);
            return digits;
        }
        let (mut rest, mut index) = (integer.clone(), 0);
        while !rest.is_zero() {
            let coefficient;
            (rest, coefficient) = rest.div_rem(&self.characteristic);
            self.set_coefficient(&mut digits, index, &coefficient);
            index += 1;
        }
        digits
    }

    pub(crate) fn integer(&self, digits: &[u64]) -> BigUint {
        self.with_limbs(digits, from_words)
    }

    /// Lends `body` the limbs of the integer with these digits, in constant time.
    pub(crate) fn with_limbs<R>(&self, digits: &[u64], body: impl FnOnce(&[u64]) -> R) -> R {
        if self.is_binary() || self.degree == 1 {
            return body(digits);
        }
        let p: SmallVec<[u64; 2]> = self.characteristic.iter_u64_digits().collect();
        with_scratch(size_of_val(digits), |limbs| {
            let limbs = bytemuck::cast_slice_mut(limbs);
            join_digits(digits, &p, limbs);
            body(limbs)
        })
    }
}

pub(crate) fn from_words(words: &[u64]) -> BigUint {
    let halves: Vec<_> = words.iter().map(|&word| [word as u32, (word >> 32) as u32]).collect();
    BigUint::new(halves.into_flattened())
}

/// For integers of equally many words.
pub(crate) fn is_below(a: &[u64], b: &[u64]) -> bool {
    a.iter().rev().lt(b.iter().rev())
}

/// Copies `count` bits from bit `start` of `source` to the words that just hold them.
#[inline]
pub(crate) fn read_bits(source: &[u64], start: usize, count: usize, bits: &mut [u64]) {
    let source = &source[start / 64..];
    for (i, word) in bits.iter_mut().enumerate() {
        let above = source.get(i + 1).copied().unwrap_or(0);
        *word = ((u128::from(above) << 64 | u128::from(source[i])) >> (start % 64)) as u64;
    }
    if let Some(top) = bits.last_mut() {
        *top &= u64::MAX >> (count.wrapping_neg() % 64);
    }
}

/// Adds `bits` to those of `target` from `start` up, as far as that reaches.
pub(crate) fn xor_bits(target: &mut [u64], start: usize, bits: &[u64]) {
    let mut carry = 0;
    for (place, &word) in target[start / 64..].iter_mut().zip(bits.iter().chain(&[0])) {
        let shifted = u128::from(word) << (start % 64);
        (*place, carry) = (*place ^ shifted as u64 ^ carry, (shifted >> 64) as u64);
    }
}
