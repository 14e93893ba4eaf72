//! Conversion between an element's integer and its digits in base p.
//!
//! The integer has no more limbs than digits, so one type holds either.

use core::slice;

use bytemuck::{Pod, Zeroable};

use super::WordField;
use crate::limb;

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
    split_into_digits_vartime(integer, p, words(&mut residues));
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

/// Writes the digits of `integer` in base `p` over zeros, and leaves in it what they do not hold.
pub fn split_into_digits_vartime(integer: &mut [u64], p: u64, digits: &mut [u64]) {
    for digit in digits {
        for limb in integer.iter_mut().rev().skip_while(|limb| **limb == 0) {
            let dividend = u128::from(*digit) << 64 | u128::from(*limb);
            *limb = (dividend / u128::from(p)) as u64;
            *digit = (dividend as u64).wrapping_sub(limb.wrapping_mul(p));
        }
    }
}

/// Writes the integer with these `digits` in base `p` over as many zeros.
///
/// Horner's rule. After k digits the value is below p^k, so it has at most k limbs.
pub fn join_digits(digits: &[u64], p: u64, integer: &mut [u64]) {
    for (taken, &digit) in digits.iter().rev().enumerate() {
        let mut carry = digit;
        for limb in &mut integer[..=taken] {
            (*limb, carry) = limb.carrying_mul(p, carry);
        }
    }
}

fn evaluate<R: Pod>(p: u64, mut digits: R) -> R {
    let mut integer = R::zeroed();
    join_digits(words(&mut digits), p, words(&mut integer));
    integer
}
