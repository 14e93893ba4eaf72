//! A packed product modulo any polynomial.

use super::trinomial::Trinomial;
use super::{PackedExtension, Shape, Shuffle, combination, pack, spread};
use crate::arch::Simd;
use crate::field::extension::multiply_by_z;
use crate::field::{Field, LanePrime, WordField};
use crate::unroll::unrolled;

#[derive(Clone)]
pub struct Dense<S: Simd, const N: usize> {
    /// z^N to z^(2N-1), reduced.
    powers: [S::Vector; N],
    /// The p-th powers of 1 to z^(N-1).
    images: [S::Vector; N],
    /// A branch and not a shape of its own, which would be compiled for each degree once more.
    trinomial: Option<Trinomial<S, N>>,
}

impl<S: Simd, const N: usize> PackedExtension<S, N, Dense<S, N>> {
    /// The field in which z^N is the polynomial `tail`, whose residues are below p, lowest degree
    /// first. The modulus must be irreducible.
    pub fn with_tail(lanes: LanePrime<S>, tail: [u64; N]) -> Self {
        let (single, simd) = (lanes.single, lanes.simd);
        let trinomial = Trinomial::new(&lanes, &tail);
        let tail = tail.map(|residue| single.element(residue));
        let (mut power, mut powers) = (tail, [lanes.zero(); N]);
        for place in &mut powers {
            *place = pack(simd, power);
            multiply_by_z(&single, &tail, &mut power);
        }
        let mut field = Self::with_modulus(lanes, Dense { powers, images: powers, trinomial });
        let image = field.power_of_characteristic(field.variable());
        field.modulus.images[0] = field.one;
        for j in 1..N {
            field.modulus.images[j] = field.mul_apart(&field.modulus.images[j - 1], &image);
        }
        field
    }
}

impl<S: Simd, const N: usize> Shape<S> for Dense<S, N> {
    /// The high half of a*b, then the low half with the high one times the reduced powers: 6N + 4
    /// vector products.
    #[inline(always)]
    fn mul(&self, lanes: &LanePrime<S>, a: S::Vector, b: S::Vector) -> S::Vector {
        let (simd, zero) = (lanes.simd, lanes.zero());
        if let Some(trinomial) = &self.trinomial {
            return trinomial.mul(lanes, a, b);
        }
        enter!(lanes, {
            simd.align_spills();
            // The low half of b * z^i, and the high half of b * z^(i+1)
            let (mut low, mut high) = ([b; N], [zero; N]);
            unrolled!(i in 0..N - 1, at most N, within simd => {
                let Shuffle { wrapped, rotation, .. } = &const { Shuffle::for_each_term::<N>() }[i];
                let rotated = simd.opaque(simd.permute(b, simd.load(rotation)));
                low[i + 1] = simd.opaque(simd.blend(simd.load(wrapped), zero, rotated));
                high[i] = simd.opaque(simd.blend(simd.load(wrapped), rotated, zero));
            });
            let a = spread::<S, N>(simd, a);
            let top =
                spread::<S, N>(simd, combination::<S, N>(lanes, N - 1, |i| (a[i + 1], high[i])));
            // One sum of more than 16 terms would not be unrolled.
            if const { N > 8 } {
                let folded = combination::<S, N>(lanes, N - 1, |j| (top[j], self.powers[j]));
                return lanes.add(&combination::<S, N>(lanes, N, |i| (a[i], low[i])), &folded);
            }
            combination::<S, 15>(lanes, 2 * N - 1, |i| match i.checked_sub(N) {
                None => (a[i], low[i]),
                Some(j) => (top[j], self.powers[j]),
            })
        })
    }

    #[inline(always)]
    fn frobenius(&self, lanes: &LanePrime<S>, mut a: S::Vector, power: usize) -> S::Vector {
        for _ in 0..power {
            let coefficients = spread::<S, N>(lanes.simd, a);
            a = combination::<S, N>(lanes, N, |j| (coefficients[j], self.images[j]));
        }
        a
    }
}
