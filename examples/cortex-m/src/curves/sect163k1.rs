//! SEC 2's Koblitz curve y^2 + x*y = x^3 + x^2 + 1.

use fieldcurve_core::arch::Portable;
use fieldcurve_core::curve::BinaryWeierstrass;
use fieldcurve_core::field::{BinaryField, Field, Outlined};
use fieldcurve_core::fixed_field;
use fieldcurve_core::protocol::Subgroup;
use hex_literal::hex;

use super::subgroup;

fixed_field! {
    /// GF(2^163), in six limbs.
    pub F2m: BinaryField<Portable, 6, 2> = BinaryField::fixed(&[163, 7, 6, 3, 0]);
}

/// The subgroup of prime order.
#[inline(never)]
pub fn group() -> Subgroup<'static, BinaryWeierstrass<Outlined<F2m>>, 6> {
    let curve = BinaryWeierstrass::new(Outlined(F2m), F2m.one(), F2m.one()).expect("a curve");
    let x = &hex!("02fe13c0537bbc11acaa07d793de4e6d5e5c94eee8");
    let y = &hex!("0289070fb05d38ff58321f2e800536d538ccdaa3d9");
    let order = &hex!("04000000000000000000020108a2e0cc0d99f8a5ef");
    subgroup(curve, [x, y], order, &[2])
}
