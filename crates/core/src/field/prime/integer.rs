//! Products of integers of `N` limbs, lowest first.

use crate::arch::Multiplier;
use crate::limb::Unsigned;
use crate::unroll;

/// The low and the high half of a product.
pub(super) type Wide<L, const N: usize> = [[L; N]; 2];

/// Calls `row(0)` to `row(count - 1)`, for `count <= N`.
#[inline(always)]
pub(super) fn for_each_row<C: Multiplier, const N: usize>(
    count: usize,
    mut row: impl FnMut(usize),
) {
    if const { N <= C::ASSEMBLY_LIMBS } {
        unroll::up_to::<N>(count, row);
    } else {
        for i in 0..count {
            row(i);
        }
    }
}

/// `limbs` without the lowest, and with `top` above them.
#[inline(always)]
pub(super) fn shifted_down<L: Copy, const N: usize>(limbs: [L; N], top: L) -> [L; N] {
    core::array::from_fn(|i| if i + 1 < N { limbs[i + 1] } else { top })
}

/// Cost: N^2 limb products.
#[inline(always)]
pub(super) fn mul<C: Multiplier, const N: usize>(
    cpu: C,
    a: &[C::Limb; N],
    b: &[C::Limb; N],
) -> Wide<C::Limb, N> {
    if const { N == C::WHOLE_LIMBS } {
        return cpu.mul_whole(a, b);
    }
    let mut wide = [[C::Limb::ZERO; N]; 2];
    let product = wide.as_flattened_mut();
    product[N] = cpu.mul_row::<N>(&mut product[..N], a[0], b);
    for_each_row::<C, N>(
        N - 1,
        #[inline(always)]
        |i| product[i + 1 + N] = cpu.add_row::<N>(&mut product[i + 1..][..N], a[i + 1], b),
    );
    wide
}

/// One copy of [`mul`] serves every reduction.
#[inline(never)]
pub(super) fn mul_by_call<C: Multiplier, const N: usize>(
    cpu: C,
    a: &[C::Limb; N],
    b: &[C::Limb; N],
) -> Wide<C::Limb, N> {
    mul(cpu, a, b)
}

/// Cost: N(N+1)/2 limb products.
#[inline(always)]
pub(super) fn square<C: Multiplier, const N: usize>(cpu: C, a: &[C::Limb; N]) -> Wide<C::Limb, N> {
    if const { N == C::WHOLE_LIMBS } {
        return cpu.square_whole(a);
    }
    let mut wide = [[C::Limb::ZERO; N]; 2];
    let cross = wide.as_flattened_mut();
    for_each_row::<C, N>(
        N - 1,
        #[inline(always)]
        |i| {
            let (row, higher) = (&mut cross[2 * i + 1..i + N], &a[i + 1..]);
            cross[i + N] = match i {
                0 => cpu.mul_row::<N>(row, a[i], higher),
                _ => cpu.add_row::<N>(row, a[i], higher),
            };
        },
    );
    // The cross products leave the lowest and the highest limb clear.
    let once = wide;
    let (once, twice) = (once.as_flattened(), wide.as_flattened_mut());
    cpu.add_assign(&mut twice[1..2 * N - 1], &once[1..]);
    twice[2 * N - 1] = once[2 * N - 2] >> (C::Limb::BITS - 1);

    let mut diagonal = [[C::Limb::ZERO; 2]; N];
    for (square, &limb) in diagonal.iter_mut().zip(a) {
        *square = cpu.mul_wide(limb, limb).into();
    }
    cpu.add_assign(wide.as_flattened_mut(), diagonal.as_flattened());
    wide
}
