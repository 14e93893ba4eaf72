//! The curves, with the parameters of fieldcurve's catalogue. Their fields are constants in flash.

pub mod nogami_morikawa;
pub mod p256;
pub mod sect163k1;
pub mod smart_oef;

use fieldcurve_core::curve::Curve;
use fieldcurve_core::field::Encoding;
use fieldcurve_core::protocol::Subgroup;
use fieldcurve_core::{Bit, Mask};

fn element<F: Encoding>(field: &F, integer: &[u8]) -> F::Element {
    field.decode_vartime(integer).expect("an element")
}

fn subgroup<C: Curve<Field: Encoding<Mask = Bit>>, const N: usize>(
    curve: C,
    generator: [&[u8]; 2],
    order: &[u8],
    cofactor: &'static [u8],
) -> Subgroup<'static, C, N> {
    let [x, y] = generator.map(|coordinate| element(curve.field(), coordinate));
    let (generator, on_curve) = curve.point(x, y);
    assert!(on_curve.all_vartime());
    Subgroup::new(curve, generator, order, cofactor).expect("an odd order of N limbs")
}
