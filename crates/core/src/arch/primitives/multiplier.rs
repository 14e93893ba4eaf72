//! Integers of several limbs, lowest first.

use super::{CpuOps, narrow};
use crate::limb::{LimbOps, Unsigned};
use crate::mask::Bit;

pub trait MultiplierOps: CpuOps {
    /// The longest integers whose rows are written in assembly. Loops over such rows must be
    /// unrolled, so that the running sum stays in registers.
    const ASSEMBLY_LIMBS: usize = 0;

    /// The length at which [`mul_whole`](Self::mul_whole) and [`square_whole`](Self::square_whole) beat rows, or 0.
    const WHOLE_LIMBS: usize = 0;

    /// The low and the high half of a product of that length.
    fn mul_whole<const N: usize>(
        self,
        _a: &[Self::Limb; N],
        _b: &[Self::Limb; N],
    ) -> [[Self::Limb; N]; 2] {
        unreachable!("this processor has only rows")
    }

    fn square_whole<const N: usize>(self, _a: &[Self::Limb; N]) -> [[Self::Limb; N]; 2] {
        unreachable!("this processor has only rows")
    }

    /// The low and the high limb of the product.
    #[inline(always)]
    fn mul_wide(self, a: Self::Limb, b: Self::Limb) -> (Self::Limb, Self::Limb) {
        Self::Limb::split(a.mul_wide(b))
    }

    #[inline(always)]
    fn add_carry(self, a: Self::Limb, b: Self::Limb, carry: bool) -> (Self::Limb, bool) {
        a.add_carry(b, carry)
    }

    #[inline(always)]
    fn sub_borrow(self, a: Self::Limb, b: Self::Limb, borrow: bool) -> (Self::Limb, bool) {
        a.sub_borrow(b, borrow)
    }

    /// Adds `b` to as many limbs of `a`, and returns the carry.
    #[inline(always)]
    fn add_assign(self, a: &mut [Self::Limb], b: &[Self::Limb]) -> bool {
        if const { Self::Limb::BITS == 32 } {
            return narrow::add(a, b, !Self::Limb::ZERO);
        }
        let mut carry = false;
        for (a, &b) in a.iter_mut().zip(b) {
            (*a, carry) = self.add_carry(*a, b, carry);
        }
        carry
    }

    /// Subtracts `b` from as many limbs of `a`, and returns the borrow.
    #[inline(always)]
    fn sub_assign(self, a: &mut [Self::Limb], b: &[Self::Limb]) -> bool {
        if const { Self::Limb::BITS == 32 } {
            return narrow::sub(a, b);
        }
        let mut borrow = false;
        for (a, &b) in a.iter_mut().zip(b) {
            (*a, borrow) = self.sub_borrow(*a, b, borrow);
        }
        borrow
    }

    /// `if_set` or `if_clear`, for limbs that are in registers.
    #[inline(always)]
    fn select_words<const N: usize>(
        self,
        bit: Bit,
        if_set: &[Self::Limb; N],
        mut if_clear: [Self::Limb; N],
    ) -> [Self::Limb; N] {
        for (limb, &other) in if_clear.iter_mut().zip(if_set) {
            *limb = Self::Limb::select(bit, other, *limb);
        }
        if_clear
    }

    /// The same for limbs in memory. It belongs within `enter`.
    #[inline(always)]
    fn select_vector<const N: usize>(
        self,
        bit: Bit,
        if_set: &[Self::Limb; N],
        if_clear: [Self::Limb; N],
    ) -> [Self::Limb; N] {
        self.select_words(bit, if_set, if_clear)
    }

    /// Writes `factor * b` to `row`, of the same length from 1 to `N`, and returns the limb above.
    ///
    /// All products come first, so that the high halves go in by one carry chain.
    #[inline(always)]
    fn mul_row<const N: usize>(
        self,
        row: &mut [Self::Limb],
        factor: Self::Limb,
        b: &[Self::Limb],
    ) -> Self::Limb {
        if const { Self::Limb::BITS == 32 } {
            return narrow::row::<_, N, false>(row, factor, b);
        }
        let mut high = [Self::Limb::ZERO; N];
        for (j, &b) in b.iter().enumerate() {
            (row[j], high[j]) = self.mul_wide(factor, b);
        }
        let carry = self.add_assign(&mut row[1..], &high);
        self.add_carry(high[b.len() - 1], Self::Limb::ZERO, carry).0
    }

    /// As [`mul_row`](Self::mul_row), adding to `sum`.
    #[inline(always)]
    fn add_row<const N: usize>(
        self,
        sum: &mut [Self::Limb],
        factor: Self::Limb,
        b: &[Self::Limb],
    ) -> Self::Limb {
        if const { Self::Limb::BITS == 32 } {
            return narrow::row::<_, N, true>(sum, factor, b);
        }
        let row = &mut [Self::Limb::ZERO; N][..b.len()];
        let top = self.mul_row::<N>(row, factor, b);
        let carry = self.add_assign(sum, row);
        self.add_carry(top, Self::Limb::ZERO, carry).0
    }

    /// `a - b` modulo `modulus`, for a difference in `-modulus..modulus`. The limb `above` is the
    /// top of `a`.
    #[inline(always)]
    fn sub_mod<const N: usize>(
        self,
        (mut a, above): ([Self::Limb; N], bool),
        b: &[Self::Limb; N],
        modulus: &[Self::Limb; N],
    ) -> [Self::Limb; N] {
        let borrow = self.sub_assign(&mut a, b);
        let mask = Self::Limb::mask(Bit::new(borrow & !above));
        if const { Self::Limb::BITS == 32 } {
            narrow::add(&mut a, modulus, mask);
        } else {
            self.add_assign(&mut a, &modulus.map(|limb| limb & mask));
        }
        a
    }

    /// Brings `value`, with a `carry` above it, from below twice the `modulus` to below it.
    #[inline(always)]
    fn subtract_once<const N: usize>(
        self,
        value: [Self::Limb; N],
        carry: bool,
        modulus: &[Self::Limb; N],
    ) -> [Self::Limb; N] {
        self.sub_mod((value, carry), modulus, modulus)
    }
}
