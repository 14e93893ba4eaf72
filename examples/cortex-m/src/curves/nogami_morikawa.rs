//! Nogami and Morikawa's curve y^2 = x^3 - 3*u^2*x + 96*u^3, over their tower 1-A.

use fieldcurve_core::curve::ShortWeierstrass;
use fieldcurve_core::field::{Outlined, Quadratic, WordPrime};
use fieldcurve_core::fixed_field;
use fieldcurve_core::protocol::Subgroup;
use hex_literal::hex;

use super::subgroup;

fixed_field! {
    /// GF(2^31 - 1).
    pub Fp: WordPrime<u32> = WordPrime::<u32>::fixed((1 << 31) - 1);
    /// i^2 = -1.
    pub Fp2: Quadratic<Fp> = Quadratic::fixed_complex(Fp);
    /// t^2 = i + 2.
    pub Fp4: Quadratic<Fp2> = Quadratic::fixed_tower(Fp2, 2);
    /// u^2 = t.
    pub Fp8: Quadratic<Outlined<Fp4>> = Quadratic::fixed_tower(Outlined(Fp4), 0);
}

/// An element of [`Fp8`]: the coefficients of 1, i, t, it, u, iu, tu and itu.
pub type Element = [[[u32; 2]; 2]; 2];

const A: Element = [[[0, 0], [Fp::KERNEL.constant(-3), 0]], [[0, 0], [0, 0]]];
const B: Element = [[[0, 0], [0, 0]], [[0, 0], [Fp::KERNEL.constant(96), 0]]];
const HALF: Element = [[[Fp::KERNEL.constant(1 << 30), 0], [0, 0]], [[0, 0], [0, 0]]];

/// The curve alone, in flash.
pub static CURVE: ShortWeierstrass<Outlined<Fp8>> =
    ShortWeierstrass::fixed(Outlined(Fp8), A, B, HALF);

/// The subgroup of prime order.
#[inline(never)]
pub fn group() -> Subgroup<'static, ShortWeierstrass<Outlined<Fp8>>, 8> {
    let x = &hex!("03ffffffd8000000affffffe600000023ffffffe80000001");
    let y = &hex!("9dfc893d58e0f5b8424aa35ffa9256963e5ee4e9781d2231b12ca49efe143e");
    let order = &hex!("fffffff00000006ffffffe40000004686701e23a54b7b81cb22bfb4ee9add1");
    subgroup(CURVE.clone(), [x, y], order, &[1])
}
