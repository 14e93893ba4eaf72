//! An extension as an array of coefficients, over one element or over lanes.

use super::frobenius::FrobeniusMap;
use crate::error::ParameterError;
use crate::field::itoh_tsujii::{self, Conjugates};
use crate::field::{Constant, Encoding, Field, WordField, word};
use crate::mask::Mask;
use crate::unroll;

/// GF(p)\[z\]/(z^N - w), with the lanes of its base field `B`.
///
/// An element is its `N` coefficients, lowest degree first. Each coefficient of a product is one
/// sum of products in the base field, and so is reduced once.
#[derive(Clone)]
pub struct Extension<B: WordField, const N: usize> {
    base: B,
    w: Constant<B::Element>,
    frobenius: [FrobeniusMap<B::Element, N>; N],
}

impl<B: WordField, const N: usize> Extension<B, N> {
    /// The field in which z^N = `w`, for an irreducible z^N - w. The degree is at least 2.
    ///
    /// # Errors
    ///
    /// If `w` is 0 modulo p.
    pub fn new(base: B, w: u64) -> Result<Self, ParameterError> {
        const { assert!(N >= 2) };
        let w = base.element(w % base.characteristic());
        if base.is_zero(&w).any_vartime() {
            return Err(ParameterError::Reducible);
        }
        Ok(Self { frobenius: FrobeniusMap::powers(&base, &w), w: Constant::new(&base, w), base })
    }

    /// `a` with each coefficient from degree `first` up replaced by `coefficient(degree)`.
    #[inline(always)]
    fn replace_from(
        a: &[B::Element; N],
        first: usize,
        coefficient: impl Fn(usize) -> B::Element,
    ) -> [B::Element; N] {
        let mut result = a.clone();
        unroll::up_to::<N>(
            N,
            #[inline(always)]
            |degree| {
                if degree >= first {
                    result[degree] = coefficient(degree);
                }
            },
        );
        result
    }

    /// Coefficient `k` of a*b: the sum of a_i * b_(k-i), where b_(j-N) means w*b_j.
    #[inline(always)]
    fn product_coefficient(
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
}

/// `$a` with coefficient `$k` replaced by `$value`, from degree `$first` up.
macro_rules! coefficients {
    ($a:expr, $k:ident in $first:expr => $value:expr) => {
        Self::replace_from(
            $a,
            $first,
            #[inline(always)]
            |$k| $value,
        )
    };
}

impl<B: WordField, const N: usize> Field for Extension<B, N> {
    type Element = [B::Element; N];
    type Mask = B::Mask;

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.base.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> Self::Element {
        core::array::repeat(self.base.zero())
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        let mut one = self.zero();
        one[0] = self.base.one();
        one
    }

    #[inline(always)]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        enter!(self, coefficients!(a, k in 0 => self.base.add(&a[k], &b[k])))
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        enter!(self, coefficients!(a, k in 0 => self.base.sub(&a[k], &b[k])))
    }

    /// Cost: N^2 products, N reductions, and N - 1 products by w.
    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        enter!(self, {
            let w_b = coefficients!(b, k in 1 => self.w.times(&self.base, &b[k]));
            coefficients!(a, k in 0 => self.product_coefficient(k, a, b, &w_b))
        })
    }

    /// Cost: N(N+1)/2 products, N reductions, N - 1 doublings and floor(N/2) products by w.
    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        enter!(self, {
            let base = &self.base;
            let mut twice = a.clone();
            for i in 0..N - 1 {
                twice[i] = base.double(&a[i]);
            }
            let w_a = coefficients!(a, j in N.div_ceil(2) => self.w.times(base, &a[j]));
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
        })
    }

    fn invert(&self, a: &Self::Element) -> Self::Element {
        itoh_tsujii::invert(self, a)
    }

    #[inline(always)]
    fn is_zero(&self, a: &Self::Element) -> B::Mask {
        enter!(self, {
            let mut zero = !B::Mask::NONE;
            for coefficient in a {
                zero = zero & self.base.is_zero(coefficient);
            }
            zero
        })
    }

    #[inline(always)]
    fn select(
        &self,
        mask: B::Mask,
        if_set: &Self::Element,
        if_clear: &Self::Element,
    ) -> Self::Element {
        enter!(
            self,
            coefficients!(if_set, k in 0 => self.base.select(mask, &if_set[k], &if_clear[k]))
        )
    }
}

impl<B: WordField, const N: usize> Conjugates for Extension<B, N> {
    fn degree(&self) -> usize {
        N
    }

    #[inline(always)]
    fn frobenius(&self, a: &Self::Element, power: usize) -> Self::Element {
        enter!(self, self.frobenius[power].apply(&self.base, a))
    }

    #[inline(always)]
    fn divide_by_norm(&self, a: &Self::Element, others: &Self::Element) -> Self::Element {
        let base = &self.base;
        let w_others = coefficients!(others, k in 1 => self.w.times(base, &others[k]));
        let inverse_norm = base.invert(&self.product_coefficient(0, a, others, &w_others));
        coefficients!(others, k in 0 => base.mul(&others[k], &inverse_norm))
    }
}

impl<B: WordField, const N: usize> Encoding for Extension<B, N> {
    fn byte_length(&self) -> usize {
        word::byte_length::<N>(self.base.characteristic())
    }

    fn decode_vartime(&self, bytes: &[u8]) -> Option<Self::Element> {
        let digits: [u64; N] = word::decode_vartime(self.base.characteristic(), bytes)?;
        Some(digits.map(|digit| self.base.element(digit)))
    }

    fn encode(&self, a: &Self::Element, lane: usize, bytes: &mut [u8]) {
        let digits = a.each_ref().map(|coefficient| self.base.residue(coefficient, lane));
        word::encode(self.base.characteristic(), &digits, bytes);
    }
}
