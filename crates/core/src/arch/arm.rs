//! Carries and products on 32-bit Arm, in instructions that the Cortex-M0 has.
//!
//! That processor has no conditional execution, so the compiler turns an unsigned comparison into a
//! branch, and a carry is such a comparison. These keep it in the flag.

use core::arch::asm;

/// Whether this is a Cortex-M0. Stable Rust tells it from its larger kin only by its lack of atomics.
pub(crate) const IS_THUMB_1: bool = cfg!(all(target_os = "none", not(target_has_atomic = "32")));

/// Runs instructions that work on their operands and the flags alone.
macro_rules! on_registers {
    ($($tokens:tt)*) => {
        // SAFETY: each use below is arithmetic on the registers that it declares.
        unsafe { asm!($($tokens)*, options(pure, nomem, nostack)) }
    };
}

/// # Safety
///
/// `bit` must be 0 or 1. A test of that would cost as much as the addition before it.
#[inline(always)]
unsafe fn to_bool(bit: u32) -> bool {
    // SAFETY: the caller's promise.
    unsafe { core::hint::assert_unchecked(bit <= 1) };
    bit != 0
}

/// `a + b + carry`, and the carry out.
#[inline(always)]
pub(crate) fn add_carry(mut a: u32, b: u32, carry: bool) -> (u32, bool) {
    let mut carry = u32::from(carry);
    on_registers!("lsrs {c}, {c}, #1", "adcs {a}, {b}", "adcs {c}, {c}",
                  a = inout(reg) a, b = in(reg) b, c = inout(reg) carry);
    // SAFETY: the shift cleared it, and then it took the flag.
    (a, unsafe { to_bool(carry) })
}

/// `a - b - borrow`, and the borrow out.
#[inline(always)]
pub(crate) fn sub_borrow(mut a: u32, b: u32, borrow: bool) -> (u32, bool) {
    let mut borrow = u32::from(borrow);
    on_registers!("rsbs {c}, {c}, #0", "sbcs {a}, {b}", "sbcs {c}, {c}", "rsbs {c}, {c}, #0",
                  a = inout(reg) a, b = in(reg) b, c = inout(reg) borrow);
    // SAFETY: a register less itself and the borrow is 0 or -1, and that was negated.
    (a, unsafe { to_bool(borrow) })
}

/// `a - b`, and all ones if that is negative.
#[inline(always)]
pub(crate) fn sub_with_mask(mut a: u32, b: u32) -> (u32, u32) {
    let mask;
    on_registers!("subs {a}, {a}, {b}", "sbcs {m}, {m}",
                  a = inout(reg) a, b = in(reg) b, m = lateout(reg) mask);
    (a, mask)
}

/// The low and the high half of `a * b`, from four products of 16 bits, for the Cortex-M0 alone.
///
/// The compiler would call a routine for 64 by 64 bits. Given these products in Rust, it sees through
/// a constant factor such as P-256's prime, and branches on whether the other is zero.
#[inline(always)]
pub(crate) fn mul_wide(mut a: u32, b: u32) -> (u32, u32) {
    let high;
    on_registers!(
        "lsrs {t}, {a}, #16", "uxth {a}, {a}", "lsrs {h}, {b}, #16", "uxth {b}, {b}",
        "movs {u}, {a}", "muls {u}, {h}, {u}", "muls {a}, {b}, {a}",
        "muls {h}, {t}, {h}", "muls {b}, {t}, {b}",
        // The cross products u and b straddle the halves.
        "lsls {t}, {u}, #16", "lsrs {u}, {u}, #16", "adds {a}, {a}, {t}", "adcs {h}, {u}",
        "lsls {t}, {b}, #16", "lsrs {b}, {b}, #16", "adds {a}, {a}, {t}", "adcs {h}, {b}",
        a = inout(reg) a, b = inout(reg) b => _, h = out(reg) high, t = out(reg) _, u = out(reg) _
    );
    (a, high)
}
