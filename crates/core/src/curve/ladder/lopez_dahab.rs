//! López and Dahab's ladder on a binary curve.

use super::paired::PairedLadder;
use super::{Abscissa, AbscissaLaw, climb};
use crate::curve::{Affine, BinaryWeierstrass, Curve, Projective};
use crate::field::Field;
use crate::scalar::Scalar;

impl<F: Field> AbscissaLaw<F> for BinaryWeierstrass<F> {
    /// Cost: 6M + 4S.
    #[inline(always)]
    fn step(
        &self,
        takes_second: F::Mask,
        [p, q]: &[Abscissa<F>; 2],
        gap: &F::Element,
    ) -> [Abscissa<F>; 2] {
        let f = self.field();
        let chosen = Abscissa::select(f, takes_second, q, p);
        let (left, right) = (f.mul(&q.x, &p.z), f.mul(&p.x, &q.z));
        let z = f.square(&f.add(&left, &right));
        let x = f.sum_of_products::<2>(2, |i| [(&left, &right), (gap, &z)][i]);
        let (x_squared, z_squared) = (f.square(&chosen.x), f.square(&chosen.z));
        let double = Abscissa {
            x: f.square(&f.add(&x_squared, &self.root_of_b.times(f, &z_squared))),
            z: f.mul(&x_squared, &z_squared),
        };
        [double, Abscissa { x, z }]
    }
}

/// Each lane of `p` times its scalar. Cost: 6M + 4S for each bit.
pub(in crate::curve) fn mul<F: Field>(
    curve: &BinaryWeierstrass<F>,
    p: &Affine<F>,
    scalars: &[Scalar<'_>],
) -> Projective<F> {
    let f = curve.field();
    let [product, next] = (curve.paired.as_ref())
        .and_then(|paired| (paired.ladder)(PairedLadder { curve, x: &p.x, scalars }))
        .unwrap_or_else(|| enter!(f, climb(f, curve, &p.x, scalars)));
    enter!(f, recover_y(curve, p, &product, &next))
}

/// k*P in full, from P and the abscissas of k*P and of `next` = (k+1)*P.
///
/// The formula gives z = 0 if either is at infinity, or if P has order 2, when one of them is.
/// That is right for k*P; where it is `next`, k*P is -P.
#[inline(always)]
fn recover_y<F: Field>(
    curve: &BinaryWeierstrass<F>,
    p: &Affine<F>,
    product: &Abscissa<F>,
    next: &Abscissa<F>,
) -> Projective<F> {
    let f = curve.field();
    let scale = f.mul(&p.x, &next.z);
    let z = f.mul(&scale, &product.z);
    let gap = f.add(&product.x, &f.mul(&p.x, &product.z));
    let bracket = f.add(
        &f.mul(&gap, &f.add(&next.x, &scale)),
        &f.mul(&f.add(&f.square(&p.x), &p.y), &f.mul(&product.z, &next.z)),
    );
    let recovered = Projective {
        x: f.mul(&product.x, &scale),
        y: f.add(&f.mul(&f.mul(&gap, &scale), &bracket), &f.mul(&p.y, &f.square(&z))),
        z,
    };
    let minus_p = curve.to_projective(&curve.negate_affine(p));
    Projective::select(f, f.is_zero(&next.z) | p.infinity, &minus_p, &recovered)
}
