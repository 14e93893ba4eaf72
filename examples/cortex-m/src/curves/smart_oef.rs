//! Smart's curve over an optimal extension field.

use fieldcurve_core::curve::ShortWeierstrass;
use fieldcurve_core::field::{Extension, Outlined, WordPrime};
use fieldcurve_core::fixed_field;
use fieldcurve_core::protocol::Subgroup;
use hex_literal::hex;

use super::{element, subgroup};

fixed_field! {
    /// GF(2^31 - 19).
    pub Fp: WordPrime<u32> = WordPrime::<u32>::fixed((1 << 31) - 19);
    /// z^6 = 2.
    pub Fp6: Extension<Fp, 6> = Extension::fixed_binomial(Fp, Fp::KERNEL.constant(2));
}

/// The subgroup of prime order.
#[inline(never)]
pub fn group() -> Subgroup<'static, ShortWeierstrass<Outlined<Fp6>>, 6> {
    let field = Outlined(Fp6);
    let a = element(&field, &hex!("7fffffea"));
    let b = element(&field, &hex!("0ffffff4200003867fff7a090009f154ffb46f7a0000"));
    let curve = ShortWeierstrass::new(field, a, b).expect("a curve");
    let x = &hex!("7ffffff0");
    let y = &hex!("03f08717a11b02e3668e08704392b65bd5d27f3b5ad4fea5");
    let order = &hex!("ffffff1c0000549bffef4116561ee060fa00170f847be5");
    subgroup(curve, [x, y], order, &[4])
}
