//! Products modulo z^N - u*z^degree - w: the low half, plus the quotient times the tail.

use super::{Extension, coefficients};
use crate::field::{Field, WordField};
use crate::unroll::unrolled;

/// u*z^degree + w.
#[derive(Clone)]
pub(super) struct Trinomial<E> {
    pub(super) u: E,
    pub(super) degree: usize,
    pub(super) w: E,
}

impl<B: WordField, const N: usize> Extension<B, N> {
    /// Cost: N^2 + 2N - 2 products and 2N - 1 reductions, and one of each for every step of the
    /// middle term's degree above 1.
    #[inline(never)]
    pub(super) fn mul_trinomial(
        &self,
        tail: &Trinomial<B::Element>,
        a: &[B::Element; N],
        b: &[B::Element; N],
    ) -> [B::Element; N] {
        enter!(self, self.reduced_by(tail, |k| N.min(k + 1), |i, j| (&a[i], &b[j])))
    }

    /// Cost: N(N-1)/2 products fewer, and N - 1 doublings.
    #[inline(never)]
    pub(super) fn square_trinomial(
        &self,
        tail: &Trinomial<B::Element>,
        a: &[B::Element; N],
    ) -> [B::Element; N] {
        enter!(self, {
            let twice = self.doubled_below_the_top(a);
            self.reduced_by(
                tail,
                |k| k / 2 + 1,
                #[inline(always)]
                |i, j| (if i < j { &twice[i] } else { &a[i] }, &a[j]),
            )
        })
    }

    /// The remainder of the polynomial whose coefficient k is the sum of the products `term(i, j)`,
    /// for i + j = k, i below `end(k)` and j below N.
    #[inline(always)]
    fn reduced_by<'a>(
        &self,
        Trinomial { u, degree, w }: &Trinomial<B::Element>,
        end: impl Fn(usize) -> usize,
        term: impl Fn(usize, usize) -> (&'a B::Element, &'a B::Element),
    ) -> [B::Element; N]
    where
        B::Element: 'a,
    {
        let (base, degree) = (&self.base, (*degree).clamp(1, N - 1));
        // Coefficient j of the quotient is at index N + j, among zeros.
        let mut quotient = [self.zero(), self.zero()];
        let quotient = quotient.as_flattened_mut();
        unrolled!(j in 0..N - 1, at most N => {
            quotient[N + j] = base.sum_of_products::<N>(
                end(N + j) - (j + 1),
                #[inline(always)]
                |i| term(j + 1 + i, N - 1 - i),
            );
        });
        for k in (N..N + degree - 1).rev() {
            quotient[k] = base.add(&quotient[k], &base.mul(u, &quotient[k + N - degree]));
        }
        let shifted = &quotient[N - degree..][..N];
        coefficients!(&quotient.as_chunks().0[1], k in 0 => {
            let (direct, has_w, has_u) = (end(k), usize::from(k + 1 < N), usize::from(k > 0));
            self.sum_of_one_more(
                direct + has_w + has_u,
                #[inline(always)]
                |i| match i.checked_sub(direct) {
                    None => term(i, k - i),
                    Some(more) if more < has_w => (w, &quotient[N + k]),
                    Some(_) => (u, &shifted[k]),
                },
            )
        })
    }

    /// A sum of at most N + 1 products, a bound that stable Rust cannot write.
    #[inline(always)]
    fn sum_of_one_more<'a>(
        &self,
        terms: usize,
        factors: impl Fn(usize) -> (&'a B::Element, &'a B::Element),
    ) -> B::Element
    where
        B::Element: 'a,
    {
        if const { N <= 4 } {
            self.base.sum_of_products::<5>(terms, factors)
        } else if const { N <= 8 } {
            self.base.sum_of_products::<9>(terms, factors)
        } else if const { N <= 12 } {
            self.base.sum_of_products::<13>(terms, factors)
        } else {
            self.base.sum_of_products::<{ usize::MAX }>(terms, factors)
        }
    }
}
