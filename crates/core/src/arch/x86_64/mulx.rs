//! Integer products that leave the carry flag alone.

use core::arch::x86_64::{_addcarry_u64, _mulx_u64, _subborrow_u64};

use crate::arch::MultiplierOps;

instruction_set!(
    /// The `mulx` instruction of BMI2: Intel since Haswell, AMD since Excavator.
    Mulx, "mulx", "bmi2"
);

impl MultiplierOps for Mulx {
    #[inline(always)]
    fn mul_wide(self, a: u64, b: u64) -> (u64, u64) {
        let mut high = 0;
        // SAFETY: `self` proves BMI2.
        let low = unsafe { _mulx_u64(a, b, &mut high) };
        (low, high)
    }

    #[inline(always)]
    fn add_carry(self, a: u64, b: u64, carry: bool) -> (u64, bool) {
        let mut sum = 0;
        let carry = _addcarry_u64(carry.into(), a, b, &mut sum);
        (sum, carry != 0)
    }

    #[inline(always)]
    fn sub_borrow(self, a: u64, b: u64, borrow: bool) -> (u64, bool) {
        let mut difference = 0;
        let borrow = _subborrow_u64(borrow.into(), a, b, &mut difference);
        (difference, borrow != 0)
    }
}
