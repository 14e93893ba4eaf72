//! Straus's method: two products by public scalars share their doublings.

use super::recoding::Term;
use super::window::{MULTIPLES, WIDTH};
use super::{Affine, Curve, Projective};
use crate::field::Field;
use crate::scalar::Scalar;

/// A public integer k0 + k1*lambda, where the map (x, y) -> (beta*x, y) multiplies by lambda.
#[derive(Clone, Copy)]
pub struct Halves<'a> {
    /// The sizes of k0 and k1.
    pub sizes: [Scalar<'a>; 2],
    /// Their signs.
    pub is_negative: [bool; 2],
}

impl<'a> Halves<'a> {
    /// With k1 = 0, which needs no map.
    pub fn whole(k: Scalar<'a>) -> Self {
        Self { sizes: [k, Scalar::from_be_bytes(&[])], is_negative: [false; 2] }
    }

    fn terms_vartime(self, half: usize) -> impl Iterator<Item = Term> {
        let sign = if self.is_negative[half] { -1 } else { 1 };
        odd_terms_vartime::<{ WIDTH as isize }>(self.sizes[half])
            .map(move |term| Term { digit: sign * term.digit, ..term })
    }
}

/// `u * P + v * q`, given P, 2P, ..., 16P. Cost: a doubling for each bit of the longest half, and an
/// addition for every six bits of each.
pub(super) fn mul_add_vartime<C: Curve>(
    curve: &C,
    beta: &<C::Field as Field>::Element,
    (multiples_of_p, u): (&[Affine<C::Field>; MULTIPLES], Halves<'_>),
    (q, v): (&Affine<C::Field>, Halves<'_>),
) -> Projective<C::Field> {
    let field = curve.field();
    let mapped = |x: &_| enter!(field, field.mul(x, beta));
    enter!(field, {
        let mut odd_multiples: [_; MULTIPLES / 2] = core::array::repeat(curve.to_projective(q));
        let twice = curve.double(&odd_multiples[0]);
        for i in 1..odd_multiples.len() {
            odd_multiples[i] = curve.add_vartime(&odd_multiples[i - 1], &twice);
        }

        // Those of P and then those of q, each with its image second
        let mut terms =
            [(u, 0), (u, 1), (v, 0), (v, 1)].map(|(k, half)| k.terms_vartime(half).peekable());
        let mut sum = Projective::infinity(field);
        let mut above = None;
        loop {
            let next = terms.iter_mut().filter_map(|terms| Some(terms.peek()?.position)).max();
            let position = next.unwrap_or(0);
            sum = curve.double_times(&sum, above.map_or(0, |above| above - position));
            above = next;
            if next.is_none() {
                break sum;
            }
            for (index, terms) in terms.iter_mut().enumerate() {
                let Some(term) = terms.next_if(|term| term.position == position) else { continue };
                let (size, is_negative) = (term.digit.unsigned_abs() as usize, term.digit < 0);
                macro_rules! addend {
                    ($entry:expr, $negate:ident) => {{
                        let mut addend =
                            if is_negative { curve.$negate($entry) } else { $entry.clone() };
                        if index % 2 == 1 {
                            addend.x = mapped(&addend.x);
                        }
                        addend
                    }};
                }
                sum = if index < 2 {
                    curve
                        .add_mixed_vartime(&sum, &addend!(&multiples_of_p[size - 1], negate_affine))
                } else {
                    curve.add_vartime(&sum, &addend!(&odd_multiples[size / 2], negate))
                };
            }
        }
    })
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
