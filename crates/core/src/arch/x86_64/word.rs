//! Arithmetic modulo one word, in the instructions that every x86-64 has.

use core::arch::asm;

/// `a - b`, plus `modulus` if that borrows. The optimiser might turn a choice into a branch, and a
/// mask that it cannot see through takes two more instructions.
#[inline(always)]
pub(crate) fn sub_mod(mut a: u64, b: u64, modulus: u64) -> u64 {
    // SAFETY: the instructions touch only their operands and the flags.
    unsafe {
        asm!("sub {a}, {b}", "lea {raised}, [{a} + {modulus}]", "cmovc {a}, {raised}",
             a = inout(reg) a, b = in(reg) b, modulus = in(reg) modulus, raised = lateout(reg) _,
             options(pure, nomem, nostack));
    }
    a
}
