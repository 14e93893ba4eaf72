//! A sum of products of two digits each, for code with too few sums at hand to fill the processor.

use bytemuck::Zeroable;

use super::WideLanePrime;
use crate::arch::{DigitOps, DigitSimd};
use crate::unroll::unrolled;

/// The low and the top digits of a vector of numbers. The two top digits of a product must multiply to
/// one digit.
pub(super) type Digits<S> = [<S as DigitOps>::Vector; 2];

/// Each pair of digits has two columns of its own, as an addition to a column waits for the one before.
#[derive(Clone, Copy)]
pub(super) struct Sum<S: DigitSimd> {
    simd: S,
    columns: [[S::Vector; 2]; 4],
}

impl<S: DigitSimd> Sum<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { simd, columns: Zeroable::zeroed() }
    }

    /// One of `SUMS` sums that grow together. Several hide the wait, and so need fewer registers.
    #[inline(always)]
    pub(super) fn add_product<const SUMS: usize>(&mut self, a: Digits<S>, b: Digits<S>) {
        enter!(
            self.simd,
            unrolled!(pair in 0..4, at most 4 => {
                let columns = &mut self.columns[if SUMS > 1 && pair == 2 { 1 } else { pair }];
                *columns = self.simd.add_product(*columns, a[pair / 2], b[pair % 2]);
            })
        );
    }

    /// For a sum below p*R, in `lanes` of two digits.
    #[inline(always)]
    pub(super) fn residue<const D: usize>(&self, lanes: &WideLanePrime<S, D>) -> S::Vector {
        assert!(D == 2);
        let (simd, [lowest, one, other, top]) = (self.simd, self.columns);
        let [mut lower, mut upper] = lanes.modulus.empty_sum();
        (lower[0], lower[1]) = (lowest[0], simd.add(lowest[1], simd.add(one[0], other[0])));
        upper[0] = simd.add(simd.add(upper[0], top[0]), simd.add(one[1], other[1]));
        lanes.residue(&[lower, upper])
    }
}
