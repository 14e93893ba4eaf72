//! López and Dahab's x-only Montgomery ladder on a binary curve.

use super::{Affine, BinaryWeierstrass, Curve, Projective, assert_one_for_each_lane};
use crate::field::Field;
use crate::mask::Mask;
use crate::scalar::Scalar;

/// A point up to its sign, as the fraction x/z. Infinity is z = 0, with x not 0.
struct Abscissa<F: Field> {
    x: F::Element,
    z: F::Element,
}

impl<F: Field> Abscissa<F> {
    #[inline(always)]
    fn select(f: &F, mask: F::Mask, if_set: &Self, if_clear: &Self) -> Self {
        Self {
            x: f.select(mask, &if_set.x, &if_clear.x),
            z: f.select(mask, &if_set.z, &if_clear.z),
        }
    }

    /// Cost: 2M + 3S.
    #[inline(always)]
    fn double(&self, curve: &BinaryWeierstrass<F>) -> Self {
        let f = curve.field();
        let (x_squared, z_squared) = (f.square(&self.x), f.square(&self.z));
        Self {
            x: f.square(&f.add(&x_squared, &curve.root_of_b.times(f, &z_squared))),
            z: f.mul(&x_squared, &z_squared),
        }
    }

    /// The sum of two points whose difference has the affine abscissa `gap`. Cost: 4M + S.
    #[inline(always)]
    fn add(&self, f: &F, other: &Self, gap: &F::Element) -> Self {
        let (left, right) = (f.mul(&self.x, &other.z), f.mul(&other.x, &self.z));
        let z = f.square(&f.add(&left, &right));
        let x = f.sum_of_products::<2>(2, |i| [(&left, &right), (gap, &z)][i]);
        Self { x, z }
    }
}

/// Each lane of `p` times its scalar. Cost: 6M + 4S for each bit.
///
/// The ladder holds k*P and (k+1)*P for the bits k read so far. It starts at k = 0, so leading
/// zeros need no care.
pub(super) fn mul<F: Field>(
    curve: &BinaryWeierstrass<F>,
    p: &Affine<F>,
    scalars: &[Scalar<'_>],
) -> Projective<F> {
    assert_one_for_each_lane::<F>(scalars);
    let f = curve.field();
    enter!(f, {
        // The two are in order where the last bit was 0, and swapped where it was 1.
        let mut double = Abscissa::<F> { x: f.one(), z: f.zero() };
        let mut sum = Abscissa { x: p.x.clone(), z: f.one() };
        let mut swapped = F::Mask::NONE;
        for index in (0..Scalar::longest(scalars)).rev() {
            let bit: F::Mask = Scalar::bits_of_lanes(scalars, index.cast_signed())(0);
            let to_double = Abscissa::select(f, bit ^ swapped, &sum, &double);
            sum = sum.add(f, &double, &p.x);
            double = to_double.double(curve);
            swapped = bit;
        }
        let product = Abscissa::select(f, swapped, &sum, &double);
        recover_y(curve, p, &product, &Abscissa::select(f, swapped, &double, &sum))
    })
}

/// k*P in full, from P and the abscissas of k*P and of `next` = (k+1)*P.
///
/// The formula gives z = 0 if either is at infinity, or if P has order 2, when one of them is.
/// That is right for k*P; where it is `next`, k*P is -P.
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
