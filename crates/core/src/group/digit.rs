//! Signed digits of a scalar, and the table entries that they select.

use super::{CurveGroup, Select};
use crate::field::Field;
use crate::mask::Mask;
use crate::scalar::Scalar;
use crate::unroll::unrolled;

/// One digit from -N to N for each lane, in the base 2N = 2^W.
///
/// This is Booth's recoding, in which a digit depends only on its own bits and the one below. The
/// digit is kept as masks, one for each of its bits, so it never becomes an index.
#[derive(Clone, Copy)]
pub(crate) struct Digit<M, const N: usize> {
    pub(super) negative: M,
    /// Lowest bit first.
    pub(super) magnitude: [M; MAX_WIDTH],
}

const MAX_WIDTH: usize = 6;

/// The bits of a digit that chooses among so many `multiples`.
pub(crate) const fn width(multiples: usize) -> usize {
    multiples.ilog2() as usize + 1
}

/// How many digits in base 2^`width` a scalar of `bits` bits has. The top one is not negative.
pub(crate) const fn count(bits: usize, width: usize) -> usize {
    bits / width + 1
}

impl<M: Mask, const N: usize> Digit<M, N> {
    const W: usize = width(N);

    /// The digit at `position` of each lane's scalar.
    ///
    /// It is below + low - 2^(W-1)*top, where top is the window's highest bit, low its others, and
    /// below the bit under it. Where top is set, the magnitude is !low + !below.
    #[inline]
    pub(crate) fn of(scalars: &[Scalar<'_>], position: usize) -> Self {
        const { assert!(N.is_power_of_two() && Self::W <= MAX_WIDTH) };
        let bit = Scalar::bits_of_lanes::<M>(scalars, (position * Self::W).cast_signed() - 1);
        let negative = bit(Self::W);
        let mut carry = bit(0) ^ negative;
        let mut magnitude = [M::NONE; MAX_WIDTH];
        for (i, place) in magnitude[..Self::W - 1].iter_mut().enumerate() {
            let low = bit(1 + i) ^ negative;
            (*place, carry) = (low ^ carry, low & carry);
        }
        magnitude[Self::W - 1] = carry;
        Self { negative, magnitude }
    }

    #[inline(always)]
    pub(crate) fn negated(self) -> Self {
        Self { negative: !self.negative, ..self }
    }

    /// For each magnitude from 1 up, the lanes that have it. Each bit doubles the masks that are known.
    #[inline(always)]
    fn lanes_by_magnitude(&self) -> [M; N] {
        // Magnitude v is at index v - 1, and zero takes the last place until the greatest does.
        let (mut lanes, last) = ([!M::NONE; N], N - 1);
        unrolled!(bit in 0..Self::W - 1, at most MAX_WIDTH => {
            let (is_set, half) = (self.magnitude[bit], 1 << bit);
            unrolled!(value in 0..half, at most 16 => {
                let lower = (value + last) & last;
                (lanes[lower], lanes[value + half - 1]) =
                    (lanes[lower] & !is_set, lanes[lower] & is_set);
            });
        });
        lanes[last] = self.magnitude[Self::W - 1];
        lanes
    }

    /// The digit times P, from the `multiples` P, 2P, ..., N P. It reads them all.
    #[inline(always)]
    pub(crate) fn times_affine<G>(&self, group: &G, multiples: &[G::Affine; N]) -> G::Affine
    where
        G: CurveGroup<Field: Field<Mask = M>>,
    {
        let field = group.field();
        enter!(field, {
            let chosen = self.look_up(field, group.affine_identity(), multiples);
            Select::select(field, self.negative, &group.negate_affine(&chosen), &chosen)
        })
    }

    /// The same in projective coordinates.
    #[inline(always)]
    pub(crate) fn times_projective<G>(
        &self,
        group: &G,
        multiples: &[G::Projective; N],
    ) -> G::Projective
    where
        G: CurveGroup<Field: Field<Mask = M>>,
    {
        let field = group.field();
        enter!(field, {
            let chosen = self.look_up(field, group.identity(), multiples);
            Select::select(field, self.negative, &group.negate(&chosen), &chosen)
        })
    }

    #[inline(always)]
    fn look_up<F: Field<Mask = M>, P: Select<F>>(
        &self,
        field: &F,
        identity: P,
        multiples: &[P; N],
    ) -> P {
        let (mut chosen, lanes) = (identity, self.lanes_by_magnitude());
        for k in 0..N {
            chosen = P::select(field, lanes[k], &multiples[k], &chosen);
        }
        chosen
    }
}
