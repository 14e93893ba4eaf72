//! NIST's P-256.

use fieldcurve_core::arch::Portable;
use fieldcurve_core::curve::ShortWeierstrass;
use fieldcurve_core::field::{Montgomery, Outlined, PrimeField};
use fieldcurve_core::fixed_field;
use fieldcurve_core::protocol::Subgroup;
use hex_literal::hex;

use super::{element, subgroup};

fixed_field! {
    /// GF(p), in eight limbs.
    pub Fp: PrimeField<Portable, Montgomery<u32, 8>, 8> =
        PrimeField::fixed("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
}

/// The subgroup of prime order.
#[inline(never)]
pub fn group() -> Subgroup<'static, ShortWeierstrass<Outlined<Fp>>, 8> {
    let field = Outlined(Fp);
    let a =
        element(&field, &hex!("ffffffff00000001000000000000000000000000fffffffffffffffffffffffc"));
    let b =
        element(&field, &hex!("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"));
    let curve = ShortWeierstrass::new(field, a, b).expect("a curve");
    let x = &hex!("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296");
    let y = &hex!("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5");
    let order = &hex!("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
    subgroup(curve, [x, y], order, &[1])
}
