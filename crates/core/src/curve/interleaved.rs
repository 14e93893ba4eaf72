//! Straus's method: two products by public scalars share their doublings.

use super::recoding::Term;
use super::window::{MULTIPLES, WIDTH};
use super::{Affine, Curve, Projective};
use crate::field::Field;
use crate::scalar::Scalar;

/// `u * P + v * q`, given P, 2P, ..., 16P. Cost: a doubling for each bit, and an addition for every
/// six bits of each scalar.
pub(super) fn mul_add_vartime<C: Curve>(
    curve: &C,
    (multiples_of_p, u): (&[Affine<C::Field>; MULTIPLES], Scalar<'_>),
    (q, v): (&Affine<C::Field>, Scalar<'_>),
) -> Projective<C::Field> {
    let field = curve.field();
    enter!(field, {
        let mut odd_multiples: [_; MULTIPLES / 2] = core::array::repeat(curve.to_projective(q));
        let twice = curve.double(&odd_multiples[0]);
        for i in 1..odd_multiples.len() {
            odd_multiples[i] = curve.add_vartime(&odd_multiples[i - 1], &twice);
        }

        let [mut of_p, mut of_q] = [u, v].map(|k| terms_vartime(k).peekable());
        let mut sum = Projective::infinity(field);
        let mut above = None;
        loop {
            let next = [of_p.peek(), of_q.peek()].map(|term| term.map(|term| term.position));
            let next = next[0].max(next[1]);
            let position = next.unwrap_or(0);
            sum = curve.double_times(&sum, above.map_or(0, |above| above - position));
            above = next;
            if next.is_none() {
                break sum;
            }
            if let Some(Term { digit, .. }) = of_p.next_if(|term| term.position == position) {
                let entry = &multiples_of_p[digit.unsigned_abs() as usize - 1];
                let addend = if digit < 0 { &curve.negate_affine(entry) } else { entry };
                sum = curve.add_mixed_vartime(&sum, addend);
            }
            if let Some(Term { digit, .. }) = of_q.next_if(|term| term.position == position) {
                let entry = &odd_multiples[digit.unsigned_abs() as usize / 2];
                let addend = if digit < 0 { &curve.negate(entry) } else { entry };
                sum = curve.add_vartime(&sum, addend);
            }
        }
    })
}

fn terms_vartime(k: Scalar<'_>) -> impl Iterator<Item = Term> {
    odd_terms_vartime::<{ WIDTH as isize }>(k)
}

/// Odd digits below 2^(`W` - 1) in size, highest first.
///
/// These are sliding windows over Booth's digits b(i-1) - b(i), the "mutual opposite form" of Okeya,
/// Schmidt-Samoa, Spahn and Takagi. They are as sparse as a non-adjacent form, and need no buffer.
#[inline(always)]
pub(super) fn odd_terms_vartime<const W: isize>(k: Scalar<'_>) -> impl Iterator<Item = Term> {
    let mut top = Scalar::longest(&[k]).cast_signed();
    core::iter::from_fn(move || {
        while top >= 0 {
            // Bit W is the scalar's bit `top`, and bit 0 is the one below the window.
            let bits = i32::from(k.window(top - W)) & ((2 << W) - 1);
            if bits >> W == bits >> (W - 1) & 1 {
                top -= 1;
                continue;
            }
            let digit = (bits >> 1) + (bits & 1) - (bits & (1 << W));
            let zeros = digit.trailing_zeros();
            top -= W;
            let position = (top + 1 + zeros as isize).cast_unsigned();
            return Some(Term { position, digit: digit >> zeros });
        }
        None
    })
}
