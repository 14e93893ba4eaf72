//! Montgomery's ladder, which works on abscissas alone and recovers y at the end.

pub(super) mod lopez_dahab;
mod montgomery;
mod paired;

pub use montgomery::{MontgomeryLadder, abscissa_of_multiple};
pub(super) use paired::PairedLadder;

use super::assert_one_for_each_lane;
use crate::field::Field;
use crate::mask::Mask;
use crate::scalar::Scalar;

/// A point up to its sign, as the fraction x/z. Infinity is z = 0, with x not 0.
pub(super) struct Abscissa<F: Field> {
    x: F::Element,
    z: F::Element,
}

impl<F: Field> Abscissa<F> {
    #[inline(always)]
    fn select(f: &F, mask: F::Mask, if_set: &Self, if_clear: &Self) -> Self {
        Self {
            x: f.select(mask, &if_set.x, &if_clear.x),
            z: f.select(mask, &if_set.z, &if_clear.z),
        }
    }

    /// `p` and then `q`, but the other way round in the lanes that are `swapped`.
    #[inline(always)]
    fn in_order(f: &F, swapped: F::Mask, p: &Self, q: &Self) -> [Self; 2] {
        [Self::select(f, swapped, q, p), Self::select(f, swapped, p, q)]
    }
}

/// The group law as far as abscissas show it.
trait AbscissaLaw<F: Field> {
    /// The double of the second of two `points` in the lanes of `takes_second`, and else of the first; and then the sum of
    /// both. Their difference has the affine abscissa `gap`.
    fn step(
        &self,
        takes_second: F::Mask,
        points: &[Abscissa<F>; 2],
        gap: &F::Element,
    ) -> [Abscissa<F>; 2];
}

/// k*P and (k+1)*P in each lane, given the abscissa of P. Cost: a step for each bit.
///
/// The ladder holds those two for the bits k read so far. It starts at k = 0, so leading zeros need
/// no care.
#[inline(always)]
fn climb<F: Field>(
    f: &F,
    law: &impl AbscissaLaw<F>,
    x: &F::Element,
    scalars: &[Scalar<'_>],
) -> [Abscissa<F>; 2] {
    assert_one_for_each_lane::<F>(scalars);
    // The two are in order where the last bit was 0, and swapped where it was 1.
    let mut points =
        [Abscissa::<F> { x: f.one(), z: f.zero() }, Abscissa { x: x.clone(), z: f.one() }];
    let mut swapped = F::Mask::NONE;
    let length = Scalar::longest(scalars);
    for start in (0..length.div_ceil(8)).rev().map(|byte| 8 * byte) {
        let bits = Scalar::bits_of_lanes::<F::Mask>(scalars, start.cast_signed());
        for bit in (0..8.min(length - start)).rev().map(bits) {
            points = law.step(bit ^ swapped, &points, x);
            swapped = bit;
        }
    }
    Abscissa::in_order(f, swapped, &points[0], &points[1])
}
