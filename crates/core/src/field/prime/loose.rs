//! GF(2^k - c) on any `N` limbs, which are reduced only as far as they must be to fit.
//!
//! With 2^s for what the limbs have above 2^k, a carry out of them is worth c*2^s. Folding that in is cheaper than a
//! comparison with p. So a long computation, such as a scalar multiplication, leaves those to its end.

use super::{PrimeField, PseudoMersenne, integer};
use crate::arch::Multiplier;
use crate::field::Field;
use crate::limb::Unsigned;
use crate::mask::Bit;

/// The field of its portable twin, a [`PrimeField`], whose elements it takes as they are.
#[derive(Clone, Copy)]
pub struct LoosePrime<C: Multiplier, const N: usize> {
    twin: PrimeField<C, PseudoMersenne<C::Limb, N>, N>,
    /// c*2^s, which is below half a limb's range.
    carry: C::Limb,
}

impl<C: Multiplier, const N: usize> LoosePrime<C, N> {
    /// `None` if c*2^s is too long.
    pub fn new(twin: PrimeField<C, PseudoMersenne<C::Limb, N>, N>) -> Option<Self> {
        const { assert!(N >= 3) };
        Some(Self { carry: twin.reduction.shifted_c?, twin })
    }

    /// `a` as an element of the twin.
    #[inline(never)]
    pub fn reduced(&self, a: &[C::Limb; N]) -> [C::Limb; N] {
        self.twin.reduce([*a, self.zero()])
    }

    /// `a` times any limb below half of the range.
    #[inline(always)]
    pub fn times_limb(&self, a: &[C::Limb; N], factor: C::Limb) -> [C::Limb; N] {
        let mut low = self.zero();
        let top = self.twin.cpu.mul_row::<N>(&mut low, factor, a);
        self.twin.cpu.fold_limb((low, top), self.carry)
    }
}

impl<C: Multiplier, const N: usize> Field for LoosePrime<C, N> {
    type Element = [C::Limb; N];
    type Mask = Bit;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.twin.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> Self::Element {
        [C::Limb::ZERO; N]
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        self.twin.one()
    }

    #[inline(always)]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.twin.cpu.add_folded(*a, b, self.carry)
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.twin.cpu.sub_folded(*a, b, self.carry)
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.twin.cpu.fold(integer::mul(self.twin.cpu, a, b), self.carry)
    }

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        self.twin.cpu.fold(integer::square(self.twin.cpu, a), self.carry)
    }

    fn invert(&self, a: &Self::Element) -> Self::Element {
        self.twin.invert(&self.reduced(a))
    }

    /// The multiple m*p, for m from 1 to 2^s, has m - 1 from bit k up, then ones, and -m*c for its lowest limb.
    #[inline(always)]
    fn is_zero(&self, a: &Self::Element) -> Bit {
        let PseudoMersenne { c, spare, .. } = self.twin.reduction;
        let (top, all) = (a[N - 1], !C::Limb::ZERO);
        let multiple = (top >> 1 >> (C::Limb::BITS - 1 - spare)).add_carry(C::Limb::ONE, false).0;
        let ones = a[1..N - 1].iter().fold(top | !(all >> spare), |ones, &limb| ones & limb);
        let excess = a[0].add_carry(multiple.mul_low(c), false).0 | !ones;
        self.twin.is_zero(a) | Bit::new(excess == C::Limb::ZERO)
    }

    #[inline(always)]
    fn select(&self, mask: Bit, if_set: &Self::Element, if_clear: &Self::Element) -> Self::Element {
        self.twin.cpu.select_vector(mask, if_set, *if_clear)
    }

    #[inline(always)]
    fn select_fresh(
        &self,
        mask: Bit,
        if_set: &Self::Element,
        if_clear: &Self::Element,
    ) -> Self::Element {
        self.twin.cpu.select_words(mask, if_set, *if_clear)
    }
}
