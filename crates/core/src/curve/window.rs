//! Multiplication of a general point by signed windows, in projective coordinates.

use super::affine::Pending;
use super::digit::{self, Digit};
use super::{Affine, Curve, Projective, assert_one_for_each_lane};
use crate::field::Field;
use crate::scalar::Scalar;

/// The width that takes the fewest products for scalars of 160 to 400 bits.
pub(super) const WIDTH: usize = 5;
pub(super) const MULTIPLES: usize = 1 << (WIDTH - 1);

/// P, 2P, ..., 16P. Cost: 8 doublings and 7 calls of `add_p`.
#[inline(always)]
pub(super) fn multiples<C: Curve>(
    curve: &C,
    p: Projective<C::Field>,
    add_p: impl Fn(&Projective<C::Field>) -> Projective<C::Field>,
) -> [Projective<C::Field>; MULTIPLES] {
    let mut table = core::array::repeat(p);
    for k in 2..=MULTIPLES {
        table[k - 1] = match k % 2 {
            0 => curve.double(&table[k / 2 - 1]),
            _ => add_p(&table[k - 2]),
        };
    }
    table
}

/// A table in affine coordinates, for one inversion.
pub(super) fn to_affine<C: Curve>(
    curve: &C,
    table: &[Projective<C::Field>; MULTIPLES],
) -> [Affine<C::Field>; MULTIPLES] {
    let mut pending = table.each_ref().map(|p| Pending::of(curve.field(), p));
    let mut points = Pending::finish_all(curve, &mut pending);
    core::array::from_fn(|_| points.next().expect("there is one for each"))
}

/// Each lane of `p` times its scalar. Cost: a doubling for each bit, and an addition for five.
pub(super) fn mul<C: Curve>(
    curve: &C,
    p: &Affine<C::Field>,
    scalars: &[Scalar<'_>],
) -> Projective<C::Field> {
    assert_one_for_each_lane::<C::Field>(scalars);
    enter!(curve.field(), {
        let table = multiples(curve, curve.to_projective(p), |q| curve.add_mixed(q, p));
        let top = digit::count(Scalar::longest(scalars), WIDTH) - 1;
        let mut sum = Projective::infinity(curve.field());
        for position in (0..=top).rev() {
            // Chosen first, so that the look-up overlaps the doublings.
            let term = Digit::<_, WIDTH>::of(scalars, position).times(curve, &table);
            sum = match position == top {
                true => term,
                false => curve.add(&curve.double_times(&sum, WIDTH), &term),
            };
        }
        sum
    })
}
