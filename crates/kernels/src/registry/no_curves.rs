//! Without the feature `curves`, a row compiles no code for them.

use super::Row;

macro_rules! nothing {
    ($($name:ident),*) => {
        #[allow(dead_code, reason = "only x86-64 has every row")]
        impl<F> Row<F> {$(
            pub(super) fn $name(self) -> Self {
                self
            }
        )*}
    };
}

nothing!(
    short_curves,
    short_curves_and_points,
    edwards_curves,
    loose_curves,
    binary_curves,
    paired_curves,
    paired_curves_and_points
);
nothing!(
    padded_curves,
    padded_lane_curves,
    quadratic_edwards_curves,
    curves_as_for_plain_montgomery
);
