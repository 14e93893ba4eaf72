//! Arithmetic modulo one word, in the instructions that every x86-64 has.

use core::arch::asm;

/// One division step of Bernstein and Yang, as in `field::prime::divsteps`. Its chain is four instructions long, where
/// masks make it six.
#[inline(always)]
pub(crate) fn division_step(mut zeta: i64, [mut f, mut g]: [i64; 2]) -> (i64, [i64; 2]) {
    // SAFETY: the instructions touch only their operands and the flags.
    unsafe {
        asm!(
            "lea {sum}, [{g} + {f}]; mov {other}, {g}; sub {other}, {f}; mov {swapped}, {zeta}; not {swapped}",
            "test {zeta}, {zeta}; cmovs {sum}, {other}; cmovns {swapped}, {zeta}; mov {other}, {f}; cmovs {other}, {g}",
            "test {g:l}, 1; cmovnz {g}, {sum}; cmovnz {zeta}, {swapped}; cmovnz {f}, {other}",
            "sar {g}, 1; dec {zeta}",
            f = inout(reg) f, g = inout(reg) g, zeta = inout(reg) zeta,
            sum = out(reg) _, other = out(reg) _, swapped = out(reg) _, options(pure, nomem, nostack),
        );
    }
    (zeta, [f, g])
}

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
