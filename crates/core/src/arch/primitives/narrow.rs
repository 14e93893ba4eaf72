//! Rows of 32-bit limbs, whose carry is a whole limb.
//!
//! A `bool` that is carried round a loop becomes a branch on a Cortex-M0. The loops are written out,
//! since firmware is optimised for size, and there a turn costs as much as a limb.

use crate::limb::LimbOps;
use crate::unroll::unrolled;

/// Writes `factor * b` to `row`, or `ADDS` it, and returns the limb above. A step is one `UMAAL` on
/// a Cortex-M4.
#[inline(always)]
pub(super) fn row<L: LimbOps, const N: usize, const ADDS: bool>(
    row: &mut [L],
    factor: L,
    b: &[L],
) -> L {
    let mut carry = L::ZERO;
    unrolled!(j in 0..b.len(), at most N => {
        (row[j], carry) = factor.mul_add(b[j], if ADDS { row[j] } else { L::ZERO }, carry);
    });
    carry
}

/// Adds `b & mask` to as many limbs of `a`, and returns the carry.
#[inline(always)]
pub(super) fn add<L: LimbOps>(a: &mut [L], b: &[L], mask: L) -> bool {
    chain(a, b, |a, b| L::SignedDouble::from(a) + (b & mask).into())
}

/// Subtracts `b` from as many limbs of `a`, and returns the borrow.
#[inline(always)]
pub(super) fn sub<L: LimbOps>(a: &mut [L], b: &[L]) -> bool {
    chain(a, b, |a, b| L::SignedDouble::from(a) - b.into())
}

/// Replaces each limb of `a` by its `column` and the carry, and returns whether a carry is left.
#[inline(always)]
fn chain<L: LimbOps>(a: &mut [L], b: &[L], column: impl Fn(L, L) -> L::SignedDouble) -> bool {
    const WRITTEN_OUT: usize = 16;
    let (length, mut carry) = (a.len().min(b.len()), L::ZERO.sign_extended());
    let first = length.min(WRITTEN_OUT);
    unrolled!(i in 0..first, at most WRITTEN_OUT => {
        (a[i], carry) = L::split_signed(column(a[i], b[i]) + carry);
    });
    for i in first..length {
        (a[i], carry) = L::split_signed(column(a[i], b[i]) + carry);
    }
    L::split_signed(carry).0 & L::ONE != L::ZERO
}
