//! Integers of `N` limbs, lowest first.

use crate::arch::Multiplier;
use crate::limb::Unsigned;
use crate::mask::Bit;

/// The low and the high half of a product.
pub(super) type Wide<L, const N: usize> = [[L; N]; 2];

/// Adds `b` to as many limbs of `a`, and returns the carry.
#[inline(always)]
pub(super) fn add_assign<C: Multiplier>(cpu: C, a: &mut [C::Limb], b: &[C::Limb]) -> bool {
    let mut carry = false;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, carry) = cpu.add_carry(*a, b, carry);
    }
    carry
}

/// Subtracts `b` from as many limbs of `a`, and returns the borrow.
#[inline(always)]
pub(super) fn sub_assign<C: Multiplier>(cpu: C, a: &mut [C::Limb], b: &[C::Limb]) -> bool {
    let mut borrow = false;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, borrow) = cpu.sub_borrow(*a, b, borrow);
    }
    borrow
}

#[inline(always)]
pub(super) fn select<L: Unsigned, const N: usize>(
    bit: Bit,
    if_set: &[L; N],
    if_clear: &[L; N],
) -> [L; N] {
    core::array::from_fn(|i| L::select(bit, if_set[i], if_clear[i]))
}

/// Adds `factor * b` to `sum`, of the same length and at most `N`, and returns the limb above.
///
/// All products come first, so that the low and the high halves each go in by one carry chain.
#[inline(always)]
pub(super) fn add_row<C: Multiplier, const N: usize>(
    cpu: C,
    sum: &mut [C::Limb],
    factor: C::Limb,
    b: &[C::Limb],
) -> C::Limb {
    let (mut low, mut high) = ([C::Limb::ZERO; N], [C::Limb::ZERO; N]);
    for (j, &b) in b.iter().enumerate() {
        (low[j], high[j]) = cpu.mul_wide(factor, b);
    }
    let length = b.len();
    let carry = add_assign(cpu, &mut low[1..length], &high);
    let (top, _) = cpu.add_carry(high[length - 1], C::Limb::ZERO, carry);
    let carry = add_assign(cpu, sum, &low[..length]);
    cpu.add_carry(top, C::Limb::ZERO, carry).0
}

/// Cost: N^2 limb products.
#[inline(always)]
pub(super) fn mul<C: Multiplier, const N: usize>(
    cpu: C,
    a: &[C::Limb; N],
    b: &[C::Limb; N],
) -> Wide<C::Limb, N> {
    let mut wide = [[C::Limb::ZERO; N]; 2];
    let product = wide.as_flattened_mut();
    for i in 0..N {
        product[i + N] = add_row::<C, N>(cpu, &mut product[i..i + N], a[i], b);
    }
    wide
}

/// Cost: N(N+1)/2 limb products.
#[inline(always)]
pub(super) fn square<C: Multiplier, const N: usize>(cpu: C, a: &[C::Limb; N]) -> Wide<C::Limb, N> {
    let mut wide = [[C::Limb::ZERO; N]; 2];
    let cross = wide.as_flattened_mut();
    for i in 0..N - 1 {
        cross[i + N] = add_row::<C, N>(cpu, &mut cross[2 * i + 1..i + N], a[i], &a[i + 1..]);
    }
    let once = wide;
    add_assign(cpu, wide.as_flattened_mut(), once.as_flattened());

    let mut diagonal = [[C::Limb::ZERO; 2]; N];
    for (square, &limb) in diagonal.iter_mut().zip(a) {
        *square = cpu.mul_wide(limb, limb).into();
    }
    add_assign(cpu, wide.as_flattened_mut(), diagonal.as_flattened());
    wide
}
