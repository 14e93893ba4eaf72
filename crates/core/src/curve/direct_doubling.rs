//! 2^k * P on a binary curve with one inversion: Guajardo and Paar, "Efficient Algorithms for
//! Elliptic Curve Cryptosystems" (1997). Their formulas for 4P, 8P and 16P are k = 2, 3 and 4.

use super::{Affine, BinaryWeierstrass, Curve};
use crate::field::Field;

/// Cost: I + (5k - 1)M + (4k - 1)S, of which k - 1 products are by a.
///
/// Before each round the point has the abscissa n^2/d, and its tangent the slope w/d. So d is 0
/// just if the next point is infinity, and it then stays 0.
pub(super) fn double_times<F: Field>(
    curve: &BinaryWeierstrass<F>,
    p: &Affine<F>,
    k: usize,
) -> Affine<F> {
    if k == 0 {
        return p.clone();
    }
    let f = curve.field();
    enter!(f, {
        let mut n_squared = f.square(&p.x);
        let (mut w, mut d, mut d_squared) =
            (f.add(&n_squared, &p.y), p.x.clone(), n_squared.clone());
        for _ in 1..k {
            let t = f.mul(&w, &d);
            let n = f.add(&f.add(&f.square(&w), &t), &curve.a_factor.times(f, &d_squared));
            let carried = f.square(&f.mul(&n_squared, &d));
            d = f.mul(&n, &d_squared);
            w = f.add(&f.add(&f.mul(&n, &f.add(&n, &t)), &d), &carried);
            (n_squared, d_squared) = (f.square(&n), f.square(&d));
        }
        let (t, scale) = (f.mul(&w, &d), f.invert(&d_squared));
        let x = f.add(&f.mul(&f.add(&f.square(&w), &t), &scale), &curve.a);
        let y = f.add(&f.mul(&f.add(&f.square(&n_squared), &f.mul(&t, &x)), &scale), &x);
        Affine::new((x, y), p.infinity | f.is_zero(&d))
    })
}
