//! The Frobenius map modulo a binomial, where it permutes the coefficients and scales them.

use crate::field::{WordField, pow_vartime};

/// Coefficient k of phi^e(a) is `factors[k] * a[sources[k]]`, for one power e.
#[derive(Clone)]
pub(super) struct FrobeniusMap<E, const N: usize> {
    pub(super) sources: [usize; N],
    pub(super) factors: [E; N],
}

impl<E: Clone, const N: usize> FrobeniusMap<E, N> {
    /// The maps for e = 0 to N - 1, modulo z^N - w.
    pub(super) fn powers<B: WordField<Element = E>>(base: &B, w: &E) -> [Self; N] {
        let identity = Self {
            sources: core::array::from_fn(|k| k),
            factors: core::array::from_fn(|_| base.one()),
        };

        // phi(z^j) = z^(j*p) = w^floor(j*p/N) * z^(j*p mod N)
        let p = base.characteristic();
        let (quotient, remainder) = (p / N as u64, (p % N as u64) as usize);
        let step = pow_vartime(base, w, &[quotient]);
        let mut phi = identity.clone();
        let (mut degree, mut factor) = (0, base.one());
        for j in 1..N {
            (degree, factor) = (degree + remainder, base.mul(&factor, &step));
            if degree >= N {
                (degree, factor) = (degree - N, base.mul(&factor, w));
            }
            (phi.sources[degree], phi.factors[degree]) = (j, factor.clone());
        }

        let mut power = identity;
        core::array::from_fn(|_| {
            let next = phi.after(base, &power);
            core::mem::replace(&mut power, next)
        })
    }

    fn after<B: WordField<Element = E>>(&self, base: &B, first: &Self) -> Self {
        Self {
            sources: self.sources.map(|source| first.sources[source]),
            factors: self.apply(base, &first.factors),
        }
    }

    /// Cost: N - 1 products, as the constant coefficient stays.
    #[inline(always)]
    pub(super) fn apply<B: WordField<Element = E>>(&self, base: &B, a: &[E; N]) -> [E; N] {
        let mut image = a.clone();
        for k in 1..N {
            image[k] = base.mul(&self.factors[k], &a[self.sources[k]]);
        }
        image
    }
}
