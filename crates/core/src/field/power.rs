//! Powers with a public exponent.

use super::Field;
use crate::limb::{self, Limb};

/// `base` to the power of `exponent`, whose limbs come lowest first. 0^0 is 1.
///
/// Sliding windows of 4 bits. The time depends on the exponent, and not on the base.
pub fn pow_vartime<F: Field, L: Limb>(field: &F, base: &F::Element, exponent: &[L]) -> F::Element {
    let mut odd_powers: [_; 8] = core::array::repeat(base.clone());
    sliding_window_vartime(field, &mut odd_powers, exponent)
}

/// `factor * base^exponent`, from the lowest bit up. It takes more products than windows do, but
/// each waits only for a square, so it is the faster where a product's latency is the cost.
#[inline(always)]
pub(super) fn times_power_vartime<E>(
    mut factor: E,
    mut base: E,
    mut exponent: u64,
    mul: impl Fn(&E, &E) -> E,
) -> E {
    while exponent != 0 {
        let square = mul(&base, &base);
        if exponent % 2 == 1 {
            factor = mul(&factor, &base);
        }
        (base, exponent) = (square, exponent / 2);
    }
    factor
}

/// A power by windows of w bits, given 2^(w-1) places for odd powers, with the base in the first.
/// One place makes this square-and-multiply.
#[inline]
pub fn sliding_window_vartime<F: Field, L: Limb>(
    field: &F,
    odd_powers: &mut [F::Element],
    exponent: &[L],
) -> F::Element {
    let width = odd_powers.len().ilog2() as usize + 1;
    let mut unread = limb::bit_length_vartime(exponent);
    if unread == 0 {
        return field.one();
    }
    enter!(field, {
        if width > 1 {
            let square = field.square(&odd_powers[0]);
            for i in 1..odd_powers.len() {
                odd_powers[i] = field.mul(&odd_powers[i - 1], &square);
            }
        }
        let mut power = odd_powers[take_window(exponent, width, &mut unread) / 2].clone();
        while unread > 0 {
            let before = unread;
            let window = take_window(exponent, width, &mut unread);
            for _ in unread..before {
                power = field.square(&power);
            }
            if window != 0 {
                power = field.mul(&power, &odd_powers[window / 2]);
            }
        }
        power
    })
}

/// Takes the top of the `unread` low bits: one clear bit, or a window that starts and ends with a
/// set bit.
#[inline]
fn take_window<L: Limb>(exponent: &[L], width: usize, unread: &mut usize) -> usize {
    let top = *unread - 1;
    *unread = top;
    if !limb::bit(exponent, top) {
        return 0;
    }
    let lowest = top.saturating_sub(width - 1);
    let bits = (lowest..=top).rev().map(|i| limb::bit(exponent, i));
    let window = bits.fold(0, |window, bit| window << 1 | usize::from(bit));
    *unread = lowest + window.trailing_zeros() as usize;
    window >> window.trailing_zeros()
}
