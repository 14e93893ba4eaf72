//! Conversion between an element's integer and its digits in base p.
//!
//! The integer has no more limbs than digits, so one type holds either.

use core::slice;

use bytemuck::{Pod, Zeroable};

use super::WordField;
use crate::limb::{self, LimbOps, Unsigned};
use crate::mask::Bit;

fn words<R: Pod>(residues: &mut R) -> &mut [u64] {
    bytemuck::cast_slice_mut(slice::from_mut(residues))
}

/// The length in bytes of the field's largest integer.
pub(in crate::field) fn byte_length<F: WordField>(field: &F) -> usize {
    let mut largest = F::Residues::zeroed();
    words(&mut largest).fill(field.characteristic() - 1);
    limb::bit_length_vartime(words(&mut evaluate(field.characteristic(), largest))).div_ceil(8)
}

pub(in crate::field) fn decode_vartime<F: WordField>(
    field: &F,
    bytes: &[u8],
) -> Option<F::Element> {
    let p = field.characteristic();
    let (mut limbs, mut residues) = (F::Residues::zeroed(), F::Residues::zeroed());
    let integer = words(&mut limbs);
    limb::read_be_bytes_vartime(bytes, integer)?;
    split_into_digits(integer, p, words(&mut residues));
    integer.iter().all(|&limb| limb == 0).then(|| field.element(residues))
}

pub(in crate::field) fn encode<F: WordField>(
    field: &F,
    a: &F::Element,
    lane: usize,
    bytes: &mut [u8],
) {
    assert!(bytes.len() >= byte_length(field), "the buffer is too short");
    let mut integer = evaluate(field.characteristic(), field.residues(a, lane));
    limb::to_be_bytes(words(&mut integer), bytes);
}

/// Writes the digits of `integer` in base `p`, and leaves in it what they do not hold.
///
/// Each limb is divided by Möller and Granlund's method, with the reciprocal of p shifted to the top.
pub fn split_into_digits(integer: &mut [u64], p: u64, digits: &mut [u64]) {
    let (shift, mut bits) = (p.leading_zeros(), 64 * integer.len());
    let divisor = p << shift;
    let reciprocal = (u128::MAX / u128::from(divisor)) as u64;
    for digit in digits {
        let mut remainder = 0;
        for limb in integer[..bits.div_ceil(64)].iter_mut().rev() {
            let (low, spill) = u64::split(u128::from(*limb) << shift);
            let high = remainder | spill;
            let (fraction, estimate) =
                u64::split(reciprocal.mul_wide(high).wrapping_add(u64::join(low, high)));
            let rest = low.wrapping_sub(estimate.wrapping_add(1).wrapping_mul(divisor));
            let too_many = u64::mask(Bit::new(rest > fraction));
            let rest = rest.wrapping_add(divisor & too_many);
            let too_few = u64::mask(Bit::new(rest >= divisor));
            remainder = rest.wrapping_sub(divisor & too_few);
            *limb = estimate.wrapping_add(1).wrapping_add(too_many).wrapping_sub(too_few);
        }
        (*digit, bits) = (remainder >> shift, bits.saturating_sub(p.ilog2() as usize));
    }
}

/// Writes the integer with these `digits` in base `p` over as many zeros. A digit has as many limbs
/// as `p`.
///
/// Horner's rule, in place: from the top down, each limb gives way to its product with p. After k
/// digits the value is below p^k, so it has at most their limbs.
#[inline]
pub fn join_digits(digits: &[u64], p: &[u64], integer: &mut [u64]) {
    let add_product = |sum: &mut [u64], factor: u64, limbs: &[u64]| {
        let mut carry = 0;
        for (i, place) in sum.iter_mut().enumerate() {
            let limb = limbs.get(i).copied().unwrap_or(0);
            (*place, carry) = limb.carrying_mul_add(factor, *place, carry);
        }
    };
    let mut length = 0;
    while length < digits.len() {
        let (integer, digit) = (&mut integer[..length + p.len()], &digits[..digits.len() - length]);
        let digit = &digit[digit.len() - p.len()..];
        if let ([p], &[mut carry]) = (p, digit) {
            integer.iter_mut().for_each(|limb| (*limb, carry) = limb.carrying_mul(*p, carry));
        } else {
            for i in (0..length).rev() {
                let limb = core::mem::take(&mut integer[i]);
                add_product(&mut integer[i..], limb, p);
            }
            add_product(integer, 1, digit);
        }
        length += p.len();
    }
}

fn evaluate<R: Pod>(p: u64, mut digits: R) -> R {
    let mut integer = R::zeroed();
    join_digits(words(&mut digits), &[p], words(&mut integer));
    integer
}
