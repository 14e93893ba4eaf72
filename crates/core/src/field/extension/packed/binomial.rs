//! A packed product modulo z^N - w.

use super::{PackedExtension, Shape, Shuffle, spread};
use crate::arch::Simd;
use crate::field::{Field, LanePrime, WordField};
use crate::mask::MAX_LANES;
use crate::unroll::unrolled;

#[derive(Clone)]
pub struct Binomial<S: Simd, const N: usize> {
    w: S::Vector,
    w_is_two: bool,
    /// The sources and the factors of each power of the Frobenius map.
    frobenius: [(S::Vector, S::Vector); N],
}

impl<S: Simd, const N: usize> PackedExtension<S, N> {
    /// The field in which z^N = `w`, for an irreducible z^N - w.
    pub fn new(lanes: LanePrime<S>, w: u64) -> Self {
        let (single, simd) = (lanes.single, lanes.simd);
        let w = w % single.characteristic();
        let frobenius = [(lanes.zero(), lanes.zero()); N];
        let mut field = Self::with_modulus(
            lanes,
            Binomial { w: lanes.element(w), w_is_two: w == 2, frobenius },
        );
        let (mut image, mut step) = (field.variable(), 1);
        for power in 0..N {
            // This power of the map moves z^j to z^(j*step), and its factors are the image of all ones.
            let mut sources: [u32; MAX_LANES] = core::array::from_fn(|k| k as u32);
            (0..N).for_each(|j| sources[j * step % N] = j as u32);
            let factors = (1..N)
                .fold(field.one, |sum, _| field.add(&field.mul_apart(&sum, &image), &field.one));
            field.modulus.frobenius[power] = (simd.load(&sources), factors);
            image = field.power_of_characteristic(image);
            step = step * (single.characteristic() % N as u64) as usize % N;
        }
        field
    }
}

impl<S: Simd, const N: usize> Shape<S> for Binomial<S, N> {
    /// The sum of a_i * (b * z^i): 2N + 4 vector products.
    ///
    /// This does not enter: the optimiser would keep the call, and a curve formula would then
    /// wait for a trip through memory after each product.
    #[inline(always)]
    fn mul(&self, lanes: &LanePrime<S>, a: S::Vector, b: S::Vector) -> S::Vector {
        let simd = lanes.simd;
        simd.align_spills();
        let w_b = if self.w_is_two { lanes.double(&b) } else { lanes.mul(&b, &self.w) };

        // The even and the odd lanes of b * z^i, both in the even lanes
        let (mut even, mut odd, mut shifted) = ([b; N], [b; N], b);
        unrolled!(i in 0..N, at most N, within simd => {
            let Shuffle { wrapping, rotation, .. } = &const { Shuffle::for_each_term::<N>() }[i];
            let wrapped = simd.blend(simd.load(wrapping), w_b, b);
            let next = simd.opaque(simd.permute(wrapped, simd.load(rotation)));
            // For even N, an odd shift is made from its two neighbours. That halves the
            // permutations, and leaves those that move whole pairs, which are the faster.
            (even[i], odd[i]) = if N.is_multiple_of(2) && i % 2 == 1 {
                (simd.odd_lanes(if i + 1 == N { w_b } else { next }), even[i - 1])
            } else {
                (shifted, simd.odd_lanes(shifted))
            };
            shifted = next;
        });
        let a = spread::<S, N>(simd, a);
        lanes.reduce_sums::<N>(
            N,
            #[inline(always)]
            |i| simd.mul_even(a[i], even[i]),
            #[inline(always)]
            |i| simd.mul_even(a[i], odd[i]),
        )
    }

    #[inline(always)]
    fn frobenius(&self, lanes: &LanePrime<S>, a: S::Vector, power: usize) -> S::Vector {
        let (sources, factors) = &self.frobenius[power];
        lanes.mul(&lanes.simd.permute(a, *sources), factors)
    }
}
