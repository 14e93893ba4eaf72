//! 2^k * P on a binary curve, from slope to slope: Guajardo and Paar, "Efficient Algorithms for
//! Elliptic Curve Cryptosystems" (1997). Their formulas for 4P, 8P and 16P are k = 2, 3 and 4.

use super::{Affine, BinaryWeierstrass, Curve, Projective};
use crate::field::Field;

/// A point with the abscissa x/z, whose tangent has the slope `rise`/z.
///
/// So z is 0 just if its double is infinity, and it then stays 0.
struct Tangent<E> {
    x: E,
    rise: E,
    z: E,
    z_squared: E,
}

impl<E: Clone> Tangent<E> {
    /// Cost: M + 2S.
    #[inline(always)]
    fn at<F: Field<Element = E>>(f: &F, p: &Projective<F>) -> Self {
        let (x, z) = (f.square(&p.x), f.mul(&p.x, &p.z));
        Self { rise: f.add(&x, &p.y), x, z_squared: f.square(&z), z }
    }

    /// Twice the point. Cost: 4M + 2S, of which one product is by a.
    #[inline(always)]
    fn double<F: Field<Element = E>>(&self, curve: &BinaryWeierstrass<F>) -> Projective<F> {
        let f = curve.field();
        let rise_z = f.mul(&self.rise, &self.z);
        let rest = f.add(&f.square(&self.rise), &curve.a_factor.times(f, &self.z_squared));
        let x = f.add(&rise_z, &rest);
        let carried = f.square(&f.mul(&self.x, &self.z));
        let y = f.add(&f.mul(&x, &f.add(&rise_z, &self.z_squared)), &carried);
        Projective { x, y, z: self.z_squared.clone() }
    }
}

/// In affine coordinates. Cost: I + (5k - 1)M + (4k - 1)S, of which k - 1 products are by a.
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
        let x = f.square(&p.x);
        let mut tangent =
            Tangent { rise: f.add(&x, &p.y), z: p.x.clone(), z_squared: x.clone(), x };
        for _ in 1..k {
            tangent = Tangent::at(f, &tangent.double(curve));
        }
        let Tangent { x: last_x, rise, z, z_squared } = tangent;
        let (rise_z, scale) = (f.mul(&rise, &z), f.invert(&z_squared));
        let x = f.add(&f.mul(&f.add(&f.square(&rise), &rise_z), &scale), &curve.a);
        let y = f.add(&f.mul(&f.add(&f.square(&last_x), &f.mul(&rise_z, &x)), &scale), &x);
        Affine::new((x, y), p.infinity | f.is_zero(&z))
    })
}
