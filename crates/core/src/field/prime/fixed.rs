//! A prime field in a constant, where the limbs' traits cannot be called.

use super::{Montgomery, PrimeField};
use crate::arch::Portable;
use crate::limb::{self, NativeLimb};

impl<const N: usize> PrimeField<Portable, Montgomery<NativeLimb, N>, N> {
    /// The field of the prime with these hex digits, in a constant.
    ///
    /// # Panics
    ///
    /// If the text is not hex, or the prime is even, is 1, or has more than `N` limbs.
    pub const fn fixed(hex: &str) -> Self {
        const BITS: usize = NativeLimb::BITS as usize;
        let mut digits = match hex.as_bytes() {
            [b'0', b'x', digits @ ..] | digits => digits,
        };
        let (mut modulus, mut place, mut is_over_one) = ([0; N], 0, false);
        while let [rest @ .., last] = digits {
            let digit = (*last as char).to_digit(16).expect("a hex digit") as NativeLimb;
            if digit != 0 {
                assert!(place < N * BITS, "the prime has more than N limbs");
                modulus[place / BITS] |= digit << (place % BITS);
                is_over_one |= place > 0 || digit > 1;
            }
            (digits, place) = (rest, place + 4);
        }
        assert!(modulus[0] % 2 == 1 && is_over_one, "the kernel needs an odd prime");

        let mut unit = [0; N];
        unit[0] = 1;
        let one = shifted(unit, N * BITS, &modulus);
        let negated_inverse = limb::invert_odd(modulus[0] as _).wrapping_neg() as _;
        Self {
            cpu: Portable::new(),
            reduction: Montgomery { modulus, negated_inverse },
            one,
            r_squared: shifted(one, N * BITS, &modulus),
        }
    }
}

/// `value * 2^bits` modulo `p`.
const fn shifted<const N: usize>(
    mut value: [NativeLimb; N],
    mut bits: usize,
    p: &[NativeLimb; N],
) -> [NativeLimb; N] {
    while bits > 0 {
        let (mut less, mut carry, mut borrow, mut i) = ([0; N], 0, false, 0);
        while i < N {
            (value[i], carry) = (value[i] << 1 | carry, value[i] >> (NativeLimb::BITS - 1));
            less[i] = value[i].wrapping_sub(p[i]).wrapping_sub(borrow as _);
            borrow = value[i] < p[i] || (value[i] == p[i] && borrow);
            i += 1;
        }
        if carry != 0 || !borrow {
            value = less;
        }
        bits -= 1;
    }
    value
}
