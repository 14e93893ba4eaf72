//! GF(p^2) for a prime of several words, where u^2 is a small integer.

use super::integer::{self, Wide};
use super::sealed::Reduce;
use super::{Montgomery, PrimeField};
use crate::arch::Multiplier;
use crate::field::{Field, WideProduct};
use crate::limb;
use crate::mask::Bit;

type Base<C, const N: usize> = PrimeField<C, Montgomery<u64, N>, N>;

/// The field GF(p)\[u\]/(u^2 - k), for a p that leaves a bit of its `N` limbs spare. Its portable twin is
/// [`Quadratic`](crate::field::Quadratic).
#[derive(Clone, Copy)]
pub struct LongQuadratic<C: Multiplier<Limb = u64>, const N: usize> {
    base: Base<C, N>,
    pub(super) k: i8,
}

impl<C: Multiplier<Limb = u64>, const N: usize> LongQuadratic<C, N> {
    /// A greater k would cost more in additions than a product does.
    const MAX_K: i8 = 7;

    /// The field where u^2 is `square`. It is `None` unless that is small, and p has its spare bit.
    pub fn new(base: Base<C, N>, square: &[u64; N]) -> Option<Self> {
        let multiples =
            core::iter::successors(Some(base.one()), |k| Some(base.add(k, &base.one())));
        let mut signed =
            (1..=Self::MAX_K).zip(multiples).flat_map(|(k, a)| [(k, a), (-k, base.neg(&a))]);
        let (k, _) = signed.find(|(_, a)| a == square)?;
        (limb::bit_length_vartime(base.modulus()) < 64 * N).then_some(Self { base, k })
    }

    /// GF(p).
    pub fn base(&self) -> &Base<C, N> {
        &self.base
    }

    /// `a^p`.
    #[inline(always)]
    pub fn conjugate(&self, a: &[[u64; N]; 2]) -> [[u64; N]; 2] {
        [a[0], self.base.neg(&a[1])]
    }

    /// `a + k*b`.
    #[inline(always)]
    fn plus_multiple(&self, a: &Wide<u64, N>, b: &Wide<u64, N>) -> Wide<u64, N> {
        match self.k {
            -1 => self.base.sub_wide(a, b),
            _ => self.plus_any_multiple(a, b),
        }
    }

    #[inline(never)]
    fn plus_any_multiple(&self, a: &Wide<u64, N>, b: &Wide<u64, N>) -> Wide<u64, N> {
        let step = if self.k < 0 { Base::sub_wide } else { Base::add_wide };
        (0..self.k.abs()).fold(*a, |sum, _| step(&self.base, &sum, b))
    }

    /// The spare bit has room for it.
    #[inline(always)]
    fn unreduced_sum(&self, mut a: [u64; N], b: &[u64; N]) -> [u64; N] {
        self.base.cpu.add_assign(&mut a, b);
        a
    }

    /// For anything below 2p^2.
    #[inline(always)]
    fn reduced(&self, wide: Wide<u64, N>) -> [u64; N] {
        self.base.reduction.reduce(self.base.cpu, wide)
    }

    /// Karatsuba's. Cost: three products and two reductions.
    #[inline(always)]
    fn product(&self, a: &[[u64; N]; 2], b: &[[u64; N]; 2]) -> [[u64; N]; 2] {
        let cpu = self.base.cpu;
        let sums = [self.unreduced_sum(a[0], &a[1]), self.unreduced_sum(b[0], &b[1])];
        let (low, high) = (integer::mul(cpu, &a[0], &b[0]), integer::mul(cpu, &a[1], &b[1]));
        let mut cross = integer::mul(cpu, &sums[0], &sums[1]);
        cpu.sub_assign(cross.as_flattened_mut(), low.as_flattened());
        cpu.sub_assign(cross.as_flattened_mut(), high.as_flattened());
        [self.reduced(self.plus_multiple(&low, &high)), self.reduced(cross)]
    }

    /// Cost, where u^2 is -1: two products and two reductions.
    #[inline(always)]
    fn product_with_itself(&self, a: &[[u64; N]; 2]) -> [[u64; N]; 2] {
        if self.k != -1 {
            return self.mul_by_call(a, a);
        }
        let (cpu, difference) = (self.base.cpu, self.base.sub(&a[0], &a[1]));
        let [sum, double] = [self.unreduced_sum(a[0], &a[1]), self.unreduced_sum(a[0], &a[0])];
        [
            self.reduced(integer::mul(cpu, &sum, &difference)),
            self.reduced(integer::mul(cpu, &double, &a[1])),
        ]
    }

    #[inline(never)]
    fn mul_by_call(&self, a: &[[u64; N]; 2], b: &[[u64; N]; 2]) -> [[u64; N]; 2] {
        self.product(a, b)
    }

    #[inline(never)]
    fn square_by_call(&self, a: &[[u64; N]; 2]) -> [[u64; N]; 2] {
        self.product_with_itself(a)
    }
}

impl<C: Multiplier<Limb = u64>, const N: usize> Field for LongQuadratic<C, N> {
    type Element = [[u64; N]; 2];
    type Mask = Bit;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.base.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> Self::Element {
        [self.base.zero(); 2]
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        [self.base.one(), self.base.zero()]
    }

    #[inline]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        [self.base.add(&a[0], &b[0]), self.base.add(&a[1], &b[1])]
    }

    #[inline]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        [self.base.sub(&a[0], &b[0]), self.base.sub(&a[1], &b[1])]
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        if const { N <= 2 } { self.product(a, b) } else { self.mul_by_call(a, b) }
    }

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        if const { N <= 2 } { self.product_with_itself(a) } else { self.square_by_call(a) }
    }

    fn invert(&self, a: &Self::Element) -> Self::Element {
        let conjugate = self.conjugate(a);
        self.mul_by_call(
            &conjugate,
            &[self.base.invert(&self.mul_by_call(a, &conjugate)[0]), self.base.zero()],
        )
    }

    #[inline]
    fn is_zero(&self, a: &Self::Element) -> Bit {
        self.base.is_zero(&a[0]) & self.base.is_zero(&a[1])
    }

    #[inline]
    fn select(&self, mask: Bit, if_set: &Self::Element, if_clear: &Self::Element) -> Self::Element {
        [
            self.base.select(mask, &if_set[0], &if_clear[0]),
            self.base.select(mask, &if_set[1], &if_clear[1]),
        ]
    }
}
