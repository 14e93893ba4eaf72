//! OEX: t^2 = c, in the basis (1, t). Costs leave out the product by c.

use super::factor::Factor;
use super::multiple;
use crate::field::Field;

#[derive(Clone)]
pub(super) struct Binomial<E> {
    pub(super) c: Factor<E>,
}

impl<E: Clone> Binomial<E> {
    pub(super) fn new<B: Field<Element = E>>(base: &B, c: &E) -> Self {
        Self { c: Factor::new(base, c) }
    }

    /// Karatsuba's last step, given a*f, b*g and (a+b)*(f+g).
    #[inline]
    fn combine<B: Field<Element = E>>(&self, base: &B, [low, high, sums]: [E; 3]) -> [E; 2] {
        [self.c.add_multiple(base, &low, &high), base.sub(&base.sub(&sums, &low), &high)]
    }

    /// Cost: 3M + 5A.
    #[inline]
    pub(super) fn mul<B: Field<Element = E>>(
        &self,
        base: &B,
        [a, b]: &[E; 2],
        [f, g]: &[E; 2],
    ) -> [E; 2] {
        let sums = base.mul(&base.add(a, b), &base.add(f, g));
        self.combine(base, [base.mul(a, f), base.mul(b, g), sums])
    }

    /// Cost: 3S + 4A; for c = -1, 2M + 3A; for c = 2, 2M + S + 2A in all.
    #[inline]
    pub(super) fn square<B: Field<Element = E>>(&self, base: &B, [a, b]: &[E; 2]) -> [E; 2] {
        match self.c.small() {
            Some(-1) => [base.mul(&base.add(a, b), &base.sub(a, b)), base.double(&base.mul(a, b))],
            Some(2) => {
                let twice_b = base.double(b);
                [base.add(&base.square(a), &base.mul(b, &twice_b)), base.mul(a, &twice_b)]
            }
            _ => self.combine(base, [base.square(a), base.square(b), base.square(&base.add(a, b))]),
        }
    }

    /// Cost: I + 2M + 2S + 2A.
    pub(super) fn invert<B: Field<Element = E>>(&self, base: &B, [a, b]: &[E; 2]) -> [E; 2] {
        let scale = base.invert(&self.c.sub_multiple(base, &base.square(a), &base.square(b)));
        [base.mul(a, &scale), base.neg(&base.mul(b, &scale))]
    }

    /// (t + k)*(a, b) = (k*a + c*b, a + k*b).
    #[inline]
    pub(super) fn times_generator_plus<B: Field<Element = E>>(
        &self,
        base: &B,
        [a, b]: &[E; 2],
        k: u8,
    ) -> [E; 2] {
        if k == 0 {
            return [self.c.times(base, b), a.clone()];
        }
        [self.c.add_multiple(base, &multiple(base, k, a), b), base.add(a, &multiple(base, k, b))]
    }
}
