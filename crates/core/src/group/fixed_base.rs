//! Multiplication of one point from a table, with no doublings.

use super::digit::{self, Digit};
use super::interleaved::{self, OddMultiples};
use super::split::Split;
use super::window::{self, MULTIPLES};
use super::{CurveGroup, Terms, assert_one_for_each_lane};
use crate::scalar::Scalar;

/// The multiples of the base that one digit of a scalar chooses from, as `N` affine points `A`.
///
/// `N` is 16 for digits of five bits, or 32 for digits of six.
#[derive(Clone)]
// A row is read in vectors, which should not straddle cache lines.
#[cfg_attr(target_pointer_width = "64", repr(align(64)))]
pub struct Row<A, const N: usize = MULTIPLES>([A; N]);

impl<A> Row<A> {
    /// The endless table of `base`. Row i holds 1 to 16 times 32^i * `base`, and costs one
    /// inversion.
    pub fn table<G: CurveGroup<Affine = A>>(group: &G, base: &A) -> impl Iterator<Item = Self> {
        Self::of_any_length(group, base)
    }
}

impl<A, const N: usize> Row<A, N> {
    /// How many rows serve scalars of up to `bits` bits.
    pub const fn needed_for(bits: usize) -> usize {
        digit::count(bits, digit::width(N))
    }

    /// As [`table`](Row::table), where row i holds 1 to `N` times (2N)^i * `base`.
    pub fn of_any_length<G: CurveGroup<Affine = A>>(
        group: &G,
        base: &A,
    ) -> impl Iterator<Item = Self> {
        const { assert!(N == 16 || N == 32) };
        let mut unit = group.to_projective(base);
        core::iter::repeat_with(move || {
            let multiples = window::multiples(group, unit.clone(), |p| group.add(p, &unit));
            unit = group.double_times(&multiples[N - 1], 1);
            Self(window::to_affine(group, &multiples))
        })
    }
}

/// A point with the first rows of its [table](Row::table), which the caller stores.
///
/// A multiplication takes one addition for each row. A scalar too long for the rows is
/// still multiplied correctly, as for a general point.
pub struct FixedBase<'a, G: CurveGroup, const N: usize = MULTIPLES> {
    pub(crate) group: &'a G,
    rows: &'a [Row<G::Affine, N>],
    order_bits: usize,
}

impl<'a, G: CurveGroup, const N: usize> FixedBase<'a, G, N> {
    const WIDTH: usize = digit::width(N);

    /// The base whose table in `group` starts with `rows`.
    ///
    /// # Panics
    ///
    /// If there is no row.
    pub fn new(group: &'a G, rows: &'a [Row<G::Affine, N>]) -> Self {
        assert!(!rows.is_empty(), "a table has at least one row");
        Self { group, rows, order_bits: 0 }
    }

    /// The same, where the caller knows that the base's order has so many `bits`. Most additions are then cheaper.
    #[must_use]
    pub fn with_order_bits(self, bits: usize) -> Self {
        Self { order_bits: bits, ..self }
    }

    /// The point.
    pub fn base(&self) -> &G::Affine {
        &self.rows[0].0[0]
    }

    /// The terms for `scalars`, if the rows cover them.
    ///
    /// In units of the base, a finite term i is from B^i to B^(i+1)/2 in absolute value, for the radix B, and those before it add
    /// up to less than B^i. So the difference is not 0 and is below B^(i+1), and is no multiple of an order above that.
    pub(crate) fn terms(&self, scalars: &[Scalar<'_>]) -> Option<Terms> {
        let count = digit::count(Scalar::longest(scalars), Self::WIDTH);
        let distinct = self.order_bits.saturating_sub(1) / Self::WIDTH;
        (count <= self.rows.len()).then_some(Terms { count, distinct })
    }

    #[inline(always)]
    pub(crate) fn term(&self, scalars: &[Scalar<'_>], position: usize) -> G::Affine {
        Digit::of(scalars, position).times_affine(self.group, &self.rows[position].0)
    }

    /// The base times each lane's scalar, as in [`CurveGroup::mul`].
    ///
    /// # Panics
    ///
    /// If there are more scalars than lanes.
    pub fn mul(&self, scalars: &[Scalar<'_>]) -> G::Projective {
        assert_one_for_each_lane::<G::Field>(scalars);
        match self.terms(scalars) {
            Some(terms) => self.group.sum_of(
                terms,
                #[inline(always)]
                |position| self.term(scalars, position),
            ),
            None => self.group.mul(self.base(), scalars),
        }
    }

    /// `u` times the base, plus `v * q`, for little more than the second product. One row is enough.
    /// All lanes take the same scalars.
    pub fn mul_add_vartime(&self, u: Scalar<'_>, q: &G::Affine, v: Scalar<'_>) -> G::Projective {
        let multiples = OddMultiples { entries: &self.rows[0].0, stride: 2 };
        interleaved::mul_add_vartime(
            self.group,
            None,
            (multiples, Split::whole(&[u])),
            (q, Split::whole(&[v])),
        )
    }
}
