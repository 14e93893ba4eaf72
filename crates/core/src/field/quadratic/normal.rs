//! NEX: t^2 = u*t + c, in the basis of the roots t and u - t. Costs leave out products by constants.

use super::factor::Factor;
use super::multiple;
use crate::field::Field;

#[derive(Clone)]
pub(super) struct Normal<E> {
    u: Factor<E>,
    c: Factor<E>,
    /// c/u.
    ratio: Factor<E>,
    /// Both coordinates of 1.
    pub(super) u_inverse: E,
}

impl<E: Clone> Normal<E> {
    pub(super) fn new<B: Field<Element = E>>(base: &B, c: &E, u: &E) -> Self {
        let u_inverse = base.invert(u);
        let [u, c, ratio] = [u, c, &base.mul(c, &u_inverse)].map(|value| Factor::new(base, value));
        Self { u, c, ratio, u_inverse }
    }

    /// Whether the modulus is t^2 ± t + 1, whose roots are roots of unity.
    #[inline(always)]
    fn is_cyclotomic(&self) -> bool {
        self.c.small() == Some(-1) && matches!(self.u.small(), Some(1 | -1))
    }

    /// The coordinates of x + y*t.
    pub(super) fn coordinates<B: Field<Element = E>>(&self, base: &B, [x, y]: &[E; 2]) -> [E; 2] {
        let share = base.mul(x, &self.u_inverse);
        [base.add(&share, y), share]
    }

    pub(super) fn coefficients<B: Field<Element = E>>(&self, base: &B, [a, b]: &[E; 2]) -> [E; 2] {
        [self.u.times(base, b), base.sub(a, b)]
    }

    /// (u*a*f + e, u*b*g + e) with e = (c/u)*(a - b)*(f - g), given those three products.
    #[inline]
    fn combine<B: Field<Element = E>>(&self, base: &B, [first, second, gaps]: [E; 3]) -> [E; 2] {
        let e = self.ratio.magnitude_times(base, &gaps);
        let coordinate = |product: &E| {
            let term = self.u.magnitude_times(base, product);
            match (self.u.negative, self.ratio.negative) {
                (false, _) => self.ratio.add_signed(base, &term, &e),
                (true, false) => base.sub(&e, &term),
                (true, true) => base.neg(&base.add(&e, &term)),
            }
        };
        [coordinate(&first), coordinate(&second)]
    }

    /// Cost: 3M + 4A.
    #[inline]
    pub(super) fn mul<B: Field<Element = E>>(
        &self,
        base: &B,
        [a, b]: &[E; 2],
        [f, g]: &[E; 2],
    ) -> [E; 2] {
        let gaps = base.mul(&base.sub(a, b), &base.sub(f, g));
        self.combine(base, [base.mul(a, f), base.mul(b, g), gaps])
    }

    /// Cost: 3S + 3A; if cyclotomic, 2M + 4A.
    #[inline]
    pub(super) fn square<B: Field<Element = E>>(&self, base: &B, [a, b]: &[E; 2]) -> [E; 2] {
        if self.is_cyclotomic() {
            let coordinate =
                |a: &E, b: &E| base.mul(b, &self.u.signed_difference(base, &base.double(a), b));
            return [coordinate(a, b), coordinate(b, a)];
        }
        self.combine(base, [base.square(a), base.square(b), base.square(&base.sub(a, b))])
    }

    /// The norm is u^2*a*b - c*(a - b)^2. Cost: I + 3M + S + 2A.
    pub(super) fn invert<B: Field<Element = E>>(&self, base: &B, [a, b]: &[E; 2]) -> [E; 2] {
        let [u_a, u_b] = [a, b].map(|coordinate| self.u.magnitude_times(base, coordinate));
        let norm = self.c.sub_multiple(base, &base.mul(&u_a, &u_b), &base.square(&base.sub(a, b)));
        let scale = base.invert(&norm);
        [base.mul(b, &scale), base.mul(a, &scale)]
    }

    /// (t + k)*(a, b) = ((k + u)*a + e, k*b + e) with e = (c/u)*(a - b).
    #[inline]
    pub(super) fn times_generator_plus<B: Field<Element = E>>(
        &self,
        base: &B,
        [a, b]: &[E; 2],
        k: u8,
    ) -> [E; 2] {
        let e = || self.ratio.magnitude_times(base, &self.ratio.signed_difference(base, a, b));
        let plus_k_b = |e: E| if k == 0 { e } else { base.add(&multiple(base, k, b), &e) };
        if self.is_cyclotomic() {
            // Here u*a + e = u*b, and for u = -1, e = a - b.
            let first = match k {
                0 => self.u.times(base, b),
                _ => self.u.add_signed(base, &multiple(base, k, a), b),
            };
            return [first, if self.u.negative && k == 2 { base.add(a, b) } else { plus_k_b(e()) }];
        }
        let e = e();
        let first = self.u.add_multiple(base, &e, a);
        [if k == 0 { first } else { base.add(&first, &multiple(base, k, a)) }, plus_k_b(e)]
    }
}
