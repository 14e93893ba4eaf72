//! Products modulo each shape of modulus, with one reduction for each coefficient.

use super::{Extension, Tail, coefficients};
use crate::field::{Constant, Field, WordField};
use crate::unroll::unrolled;

impl<B: WordField, const N: usize> Extension<B, N> {
    /// The product as a call, for code that is not worth another copy of it.
    #[inline(never)]
    pub(super) fn mul_apart(&self, a: &[B::Element; N], b: &[B::Element; N]) -> [B::Element; N] {
        self.mul(a, b)
    }

    /// Coefficient `k` of a*b modulo z^N - w: the sum of a_i * b_(k-i), where b_(j-N) is w*b_j.
    #[inline(always)]
    fn binomial_coefficient(
        &self,
        k: usize,
        a: &[B::Element; N],
        b: &[B::Element; N],
        w_b: &[B::Element; N],
    ) -> B::Element {
        self.base.sum_of_products::<N>(
            N,
            #[inline(always)]
            |i| (&a[i], if i <= k { &b[k - i] } else { &w_b[N + k - i] }),
        )
    }

    /// Cost: N^2 products, N reductions, and N - 1 products by w.
    #[inline(always)]
    pub(super) fn mul_binomial(
        &self,
        w: &Constant<B::Element>,
        a: &[B::Element; N],
        b: &[B::Element; N],
    ) -> [B::Element; N] {
        let w_b = coefficients!(b, k in 1 => w.times(&self.base, &b[k]));
        coefficients!(a, k in 0 => self.binomial_coefficient(k, a, b, &w_b))
    }

    /// Cost: N(N+1)/2 products, N reductions, N - 1 doublings and floor(N/2) products by w.
    #[inline(always)]
    pub(super) fn square_binomial(
        &self,
        w: &Constant<B::Element>,
        a: &[B::Element; N],
    ) -> [B::Element; N] {
        let base = &self.base;
        let mut twice = a.clone();
        for i in 0..N - 1 {
            twice[i] = base.double(&a[i]);
        }
        let w_a = coefficients!(a, j in N.div_ceil(2) => w.times(base, &a[j]));
        // The pairs i <= j with i + j = k, then those with i + j = N + k.
        coefficients!(a, k in 0 => {
            let (direct, wrapped) = (k / 2 + 1, (N - k) / 2);
            base.sum_of_products::<N>(
                direct + wrapped,
                #[inline(always)]
                |term| {
                    let (i, j, right) = match term.checked_sub(direct) {
                        None => (term, k - term, a),
                        Some(term) => (k + 1 + term, N - 1 - term, &w_a),
                    };
                    (if i < j { &twice[i] } else { &a[i] }, &right[j])
                },
            )
        })
    }

    /// Coefficient `k` of the polynomial a*b, plus `count` more products, for `count <= N`.
    #[inline(always)]
    fn coefficient_plus<'a>(
        &self,
        (k, a, b): (usize, &'a [B::Element; N], &'a [B::Element; N]),
        count: usize,
        more: impl Fn(usize) -> (&'a B::Element, &'a B::Element),
    ) -> B::Element {
        let first = (k + 1).saturating_sub(N);
        let direct = N.min(k + 1) - first;
        macro_rules! at_most {
            ($most:expr) => {
                self.base.sum_of_products::<{ $most }>(
                    direct + count,
                    #[inline(always)]
                    |i| {
                        if i < direct {
                            (&a[first + i], &b[k - first - i])
                        } else {
                            more(i - direct)
                        }
                    },
                )
            };
        }
        // Stable Rust cannot write the bound 2N.
        if const { N <= 2 } {
            at_most!(4)
        } else if const { N <= 4 } {
            at_most!(7)
        } else if const { N <= 6 } {
            at_most!(11)
        } else if const { N <= 8 } {
            at_most!(15)
        } else {
            at_most!(usize::MAX)
        }
    }

    /// The product is the low half of a*b + quotient*tail, and the quotient is its high half, which
    /// comes out from the top down. Cost: N^2 + 3N - 1 products and 2N - 1 reductions.
    #[inline(never)]
    pub(super) fn mul_trinomial(
        &self,
        (u, degree, w): (&B::Element, usize, &B::Element),
        a: &[B::Element; N],
        b: &[B::Element; N],
    ) -> [B::Element; N] {
        enter!(self, {
            // The quotient has zeros on both sides, so that any degree reads it the same way.
            let mut padded = [self.zero(), self.zero(), self.zero()];
            let padded = padded.as_flattened_mut();
            let shift = N - degree.min(N);
            unrolled!(done in 0..N - 1, at most N => {
                let k = 2 * N - 2 - done;
                padded[k] = self.coefficient_plus((k, a, b), 1, |_| (u, &padded[k + shift]));
            });
            coefficients!(a, k in 0 => {
                self.coefficient_plus((k, a, b), 2, |i| [(u, &padded[k + shift]), (w, &padded[N + k])][i])
            })
        })
    }

    /// As for a trinomial. Cost: 2N^2 - N products and 2N - 1 reductions.
    #[inline(never)]
    pub(super) fn mul_dense(
        &self,
        tail: &[B::Element; N],
        a: &[B::Element; N],
        b: &[B::Element; N],
    ) -> [B::Element; N] {
        enter!(self, {
            let mut quotient = self.zero();
            unrolled!(done in 0..N - 1, at most N => {
                let j = N - 2 - done;
                quotient[j] = self.coefficient_plus((N + j, a, b), done, |i| {
                    (&quotient[N - 2 - i], &tail[j + 2 + i])
                });
            });
            coefficients!(a, k in 0 => {
                self.coefficient_plus((k, a, b), (k + 1).min(N - 1), |j| (&quotient[j], &tail[k - j]))
            })
        })
    }

    /// The constant coefficient of a*b.
    pub(super) fn constant_coefficient(
        &self,
        a: &[B::Element; N],
        b: &[B::Element; N],
    ) -> B::Element {
        let Tail::Binomial(w) = &self.tail else {
            return self.mul_apart(a, b)[0].clone();
        };
        let base = &self.base;
        enter!(self, {
            let wrapped = base.sum_of_products::<N>(N - 1, |i| (&a[i + 1], &b[N - 1 - i]));
            base.add(&base.mul(&a[0], &b[0]), &w.times(base, &wrapped))
        })
    }
}
