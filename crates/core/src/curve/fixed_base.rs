//! Multiplication of one point from a table, with no doublings.

use super::batch::{self, Slot};
use super::digit::{self, Digit};
use super::interleaved::{self, Halves};
use super::window::{self, MULTIPLES, WIDTH};
use super::{Affine, Curve, Projective, assert_one_for_each_lane};
use crate::field::Field;
use crate::scalar::Scalar;

/// The multiples of the base that one digit of a scalar chooses from.
#[derive(Clone)]
pub struct Row<F: Field>([Affine<F>; MULTIPLES]);

impl<F: Field> Row<F> {
    /// How many rows serve scalars of up to `bits` bits.
    pub const fn needed_for(bits: usize) -> usize {
        digit::count(bits, WIDTH)
    }

    /// The endless table of `base`. Row i holds 1 to 16 times 32^i * `base`, and costs one
    /// inversion.
    pub fn table<C: Curve<Field = F>>(curve: &C, base: &Affine<F>) -> impl Iterator<Item = Self> {
        let mut unit = curve.to_projective(base);
        core::iter::repeat_with(move || {
            let multiples = window::multiples(curve, unit.clone(), |p| curve.add(p, &unit));
            unit = curve.double(&multiples[MULTIPLES - 1]);
            Self(window::to_affine(curve, &multiples))
        })
    }
}

/// A point with the first rows of its [table](Row::table), which the caller stores.
///
/// A multiplication takes one addition for every five bits. A scalar too long for the rows is
/// still multiplied correctly, as for a general point.
pub struct FixedBase<'a, C: Curve> {
    curve: &'a C,
    rows: &'a [Row<C::Field>],
}

impl<'a, C: Curve> FixedBase<'a, C> {
    /// The base whose table on `curve` starts with `rows`.
    ///
    /// # Panics
    ///
    /// If there is no row.
    pub fn new(curve: &'a C, rows: &'a [Row<C::Field>]) -> Self {
        assert!(!rows.is_empty(), "a table has at least one row");
        Self { curve, rows }
    }

    fn base(&self) -> &Affine<C::Field> {
        &self.rows[0].0[0]
    }

    /// The number of digits of `scalars`, if the rows cover them.
    fn digits(&self, scalars: &[Scalar<'_>]) -> Option<usize> {
        Some(digit::count(Scalar::longest(scalars), WIDTH))
            .filter(|&digits| digits <= self.rows.len())
    }

    #[inline(always)]
    fn term(&self, scalars: &[Scalar<'_>], position: usize) -> Affine<C::Field> {
        Digit::<_, WIDTH>::of(scalars, position).times(self.curve, &self.rows[position].0)
    }

    /// The base times each lane's scalar, as in [`Curve::mul`].
    ///
    /// # Panics
    ///
    /// If there are more scalars than lanes.
    pub fn mul(&self, scalars: &[Scalar<'_>]) -> Projective<C::Field> {
        assert_one_for_each_lane::<C::Field>(scalars);
        let Some(digits) = self.digits(scalars) else {
            return self.curve.mul(self.base(), scalars);
        };
        if let Some(sum) = self.curve.long_sum(digits, &|position| self.term(scalars, position)) {
            return sum;
        }
        enter!(self.curve.field(), {
            let mut sum = self.curve.to_projective(&self.term(scalars, 0));
            for position in 1..digits {
                sum = self.curve.add_mixed(&sum, &self.term(scalars, position));
            }
            sum
        })
    }

    /// Fills `slots` with the base times `scalars`, as in [`batch::mul`].
    ///
    /// # Panics
    ///
    /// If there are more scalars than lanes.
    pub fn mul_batch(&self, slots: &mut [Slot<C::Field>], scalars: &[Scalar<'_>]) {
        batch::assert_room(slots, scalars.len());
        let Some(digits) = self.digits(scalars) else {
            slots.iter_mut().for_each(|slot| slot.set_point(self.base().clone()));
            return batch::mul(self.curve, slots, scalars);
        };
        let term = |index, position| {
            self.term(batch::scalars_of::<<C::Field as Field>::Mask>(scalars, index), position)
        };
        for (index, slot) in slots.iter_mut().enumerate() {
            slot.set_point(term(index, 0));
        }
        for position in 1..digits {
            batch::add_all(self.curve, slots, |index, _| term(index, position));
        }
    }

    /// `u` times the base, plus `v * q`, for little more than the second product. One row is enough.
    /// All lanes take the same scalars.
    pub fn mul_add_vartime(
        &self,
        u: Scalar<'_>,
        q: &Affine<C::Field>,
        v: Scalar<'_>,
    ) -> Projective<C::Field> {
        let unused = self.curve.field().one();
        self.mul_add_halves_vartime(&unused, Halves::whole(u), q, Halves::whole(v))
    }

    /// The same with half the doublings, on a curve y^2 = x^3 + b, for a cube root `beta` of 1.
    #[doc(hidden)]
    pub fn mul_add_halves_vartime(
        &self,
        beta: &<C::Field as Field>::Element,
        u: Halves<'_>,
        q: &Affine<C::Field>,
        v: Halves<'_>,
    ) -> Projective<C::Field> {
        interleaved::mul_add_vartime(self.curve, beta, (&self.rows[0].0, u), (q, v))
    }
}
