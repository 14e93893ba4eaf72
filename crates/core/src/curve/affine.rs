//! The chord-and-tangent law, in two halves with a division between them.
//!
//! One point does that division alone; a batch shares it.

use super::{Affine, Curve};
use crate::field::{Field, Fraction};

/// The slope of the tangent at `p`.
#[inline(always)]
pub(super) fn doubling_slope<C: Curve>(curve: &C, p: &Affine<C::Field>) -> Fraction<C::Field> {
    let field = curve.field();
    enter!(field, {
        let (rise, run) = curve.tangent(&p.x, &p.y);
        Fraction::new(field, rise, &run)
    })
}

/// `2 * p`, given its divided slope. A vertical tangent gives infinity.
#[inline(always)]
pub(super) fn finish_doubling<C: Curve>(
    curve: &C,
    p: &Affine<C::Field>,
    slope: &Fraction<C::Field>,
) -> Affine<C::Field> {
    enter!(curve.field(), {
        let double = curve.sum_on_line(p, &p.x, &slope.value);
        Affine::new(double, p.infinity | slope.undefined)
    })
}

/// The slope of the chord through `p` and `q`, or of the tangent where they are equal.
#[inline(always)]
pub(super) fn addition_slope<C: Curve>(
    curve: &C,
    p: &Affine<C::Field>,
    q: &Affine<C::Field>,
) -> Fraction<C::Field> {
    let field = curve.field();
    enter!(field, {
        let (rise, run) = (field.sub(&q.y, &p.y), field.sub(&q.x, &p.x));
        let equal = field.is_zero(&rise) & field.is_zero(&run);
        let (tangent_rise, tangent_run) = curve.tangent(&p.x, &p.y);
        let rise = field.select(equal, &tangent_rise, &rise);
        Fraction::new(field, rise, &field.select(equal, &tangent_run, &run))
    })
}

/// `p + q`, given their divided slope. A vertical line gives infinity.
#[inline(always)]
pub(super) fn finish_addition<C: Curve>(
    curve: &C,
    p: &Affine<C::Field>,
    q: &Affine<C::Field>,
    slope: &Fraction<C::Field>,
) -> Affine<C::Field> {
    let field = curve.field();
    enter!(field, {
        let sum = Affine::new(curve.sum_on_line(p, &q.x, &slope.value), slope.undefined);
        let unless_p = Affine::select(field, p.infinity, q, &sum);
        Affine::select(field, q.infinity, p, &unless_p)
    })
}
