//! Conversion between an element's integer and its `N` digits in base p.

use crate::limb;

/// The length in bytes of p^N - 1.
pub(in crate::field) fn byte_length<const N: usize>(p: u64) -> usize {
    limb::bit_length_vartime(&evaluate(p, &[p - 1; N])).div_ceil(8)
}

/// The digits of a big-endian integer, lowest first, if it is below p^N.
pub(in crate::field) fn decode_vartime<const N: usize>(p: u64, bytes: &[u8]) -> Option<[u64; N]> {
    let mut integer: [u64; N] = limb::from_be_bytes_vartime(bytes)?;
    let mut digits = [0; N];
    for digit in &mut digits {
        for limb in integer.iter_mut().rev().skip_while(|limb| **limb == 0) {
            let dividend = u128::from(*digit) << 64 | u128::from(*limb);
            *limb = (dividend / u128::from(p)) as u64;
            *digit = (dividend as u64).wrapping_sub(limb.wrapping_mul(p));
        }
    }
    (integer == [0; N]).then_some(digits)
}

/// Writes the integer with these digits, big-endian.
pub(in crate::field) fn encode<const N: usize>(p: u64, digits: &[u64; N], bytes: &mut [u8]) {
    assert!(bytes.len() >= byte_length::<N>(p), "the buffer is too short");
    limb::to_be_bytes(&evaluate(p, digits), bytes);
}

/// Horner's rule. After k digits the value is below p^k, so it has at most k limbs.
fn evaluate<const N: usize>(p: u64, digits: &[u64; N]) -> [u64; N] {
    let mut integer = [0_u64; N];
    for (taken, &digit) in digits.iter().rev().enumerate() {
        let mut carry = digit;
        for limb in &mut integer[..=taken] {
            (*limb, carry) = limb.carrying_mul(p, carry);
        }
    }
    integer
}
