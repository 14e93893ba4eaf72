//! Integers of several limbs.

use super::CpuOps;
use crate::limb::{LimbOps, Unsigned};

pub trait MultiplierOps: CpuOps {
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
}
