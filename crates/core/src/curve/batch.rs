//! Many multiplications at once, in affine coordinates.
//!
//! All the points take each step together and share its inversion, which then costs each of them
//! three products. That makes a doubling or an addition 5M + 2S, cheaper than in any projective
//! coordinates once a batch is long enough to pay for the one inversion. A batch of one slot is
//! the plain affine method.

use super::frobenius::Frobenius;
use super::split::{Before, Split};
use super::{Affine, Curve, Timing, affine};
use crate::field::{Field, Fraction, divide_all};
use crate::mask::Mask;
use crate::scalar::Scalar;

/// Five bits would save one addition in fifty, and double the table that each one reads.
const WIDTH: usize = 4;
const MULTIPLES: usize = 1 << (WIDTH - 1);

/// One point in each lane, and the working space for its multiplication.
#[derive(Clone)]
pub struct Slot<F: Field> {
    point: Affine<F>,
    slope: Fraction<F>,
    addend: Affine<F>,
    multiples: [Affine<F>; MULTIPLES],
}

impl<F: Field> Slot<F> {
    /// A slot that holds `point`.
    pub fn new(field: &F, point: Affine<F>) -> Self {
        Self {
            slope: Fraction::new(field, field.one(), &field.one()),
            addend: point.clone(),
            multiples: core::array::repeat(point.clone()),
            point,
        }
    }

    /// The point that the slot holds: after a multiplication, the product.
    pub fn point(&self) -> &Affine<F> {
        &self.point
    }

    pub(super) fn set_point(&mut self, point: Affine<F>) {
        self.point = point;
    }
}

/// Multiplies the points in `slots` by `scalars`, which fill the lanes of one slot after another.
/// A lane with no scalar takes zero.
///
/// # Panics
///
/// If there are more scalars than lanes.
pub fn mul<C: Curve>(curve: &C, slots: &mut [Slot<C::Field>], scalars: &[Scalar<'_>]) {
    mul_split(curve, None, slots, Split::whole(scalars));
}

/// The same for scalars that are split along `psi`, which those of one part do not need.
#[doc(hidden)]
pub fn mul_split<C: Curve>(
    curve: &C,
    psi: Option<&Frobenius<'_, C::Field>>,
    slots: &mut [Slot<C::Field>],
    scalars: Split<'_>,
) {
    assert_room(slots, scalars.count);
    for k in 1..=MULTIPLES {
        match k {
            1 => {}
            2 => double_all(curve, slots),
            _ => add_all(curve, slots, |_, slot| slot.multiples[0].clone()),
        }
        for slot in slots.iter_mut() {
            slot.multiples[k - 1] = slot.point.clone();
        }
    }
    for step in scalars.steps(WIDTH) {
        let term = |index, slot: &Slot<C::Field>| {
            step.digit::<_, WIDTH>(index).times(curve, &slot.multiples)
        };
        match step.before {
            Before::Nothing => {
                slots.iter_mut().enumerate().for_each(|(i, slot)| slot.point = term(i, slot));
                continue;
            }
            Before::Doublings => (0..WIDTH).for_each(|_| double_all(curve, slots)),
            Before::Psi => {
                let psi = psi.expect("split scalars come with their map");
                slots
                    .iter_mut()
                    .for_each(|slot| slot.point = psi.of_affine(curve.field(), &slot.point));
            }
        }
        add_all(curve, slots, term);
    }
}

pub(super) fn assert_room<F: Field>(slots: &[Slot<F>], scalars: usize) {
    assert!(scalars <= slots.len() * F::Mask::LANES, "more scalars than lanes");
}

/// The scalars of the slot at `index`.
#[inline(always)]
pub(super) fn scalars_of<'s, 'a, M: Mask>(
    scalars: &'s [Scalar<'a>],
    index: usize,
) -> &'s [Scalar<'a>] {
    scalars.chunks(M::LANES).nth(index).unwrap_or_default()
}

fn double_all<C: Curve>(curve: &C, slots: &mut [Slot<C::Field>]) {
    enter!(curve.field(), {
        for slot in slots.iter_mut() {
            slot.slope = affine::doubling_slope(curve, &slot.point);
        }
        divide_all(curve.field(), slots, |slot| &mut slot.slope);
        for slot in slots.iter_mut() {
            slot.point = affine::finish_doubling(curve, &slot.point, &slot.slope);
        }
    });
}

/// Adds `addend(index, slot)` to the point of each slot.
pub(super) fn add_all<C: Curve>(
    curve: &C,
    slots: &mut [Slot<C::Field>],
    addend: impl Fn(usize, &Slot<C::Field>) -> Affine<C::Field>,
) {
    for (index, slot) in slots.iter_mut().enumerate() {
        slot.addend = addend(index, slot);
    }
    add_addends(curve, slots);
}

fn add_addends<C: Curve>(curve: &C, slots: &mut [Slot<C::Field>]) {
    enter!(curve.field(), {
        for slot in slots.iter_mut() {
            slot.slope = affine::addition_slope(curve, Timing::Constant, &slot.point, &slot.addend);
        }
        divide_all(curve.field(), slots, |slot| &mut slot.slope);
        for slot in slots.iter_mut() {
            slot.point = affine::finish_addition(
                curve,
                Timing::Constant,
                &slot.point,
                &slot.addend,
                &slot.slope,
            );
        }
    });
}
