//! Products modulo each shape of modulus, with one reduction for each coefficient.

use core::array::from_fn;

use super::{Extension, Powers, Tail, coefficients};
use crate::field::{Constant, Field, WordField, times_small};
use crate::unroll::unrolled;

/// Multiplies the `n` coefficients of `a` by z, where z^n is `tail`.
pub fn multiply_by_z<B: Field>(base: &B, tail: &[B::Element], a: &mut [B::Element]) {
    a.rotate_right(1);
    let carried = core::mem::replace(&mut a[0], base.zero());
    for (coefficient, term) in a.iter_mut().zip(tail) {
        *coefficient = base.add(coefficient, &base.mul(&carried, term));
    }
}

/// The degrees i <= j of one `term` of coefficient `k` of a square modulo a binomial of degree `n`, and whether it wraps
/// around. Those with i + j = k come first, and then those with i + j = n + k.
#[inline(always)]
pub(super) fn square_term(n: usize, k: usize, term: usize) -> (usize, usize, bool) {
    match term.checked_sub(k / 2 + 1) {
        None => (term, k - term, false),
        Some(term) => (k + 1 + term, n - 1 - term, true),
    }
}

impl<B: WordField, const N: usize> Extension<B, N> {
    /// The product as a call, for code that is not worth another copy of it.
    #[inline(never)]
    pub(super) fn mul_apart(&self, a: &[B::Element; N], b: &[B::Element; N]) -> [B::Element; N] {
        #[cfg(not(target_pointer_width = "64"))]
        return (self.product)(self, a, b);
        #[cfg(target_pointer_width = "64")]
        self.mul(a, b)
    }

    /// `a` with its coefficients from `first` up multiplied by `w`.
    #[inline(always)]
    fn times_w(
        &self,
        w: &Constant<B::Element>,
        a: &[B::Element; N],
        first: usize,
    ) -> [B::Element; N] {
        if const { B::MAX_ADDED_FACTOR > 0 }
            && let Some(w) = self.small_w
        {
            return coefficients!(a, k in first => times_small(&self.base, &a[k], w.cast_signed()));
        }
        w.times_from(&self.base, a, first)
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
        if const { Self::WRAPS }
            && let (Constant::Other(w), Some(integer)) = (w, self.small_w)
        {
            return coefficients!(a, k in 0 => {
                self.base.wrapping_sum((w, integer), (k + 1, N), |i| (&a[i], &b[(N + k - i) % N]))
            });
        }
        let w_b = self.times_w(w, b, 1);
        if const { Self::SPLITS_IN_HALVES } {
            self.mul_in_halves(a, b, &w_b)
        } else {
            coefficients!(a, k in 0 => self.binomial_coefficient(k, a, b, &w_b))
        }
    }

    /// Modulo a binomial, a product is a Toeplitz matrix times `a`, whose diagonals are `w_b` and then `b`. This is
    /// Karatsuba's method on its blocks. Cost: 3N^2/4 products, N reductions and 5N/2 - 2 sums.
    ///
    /// With the block T on the diagonal, U above it and L below, the halves of the product are T*(a0 + a1) plus
    /// (U - T)*a1, and that same term plus (L - T)*a0.
    #[inline(always)]
    fn mul_in_halves(
        &self,
        a: &[B::Element; N],
        b: &[B::Element; N],
        w_b: &[B::Element; N],
    ) -> [B::Element; N] {
        let (base, half) = (&self.base, N / 2);
        let central = |j: usize| if j < half { &w_b[half + j] } else { &b[j - half] };
        let upper = coefficients!(a, j in 1 => base.sub(&w_b[j], central(j)));
        let lower = coefficients!(a, j in 1 => base.sub(&b[j], central(j)));
        let sums = coefficients!(a, i in half => base.add(&a[i - half], &a[i]));
        let mut product = a.clone();
        unrolled!(k in 0..half, at most 4 => {
            [product[k], product[k + half]] = base.sums_with_shared::<N>(half, #[inline(always)] |column, i| match column {
                0 => (&sums[half + i], central(half + k - i)),
                1 => (&a[half + i], &upper[half + k - i]),
                _ => (&a[i], &lower[half + k - i]),
            });
        });
        product
    }

    /// Writes the `products` of `a` and `b` pair by pair if a loop of their own pays, and returns whether it does. A
    /// product in halves is too long to be inlined elsewhere, and a call with its copies takes a tenth of its time.
    #[doc(hidden)]
    #[inline(always)]
    pub fn mul_slices_in_halves(
        &self,
        a: &[[B::Element; N]],
        b: &[[B::Element; N]],
        products: &mut [[B::Element; N]],
    ) -> bool {
        if const { Self::SPLITS_IN_HALVES }
            && let Tail::Binomial(w) = &self.tail
        {
            let (a, b) = (&a[..products.len()], &b[..products.len()]);
            enter!(
                self,
                for i in 0..products.len() {
                    products[i] = self.mul_binomial(w, &a[i], &b[i]);
                }
            );
            return true;
        }
        false
    }

    /// The factors of a square's mixed terms.
    #[inline(always)]
    pub(super) fn doubled_below_the_top(&self, a: &[B::Element; N]) -> [B::Element; N] {
        let mut twice = a.clone();
        for i in 0..N - 1 {
            twice[i] = self.base.double(&a[i]);
        }
        twice
    }

    /// Cost: N(N+1)/2 products, N reductions, N - 1 doublings and floor(N/2) products by w.
    #[inline(always)]
    pub(super) fn square_binomial(
        &self,
        w: &Constant<B::Element>,
        a: &[B::Element; N],
    ) -> [B::Element; N] {
        let (base, twice) = (&self.base, self.doubled_below_the_top(a));
        let w_a = self.times_w(w, a, N.div_ceil(2));
        coefficients!(a, k in 0 => base.sum_of_products::<N>(
            k / 2 + 1 + (N - k) / 2,
            #[inline(always)]
            |term| {
                let (i, j, wraps) = square_term(N, k, term);
                (if i < j { &twice[i] } else { &a[i] }, if wraps { &w_a[j] } else { &a[j] })
            },
        ))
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
        // Stable Rust cannot write the bound 2N, and one sum of over 16 terms would not be unrolled.
        if const { N <= 2 } {
            at_most!(4)
        } else if const { N <= 4 } {
            at_most!(7)
        } else if const { N <= 6 } {
            at_most!(11)
        } else if const { N <= 8 } {
            at_most!(15)
        } else {
            let sum = self.base.sum_of_products::<N>(
                direct,
                #[inline(always)]
                |i| (&a[first + i], &b[k - first - i]),
            );
            self.base.add(&sum, &self.base.sum_of_products::<N>(count, more))
        }
    }

    /// The product is the low half of a*b + quotient*tail, and the quotient is its high half, which
    /// comes out from the top down. Cost: 2N^2 - N products and 2N - 1 reductions.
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

    /// z^N and the next powers, for an N of at most 4.
    pub(super) fn high_powers(base: &B, tail: &[B::Element; N]) -> Powers<B::Element> {
        let mut power = tail.clone();
        from_fn(|_| {
            let row = from_fn(|k| power.get(k).cloned().unwrap_or(base.zero()));
            multiply_by_z(base, tail, &mut power);
            row
        })
    }

    /// As [`mul_dense`](Self::mul_dense) and at its cost, but no high coefficient waits for another.
    #[inline(always)]
    pub(super) fn mul_by_powers(
        &self,
        powers: &Powers<B::Element>,
        a: &[B::Element; N],
        b: &[B::Element; N],
    ) -> [B::Element; N] {
        // Place j takes the coefficient of z^(N-1+j).
        let high = coefficients!(a, j in 1 => {
            self.base.sum_of_products::<N>(N - j, #[inline(always)] |i| (&a[j + i], &b[N - 1 - i]))
        });
        coefficients!(a, k in 0 => {
            self.coefficient_plus((k, a, b), N - 1, |j| (&high[j + 1], &powers[j][k]))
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
