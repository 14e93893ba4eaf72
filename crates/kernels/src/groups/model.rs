//! What each model of a curve offers beyond its group law, and how it is built from an equation.

use fieldcurve_core::Scalar;
use fieldcurve_core::curve::batch::{self, Slot};
use fieldcurve_core::curve::{
    Affine, BinaryWeierstrass, GeneralWeierstrass, Projective, ShortWeierstrass, TwistedEdwards,
};
use fieldcurve_core::field::Field;
use fieldcurve_core::group::{CurveGroup, Endomorphism, FixedBase};
use fieldcurve_core::internals::{Frobenius, Glv, Split, Twist, mul_in_lambda, mul_jointly};

use super::instance::{load, store};
use super::wiped::Wiped;
use crate::erased::{Stored, ThreadSafe};
use crate::interface::{Equation, PointBlocks};

/// A group that an [`Instance`](super::Instance) can hold.
pub(crate) trait Model: CurveGroup<Field: Stored, Affine: ThreadSafe> + ThreadSafe {
    /// Whether its own multiplication is a ladder, which sums of two products do not beat.
    const HAS_LADDER: bool = false;

    /// Only then has it affine schedules and endomorphisms, and the functions below.
    const IS_WEIERSTRASS: bool = true;

    /// As [`GroupKernel::slot_size`](crate::GroupKernel::slot_size).
    const SLOT_SIZE: usize;

    /// Multiplies `points` in affine steps, which share their inversions.
    fn mul_affine(
        &self,
        _points: &mut PointBlocks,
        _scalars: Split<'_>,
        _psi: Option<&dyn Endomorphism<Self>>,
    ) {
        unreachable!("it has no affine schedule")
    }

    /// The same for the base of a `table`.
    fn mul_base_affine<const N: usize>(
        &self,
        _products: &mut PointBlocks,
        _table: &FixedBase<'_, Self, N>,
        _scalars: &[Scalar<'_>],
    ) {
        unreachable!("it has no affine schedule")
    }

    /// A product by split scalars, if the model has faster coordinates for such a point.
    fn mul_member(
        &self,
        _psi: &Frobenius<'_, Self::Field>,
        _p: &Self::Affine,
        _scalars: (Split<'_>, usize),
    ) -> Option<Self::Projective> {
        None
    }

    /// As [`GroupKernel::is_paired`](crate::GroupKernel::is_paired).
    fn is_paired(&self) -> bool {
        false
    }

    fn frobenius<'a>(_map: &'a Frobenius<'_, Self::Field>) -> Option<&'a dyn Endomorphism<Self>> {
        None
    }

    fn glv(_map: &Glv<Self::Field>) -> Option<&dyn Endomorphism<Self>> {
        None
    }
}

impl<F: Stored> Model for TwistedEdwards<F> {
    const IS_WEIERSTRASS: bool = false;
    const SLOT_SIZE: usize = 2 * size_of::<Self::Projective>();
}

/// Does a `batch` on the `points`.
#[inline(never)]
fn in_slots<F: Field, G: Model<Field = F, Affine = Affine<F>>>(
    curve: &G,
    points: &mut PointBlocks,
    batch: &dyn Fn(&mut [Slot<F>]),
) {
    let mut slots = Wiped::with_capacity(points.count());
    for index in 0..points.count() {
        slots.push(Slot::new(curve.field(), load(curve, points, index)));
    }
    batch(&mut slots);
    for index in 0..points.count() {
        store(curve, slots[index].point(), points, index);
    }
}

macro_rules! weierstrass {
    ($($form:ident { $($own:item)* })*) => {$(
        impl<F: Stored> Model for $form<F> {
            $($own)*

            const SLOT_SIZE: usize = size_of::<Slot<F>>();

            fn mul_affine(&self, points: &mut PointBlocks, scalars: Split<'_>, psi: Option<&dyn Endomorphism<Self>>) {
                in_slots(self, points, &|slots| batch::mul_split(self, psi, slots, scalars));
            }

            fn mul_base_affine<const N: usize>(&self, products: &mut PointBlocks, table: &FixedBase<'_, Self, N>, scalars: &[Scalar<'_>]) {
                in_slots(self, products, &|slots| table.mul_batch(slots, scalars));
            }

            fn frobenius<'a>(map: &'a Frobenius<'_, F>) -> Option<&'a dyn Endomorphism<Self>> {
                Some(map)
            }

            fn glv(map: &Glv<F>) -> Option<&dyn Endomorphism<Self>> {
                Some(map)
            }
        }
    )*};
}

weierstrass! {
    ShortWeierstrass {}
    BinaryWeierstrass {
        const HAS_LADDER: bool = true;

        /// A prime of over two bits is odd.
        fn mul_member(&self, psi: &Frobenius<'_, F>, p: &Affine<F>, scalars: (Split<'_>, usize)) -> Option<Projective<F>> {
            if scalars.0.order_bits <= 2 {
                return None;
            }
            if const { F::CONJUGATES } && let (2, Twist::Shear(s)) = (scalars.0.degree, &psi.twist) {
                return Some(mul_jointly(self, (#[inline(always)] |a| self.field().conjugated(a), s), p, scalars));
            }
            Some(mul_in_lambda(self, psi, p, scalars))
        }

        fn is_paired(&self) -> bool {
            BinaryWeierstrass::is_paired(self)
        }
    }
    GeneralWeierstrass {}
}

const REGULAR: &str = "the equation is not singular";

/// Coefficient `index` of the equation, in every lane.
fn coefficient<F: Stored>(
    field: &F,
    equation: &Equation<'_>,
    index: usize,
) -> <F as Field>::Element {
    field.load(&equation.kernel.blocks_for::<F::Mask>().broadcast(equation.coefficients[index]))
}

pub(crate) fn short<F: Stored>(field: F, equation: &Equation<'_>) -> ShortWeierstrass<F> {
    let (a4, a6) = (coefficient(&field, equation, 3), coefficient(&field, equation, 4));
    ShortWeierstrass::new(field, a4, a6).expect(REGULAR)
}

pub(crate) fn binary<F: Stored>(field: F, equation: &Equation<'_>) -> BinaryWeierstrass<F> {
    let (a2, a6) = (coefficient(&field, equation, 1), coefficient(&field, equation, 4));
    BinaryWeierstrass::new(field, a2, a6).expect(REGULAR)
}

pub(crate) fn general<F: Stored>(field: F, equation: &Equation<'_>) -> GeneralWeierstrass<F> {
    let coefficients = std::array::from_fn(|index| coefficient(&field, equation, index));
    GeneralWeierstrass::new(field, coefficients).expect(REGULAR)
}

pub(crate) fn edwards<F: Stored>(field: F, equation: &Equation<'_>) -> TwistedEdwards<F> {
    let (a, d) = (coefficient(&field, equation, 3), coefficient(&field, equation, 4));
    TwistedEdwards::new(field, &a, &d).expect(REGULAR)
}
