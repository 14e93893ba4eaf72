//! Scalars that are split along an endomorphism psi, in constant time: the method of Gallant, Lambert
//! and Vanstone (GLV), for any number of parts.

use super::digit::{self, Digit};
use super::window::{self, MULTIPLES, WIDTH};
use super::{CurveGroup, Endomorphism, MaskOf, scalars_of};
use crate::field::Field as _;
use crate::scalar::Scalar;

/// Scalars, each written as the sum of part j times psi^j, for j below n.
#[derive(Clone, Copy)]
pub struct Split<'a> {
    /// Part 0 of every scalar, then part 1, and so on: in two's complement, with the sign repeated
    /// to the end of the top digit.
    pub parts: &'a [Scalar<'a>],
    /// How many scalars there are.
    pub count: usize,
    /// n.
    pub degree: usize,
    /// The length of a part, with its sign.
    pub bits: usize,
    /// What psi is applied to.
    pub mapping: Mapping,
    /// The length of a prime that kills all the points, or 0. With several parts it must be 0 unless psi acts on them as a
    /// root of unity whose minimal polynomial has the degree n.
    pub order_bits: usize,
}

/// Where a multiplication applies psi.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapping {
    /// To each term, j times for part j.
    Terms,
    /// To the sum between two terms. That needs psi^n to be this sign.
    Sum(i8),
    /// To the sum in place of the doublings. There is one part, whose digits of five bits multiply the powers of psi: on a
    /// Koblitz curve that is tau^5, which has the norm 32.
    Radix,
}

/// One addition of a multiplication, and what happens to the sum before it.
#[derive(Clone, Copy)]
pub(crate) struct Addition<'a> {
    pub(crate) before: Before,
    /// Whether the sum and the term cannot be the same finite point.
    pub(crate) are_distinct: bool,
    /// How many times psi maps the term.
    maps: usize,
    parts: &'a [Scalar<'a>],
    position: usize,
    is_negated: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Before {
    /// There is no sum yet.
    Nothing,
    /// One for each bit of a digit.
    Doublings,
    Psi,
    /// It stays as it is.
    Rest,
}

impl<'a> Split<'a> {
    /// Scalars of one part, which is not negative, for any points.
    pub fn whole(scalars: &'a [Scalar<'a>]) -> Self {
        let (count, bits) = (scalars.len(), Scalar::longest(scalars) + 1);
        Self { parts: scalars, count, degree: 1, bits, mapping: Mapping::Terms, order_bits: 0 }
    }

    /// Horner's rule in 2^`width`, and within each digit in psi.
    ///
    /// A sum that is mapped is never brought back to psi^0 between two digits, so each addition takes the part
    /// that goes with the maps still to come.
    #[inline]
    pub(crate) fn additions(self, width: usize) -> Additions<'a> {
        assert!(self.mapping != Mapping::Radix || width == WIDTH, "the radix has the norm 32");
        let digits = digit::count(self.bits - 1, width);
        Additions { split: self, width, digits, above: (digits, 0) }
    }

    /// Whether no finite term for the digits at this `position` can equal the sum that it is added to.
    ///
    /// The sum less the term is e*P for an e in Z\[psi\]. If they are equal, the prime r that kills P divides the norm of e.
    /// That cannot be while the norm lies between 0 and r.
    ///
    /// The term's digit d is not 0, and is at most half the radix in absolute value. Its coefficient in e is a multiple of the
    /// radix less d, so e is not 0. Each coefficient is Booth's rounding of a part's top t bits, less at most two digits, and so
    /// is at most 2^t if t is at least `width` + 2. As psi is a root of unity, the norm is then at most (n*2^t)^n.
    ///
    /// Where psi is the radix, it divides an integer only if 32 does, and it has the absolute value sqrt(32). So again e is not 0,
    /// and the geometric series bounds its norm by 12*2^t.
    #[inline]
    pub(super) fn are_distinct(&self, position: usize, width: usize) -> bool {
        let top = (self.bits - position * width).max(width + 2);
        let extra = match self.mapping {
            Mapping::Radix => 4,
            _ => self.degree.next_power_of_two().ilog2() as usize,
        };
        self.degree * (top + extra) < self.order_bits
    }

    /// The parts that psi^r multiplies, which are those of r mod n, and whether it negates them.
    /// It is out of line so that the check for divisions knows these by name.
    #[inline(never)]
    pub(super) fn parts_for(&self, r: usize) -> (&'a [Scalar<'a>], bool) {
        let (turns, part) = (r / self.degree, r % self.degree);
        (
            &self.parts[part * self.count..][..self.count],
            self.mapping == Mapping::Sum(-1) && turns % 2 == 1,
        )
    }
}

/// What [`Split::additions`] gives.
pub(crate) struct Additions<'a> {
    split: Split<'a>,
    width: usize,
    digits: usize,
    /// The position of the last digit, and the last power of psi within it.
    above: (usize, usize),
}

impl<'a> Iterator for Additions<'a> {
    type Item = Addition<'a>;

    /// It is compiled once, and not for each group.
    #[inline(never)]
    fn next(&mut self) -> Option<Addition<'a>> {
        let (split, n) = (&self.split, self.split.degree);
        let (position, power) = match self.above {
            (position, 0) => (position.checked_sub(1)?, n - 1),
            (position, power) => (position, power - 1),
        };
        self.above = (position, power);
        let (exponent, maps) = match split.mapping {
            Mapping::Sum(_) => (position * (n - 1) + power, 0),
            _ => (power, power),
        };
        let (parts, is_negated) = split.parts_for(exponent);
        let before = match (power + 1 == n, split.mapping) {
            (true, _) if position + 1 == self.digits => Before::Nothing,
            (true, Mapping::Radix) | (false, Mapping::Sum(_)) => Before::Psi,
            (true, _) => Before::Doublings,
            (false, _) => Before::Rest,
        };
        let are_distinct = split.are_distinct(position, self.width);
        Some(Addition { before, are_distinct, maps, parts, position, is_negated })
    }
}

impl Addition<'_> {
    /// What it adds for the scalars in the vector at `index`, from the `multiples` of their points.
    #[inline(always)]
    pub(crate) fn term<G: CurveGroup, const N: usize>(
        &self,
        (group, psi): (&G, Option<&dyn Endomorphism<G>>),
        multiples: &[G::Affine; N],
        index: usize,
    ) -> G::Affine {
        let digit = Digit::<_, N>::of(scalars_of::<MaskOf<G>>(self.parts, index), self.position);
        let mut term =
            if self.is_negated { digit.negated() } else { digit }.times_affine(group, multiples);
        for _ in 0..self.maps {
            term = psi.expect("split scalars come with their map").of_affine(group, &term);
        }
        term
    }
}

/// Each lane of `p` times its scalar, which are those of the vector at `index`. Scalars that are
/// whole need no `psi`.
///
/// Cost: an inversion, a doubling for each bit of one part, and a mixed addition and a map for every
/// five bits of each.
pub fn mul<G: CurveGroup>(
    group: &G,
    psi: Option<&dyn Endomorphism<G>>,
    p: &G::Affine,
    scalars: (Split<'_>, usize),
) -> G::Projective {
    enter!(group.field(), {
        let table = window::to_affine(group, &multiples(group, p, scalars.0.order_bits));
        mul_from_table(group, psi, &table, scalars)
    })
}

/// P, 2P, ..., 16P, for a point that a prime of `order_bits` bits kills, if that is not 0.
#[inline(always)]
pub(crate) fn multiples<G: CurveGroup>(
    group: &G,
    p: &G::Affine,
    order_bits: usize,
) -> [G::Projective; MULTIPLES] {
    window::multiples(group, group.to_projective(p), |q| group.add_entry(q, p, order_bits > WIDTH))
}

/// As [`mul`], given the [`multiples`] in affine coordinates.
#[inline(always)]
pub(crate) fn mul_from_table<G: CurveGroup>(
    group: &G,
    psi: Option<&dyn Endomorphism<G>>,
    table: &[G::Affine; MULTIPLES],
    (scalars, index): (Split<'_>, usize),
) -> G::Projective {
    let mut sum = group.identity();
    for addition in scalars.additions(WIDTH) {
        let term = addition.term((group, psi), table, index);
        let before = match addition.before {
            Before::Nothing => {
                sum = group.to_projective(&term);
                continue;
            }
            Before::Doublings => group.double_times(&sum, WIDTH),
            Before::Rest => sum,
            Before::Psi => {
                psi.expect("split scalars come with their map").of_projective(group, &sum)
            }
        };
        sum = group.add_entry(&before, &term, addition.are_distinct);
    }
    sum
}
