//! A product by both halves of a split scalar at once, from one table of the points (a + b*psi)P, where psi^2 = -1.
//!
//! Two signed digits of three bits are a Gaussian integer. One of the four units takes it to a quadrant, so 20 points serve
//! all 80 that are not zero. That takes an addition for every three doublings, where two digits of five bits take two for five.

use super::digit::{self, Digit};
use super::split::Split;
use super::{CurveGroup, Endomorphism, MaskOf, Select, scalars_of, window};
use crate::field::Field;
use crate::mask::Mask;

/// The greatest magnitude of a digit.
const MAX: usize = 4;
const WIDTH: usize = digit::width(MAX);

/// Row a has the points for b from 0 to [`MAX`].
const ROW: usize = MAX + 1;

/// The rows from a = 1 up. Cost: 13 calls of `add`, 6 doublings and an inversion.
#[inline(always)]
fn table<G: CurveGroup>(
    (group, psi): (&G, &impl Endomorphism<G>),
    p: &G::Projective,
    add: impl Fn(&G::Projective, &G::Projective) -> G::Projective,
) -> [G::Affine; MAX * ROW] {
    let image = psi.of_projective(group, p);
    let (mut table, place) = (core::array::repeat(p.clone()), |a, b| ROW * (a - 1) + b);
    for a in 1..=MAX {
        for b in usize::from(a == 1)..=MAX {
            table[place(a, b)] = match (a % 2, b % 2) {
                (0, 0) => group.double_times(&table[place(a / 2, b / 2)], 1),
                _ if b == 0 => add(&table[place(a - 1, b)], p),
                _ => add(&table[place(a, b - 1)], &image),
            };
        }
    }
    window::to_affine(group, &table)
}

/// As [`split::mul`](super::split::mul), for scalars in two parts. `add` takes two points, and whether they are distinct.
#[inline(always)]
pub(crate) fn mul<G: CurveGroup>(
    (group, psi): (&G, &impl Endomorphism<G>),
    p: &G::Projective,
    (scalars, index): (Split<'_>, usize),
    add: impl Fn(&G::Projective, &G::Projective, bool) -> G::Projective,
) -> G::Projective {
    // Two terms of the table are equal only if the order divides the norm of their difference, which is from 1 to 20.
    let (field, rows) =
        (group.field(), table((group, psi), p, |p, q| add(p, q, scalars.order_bits > 5)));
    let mut first_row: [_; ROW] = core::array::repeat(group.affine_identity());
    for b in 1..=MAX {
        first_row[b] = psi.of_affine(group, &rows[ROW * (b - 1)]);
    }
    let (rows, top) = (rows.as_chunks::<ROW>().0, digit::count(scalars.bits - 1, WIDTH) - 1);
    let halves = [0, 1].map(|half| scalars_of::<MaskOf<G>>(scalars.parts_for(half).0, index));
    let mut sum = group.identity();
    for position in (0..=top).rev() {
        let (a, b) =
            (Digit::<_, MAX>::of(halves[0], position), Digit::<_, MAX>::of(halves[1], position));
        // If the signs differ, a + b*psi is psi*(|b| + |a|*psi) times the sign of b.
        let is_turned = a.negative ^ b.negative;
        let (row, column) = (a.exchanged(is_turned, &b), b.exchanged(is_turned, &a));
        let entry = row.among_five(
            field,
            #[inline(always)]
            |a| {
                let row = if a == 0 { &first_row } else { &rows[a - 1] };
                column.among_five(
                    field,
                    #[inline(always)]
                    |b| row[b].clone(),
                )
            },
        );
        let entry = Select::select(field, is_turned, &psi.of_affine(group, &entry), &entry);
        let term = Select::select(field, b.negative, &group.negate_affine(&entry), &entry);
        sum = match position == top {
            true => group.to_projective(&term),
            false => group.add_entry(
                &group.double_times(&sum, WIDTH),
                &term,
                scalars.are_distinct(position, WIDTH),
            ),
        };
    }
    sum
}

impl<M: Mask> Digit<M, MAX> {
    /// With the magnitude of the `other` in the lanes of the `mask`.
    #[inline(always)]
    fn exchanged(mut self, mask: M, other: &Self) -> Self {
        for bit in 0..WIDTH {
            self.magnitude[bit] =
                self.magnitude[bit] ^ mask & (self.magnitude[bit] ^ other.magnitude[bit]);
        }
        self
    }

    /// The `entry` for its magnitude. It reads them all.
    #[inline(always)]
    fn among_five<F: Field<Mask = M>, P: Select<F>>(
        &self,
        field: &F,
        entry: impl Fn(usize) -> P,
    ) -> P {
        let [ones, twos, fours, ..] = self.magnitude;
        let lower = P::select(field, ones, &entry(1), &entry(0));
        let upper = P::select(field, ones, &entry(3), &entry(2));
        P::select(field, fours, &entry(4), &P::select(field, twos, &upper, &lower))
    }
}
