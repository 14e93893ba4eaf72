//! The exceptional cases of an addition: always provided for, or only where they occur.

use super::Element;
use crate::field::Field;
use crate::mask::Mask;

/// Whether an addition may skip its exceptional cases when no lane has one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Constant,
    Variable,
}

impl Timing {
    /// Whether the case that holds in these `lanes` must be provided for.
    #[inline(always)]
    pub(super) fn must_handle(self, lanes: impl Mask) -> bool {
        self == Self::Constant || lanes.any_vartime()
    }

    /// The rise and the run of the `chord` through two points whose abscissas are a multiple of
    /// `gap` apart, or where the points are equal those of the `tangent`.
    #[inline(always)]
    pub(super) fn line<F: Field>(
        self,
        field: &F,
        gap: &Element<F>,
        chord: (Element<F>, Element<F>),
        tangent: impl FnOnce() -> (Element<F>, Element<F>),
    ) -> (Element<F>, Element<F>) {
        let vertical = field.is_zero(gap);
        if !self.must_handle(vertical) {
            return chord;
        }
        let (equal, tangent) = (vertical & field.is_zero(&chord.0), tangent());
        (field.select(equal, &tangent.0, &chord.0), field.select(equal, &tangent.1, &chord.1))
    }
}
