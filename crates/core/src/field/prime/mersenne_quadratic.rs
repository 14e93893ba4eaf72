//! GF(p^2) for p = 2^127 - 1 and u^2 = -1, which reduces by shifts and sums: the field of FourQ.

use bytemuck::{cast, cast_ref};

use super::integer::{self, Wide};
use super::{LongQuadratic, Montgomery, PrimeField};
use crate::arch::Multiplier;
use crate::field::Field;
use crate::limb::Unsigned;
use crate::mask::Bit;

/// A residue from 0 to p, so that zero has two forms.
type Residue = [u64; 2];

const P: Residue = [u64::MAX, u64::MAX >> 1];

/// The field of its twin, a [`LongQuadratic`], whose elements it imports and exports.
#[derive(Clone, Copy)]
pub struct MersenneQuadratic<C: Multiplier<Limb = u64>> {
    twin: LongQuadratic<C, 2>,
}

impl<C: Multiplier<Limb = u64>> MersenneQuadratic<C> {
    /// `None` unless the `twin` is this field.
    pub fn new(twin: LongQuadratic<C, 2>) -> Option<Self> {
        (*twin.base().modulus() == P && twin.k == -1).then_some(Self { twin })
    }

    /// From an element of the twin, whose Montgomery form is twice the residue.
    #[inline(never)]
    pub fn import(&self, a: &[Residue; 2]) -> [Residue; 2] {
        a.map(|[low, high]| [low >> 1 | high << 63, high >> 1 | (low & 1) << 62])
    }

    /// The way back.
    #[inline(never)]
    pub fn export(&self, a: &[Residue; 2]) -> [Residue; 2] {
        self.double(a).map(|residue| self.cpu().subtract_once(residue, false, &P))
    }

    #[inline(always)]
    fn base(&self) -> &PrimeField<C, Montgomery<u64, 2>, 2> {
        self.twin.base()
    }

    #[inline(always)]
    fn cpu(&self) -> C {
        self.base().cpu
    }

    #[inline(always)]
    fn unreduced_sum(&self, mut a: Residue, b: &Residue) -> [u64; 2] {
        self.cpu().add_assign(&mut a, b);
        a
    }

    /// For an integer of at most 2p.
    #[inline(always)]
    fn folded(&self, [low, high]: [u64; 2]) -> Residue {
        self.unreduced_sum([low, high & P[1]], &[high >> 63, 0])
    }

    #[inline(always)]
    fn sum(&self, a: Residue, b: &Residue) -> Residue {
        self.folded(self.unreduced_sum(a, b))
    }

    #[inline(always)]
    fn difference(&self, a: &Residue, b: &Residue) -> Residue {
        self.sum([!b[0], b[1] ^ P[1]], a)
    }

    /// For a `wide` integer whose part from bit 127 up is at most 2p, once `offset` is added to that.
    #[inline(always)]
    fn reduced(&self, [low, high]: Wide<u64, 2>, offset: Option<&Residue>) -> Residue {
        let mut doubled = [low[1], high[0], high[1]];
        self.cpu().add_assign(&mut doubled, &[low[1], high[0], high[1]]);
        let above = [doubled[1], doubled[2]];
        let above = offset.map_or(above, |offset| self.unreduced_sum(above, offset));
        self.sum(self.folded(above), &[low[0], low[1] & P[1]])
    }
}

impl<C: Multiplier<Limb = u64>> Field for MersenneQuadratic<C> {
    type Element = [Residue; 2];
    type Mask = Bit;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.twin.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> Self::Element {
        [[0; 2]; 2]
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        [[1, 0], [0, 0]]
    }

    #[inline(always)]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        [self.sum(a[0], &b[0]), self.sum(a[1], &b[1])]
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        [self.difference(&a[0], &b[0]), self.difference(&a[1], &b[1])]
    }

    /// Karatsuba's. Cost: 12 limb products.
    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        let cpu = self.cpu();
        let (mut real, high) = (integer::mul(cpu, &a[0], &b[0]), integer::mul(cpu, &a[1], &b[1]));
        let sums = [self.unreduced_sum(a[0], &a[1]), self.unreduced_sum(b[0], &b[1])];
        let mut cross = integer::mul(cpu, &sums[0], &sums[1]);
        cpu.sub_assign(cross.as_flattened_mut(), real.as_flattened());
        cpu.sub_assign(cross.as_flattened_mut(), high.as_flattened());
        cpu.sub_assign(real.as_flattened_mut(), high.as_flattened());
        [self.reduced(real, Some(&P)), self.reduced(cross, None)]
    }

    /// Cost: 8 limb products.
    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        let (cpu, difference) = (self.cpu(), self.difference(&a[0], &a[1]));
        let cross = integer::mul(cpu, &self.unreduced_sum(a[0], &a[0]), &a[1]);
        let real = integer::mul(cpu, &self.unreduced_sum(a[0], &a[1]), &difference);
        [self.reduced(real, None), self.reduced(cross, None)]
    }

    fn invert(&self, a: &Self::Element) -> Self::Element {
        self.import(&self.twin.invert(&self.export(a)))
    }

    #[inline(always)]
    fn is_zero(&self, a: &Self::Element) -> Bit {
        let is_zero = |[low, high]: Residue| {
            Bit::new(low | high == u64::ZERO) | Bit::new(!low | high ^ P[1] == u64::ZERO)
        };
        is_zero(a[0]) & is_zero(a[1])
    }

    #[inline(always)]
    fn select(&self, mask: Bit, if_set: &Self::Element, if_clear: &Self::Element) -> Self::Element {
        cast(self.cpu().select_vector::<4>(mask, cast_ref(if_set), cast(*if_clear)))
    }
}
