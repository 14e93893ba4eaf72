//! Straus's method: two products by public scalars share their doublings.

use super::recoding::Term;
use super::split::Split;
use super::window::{MULTIPLES, WIDTH};
use super::{Addend, CurveGroup, Endomorphism};
use crate::field::Field;
use crate::scalar::Scalar;

/// P, 3P, 5P and so on, `stride` entries apart. Their number is a power of 2, and at most 2^13.
pub struct OddMultiples<'a, A> {
    /// The first is P.
    pub entries: &'a [A],
    /// 1 or 2.
    pub stride: usize,
}

/// The terms of the halves of u and then of v, highest first, each with the number of its half.
///
/// It is compiled once, and not for each group.
struct Schedule<T> {
    terms: [T; 4],
    /// The next term of each half, as a position from 1 up and a digit. Position 0 is the end.
    next: [(usize, i32); 4],
}

impl<T: Iterator<Item = Term>> Schedule<T> {
    #[inline(always)]
    fn advance(&mut self, half: usize) {
        self.next[half] =
            self.terms[half].next().map_or((0, 0), |term| (term.position + 1, term.digit));
    }

    #[inline(never)]
    fn next_vartime(&mut self) -> Option<(usize, Term)> {
        // A maximum of integers takes no branch, which would be mispredicted.
        let key = |half: usize| self.next[half].0 << 2 | half;
        let half = key(0).max(key(1)).max(key(2).max(key(3))) & 3;
        let (position, digit) = (self.next[half].0.checked_sub(1)?, self.next[half].1);
        self.advance(half);
        Some((half, Term { position, digit }))
    }
}

fn schedule<'a>(
    (u, width): (Split<'a>, usize),
    v: Split<'a>,
) -> Schedule<impl Iterator<Item = Term> + use<'a>> {
    let terms =
        [(u, 0, width), (u, 1, width), (v, 0, WIDTH), (v, 1, WIDTH)].map(|(k, half, width)| {
            let (part, bits) =
                k.parts.get(half).map_or((Scalar::from_be_bytes(&[]), 0), |&part| (part, k.bits));
            odd_terms_vartime(part, bits, width.cast_signed())
        });
    let mut schedule = Schedule { terms, next: [(0, 0); 4] };
    (0..4).for_each(|half| schedule.advance(half));
    schedule
}

/// `u * P + v * q`, given 2^m odd multiples of P. Each scalar is whole, or in two halves along the `map`.
///
/// Cost: a doubling for each bit of the longest half, and an addition for every m + 3 bits of u and every six of v.
pub fn mul_add_vartime<'a, G: CurveGroup>(
    group: &G,
    map: Option<&dyn Endomorphism<G>>,
    (OddMultiples { entries, stride }, u): (OddMultiples<'_, G::Affine>, Split<'a>),
    (q, v): (&G::Affine, Split<'a>),
) -> G::Projective {
    let map = || map.expect("second halves come with their map");
    enter!(group.field(), {
        let mut odd_multiples: [_; MULTIPLES / 2] = core::array::repeat(group.to_projective(q));
        let twice = group.double_times(&odd_multiples[0], 1);
        for i in 1..odd_multiples.len() {
            odd_multiples[i] = group.add_vartime(&odd_multiples[i - 1], &twice);
        }

        let width = (entries.len().ilog2() - stride.ilog2()) as usize + 2;
        let (mut schedule, mut sum) = (schedule((u, width), v), group.identity());
        let mut next = schedule.next_vartime();
        while let Some((half, Term { position, digit })) = next {
            next = schedule.next_vartime();
            macro_rules! addend {
                ($entry:expr, $negate:ident, $image:ident) => {{
                    let addend = if digit < 0 { group.$negate($entry) } else { $entry.clone() };
                    if half % 2 == 1 { map().$image(group, &addend) } else { addend }
                }};
            }
            let magnitude = digit.unsigned_abs() as usize;
            let addend = if half < 2 {
                Addend::Affine(addend!(&entries[magnitude / 2 * stride], negate_affine, of_affine))
            } else {
                Addend::Projective(addend!(&odd_multiples[magnitude / 2], negate, of_projective))
            };
            let doublings = position - next.as_ref().map_or(0, |(_, term)| term.position);
            sum = group.add_and_double_vartime(&sum, addend, doublings);
        }
        sum
    })
}

/// Odd digits below 2^(`width` - 1) in absolute value, highest first, for a `width` below 16. `k` is in two's complement, and has so
/// many `bits` with its sign.
///
/// These are sliding windows over Booth's digits b(i-1) - b(i), the "mutual opposite form" of Okeya,
/// Schmidt-Samoa, Spahn and Takagi. They are as sparse as a non-adjacent form, and need no buffer.
#[inline(always)]
pub(crate) fn odd_terms_vartime(
    k: Scalar<'_>,
    bits: usize,
    width: isize,
) -> impl Iterator<Item = Term> {
    let mut top = bits.cast_signed() - 1;
    core::iter::from_fn(move || {
        while top >= 0 {
            // Bit `width` is the scalar's bit `top`, and bit 0 is the one below the window.
            let above = if width < 8 { 0 } else { k.window(top - width + 8) };
            let bits =
                (i32::from(above) << 8 | i32::from(k.window(top - width))) & ((2 << width) - 1);
            // Each pair of equal bits at the top is a zero digit.
            let zeros = ((bits ^ bits << 1 | 1) << (31 - width)).leading_zeros();
            if zeros > 0 {
                top -= zeros as isize;
                continue;
            }
            let digit = (bits >> 1) + (bits & 1) - (bits & (1 << width));
            let zeros = digit.trailing_zeros();
            top -= width;
            let position = (top + 1 + zeros as isize).cast_unsigned();
            return Some(Term { position, digit: digit >> zeros });
        }
        None
    })
}
