//! Operations on four limbs, each as one block of assembly.
//!
//! Four limbs are the most whose whole product stays in registers. Between single rows the compiler
//! copies and spills it, which costs a curve's formulas over a tenth of their time.

use core::arch::asm;

use super::Mulx;
use crate::arch::{FoldingOps, Portable};
use crate::mask::Bit;

const PORTABLE: Portable<u64> = Portable::new();

/// Adds `b` times the last of five registers to the other four, and leaves the limb above them in that one.
macro_rules! row {
    ($r0:literal $r1:literal $r2:literal $r3:literal $r4:literal) => {
        concat!(
            concat!("mov rdx, {", $r4, "}; xor {", $r4, ":e}, {", $r4, ":e};"),
            concat!(
                "mulx {high}, {low}, [{b}]; adcx {",
                $r0,
                "}, {low}; adox {",
                $r1,
                "}, {high};"
            ),
            concat!(
                "mulx {high}, {low}, [{b} + 8]; adcx {",
                $r1,
                "}, {low}; adox {",
                $r2,
                "}, {high};"
            ),
            concat!(
                "mulx {high}, {low}, [{b} + 16]; adcx {",
                $r2,
                "}, {low}; adox {",
                $r3,
                "}, {high};"
            ),
            concat!(
                "mulx {high}, {low}, [{b} + 24]; adcx {",
                $r3,
                "}, {low}; adox {",
                $r4,
                "}, {high};"
            ),
            concat!("adc {", $r4, "}, 0"),
        )
    };
}

/// Each limb of `a` comes in the register that its row ends in.
#[inline(always)]
pub(super) fn mul<const N: usize>(_: Mulx, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
    assert!(N == 4);
    let (mut low, mut high) = (*a, *a);
    // SAFETY: the first argument proves BMI2 and ADX, and `b` has four limbs.
    unsafe {
        asm!(
            "mulx {1}, {0}, [{b}]",
            "mulx {2}, {low}, [{b} + 8]; add {1}, {low}",
            "mulx {3}, {low}, [{b} + 16]; adc {2}, {low}",
            "mulx {4}, {low}, [{b} + 24]; adc {3}, {low}; adc {4}, 0",
            row!(1 2 3 4 5),
            row!(2 3 4 5 6),
            row!(3 4 5 6 7),
            out(reg) low[0], out(reg) low[1], out(reg) low[2], out(reg) low[3],
            out(reg) high[0], inout(reg) high[1], inout(reg) high[2], inout(reg) high[3],
            low = out(reg) _, high = out(reg) _, b = in(reg) b.as_ptr(), inout("rdx") a[0] => _,
            options(pure, readonly, nostack),
        );
    }
    [low, high]
}

/// The six cross products come first. They are then doubled through CF, while the squares go in through OF.
#[inline(always)]
pub(super) fn square<const N: usize>(_: Mulx, a: &[u64; N]) -> [[u64; N]; 2] {
    let (mut low, mut high) = (*a, *a);
    // SAFETY: the first argument proves BMI2 and ADX, and the instructions touch only their operands.
    unsafe {
        asm!(
            "mov rdx, {0}; mulx {2}, {1}, {a1}",
            "mulx {3}, {low}, {a2}; add {2}, {low}",
            "mulx {4}, {low}, {7}; adc {3}, {low}",
            "mov rdx, {7}; mulx {5}, {low}, {a1}; adc {4}, {low}",
            "mulx {6}, {low}, {a2}; adc {5}, {low}; adc {6}, 0",
            "mov rdx, {a1}; mulx rdx, {low}, {a2}; add {3}, {low}; adc {4}, rdx; adc {5}, 0; adc {6}, 0",
            "xor {low:e}, {low:e}",
            "mov rdx, {0}; mulx rdx, {0}, rdx; adcx {1}, {1}; adox {1}, rdx",
            "mov rdx, {a1}; mulx rdx, {a1}, rdx; adcx {2}, {2}; adox {2}, {a1}; adcx {3}, {3}; adox {3}, rdx",
            "mov rdx, {a2}; mulx rdx, {a2}, rdx; adcx {4}, {4}; adox {4}, {a2}; adcx {5}, {5}; adox {5}, rdx",
            "mov rdx, {7}; mulx {7}, rdx, rdx; adcx {6}, {6}; adox {6}, rdx; adcx {7}, {low}; adox {7}, {low}",
            inout(reg) low[0], out(reg) low[1], out(reg) low[2], out(reg) low[3],
            out(reg) high[0], out(reg) high[1], out(reg) high[2], inout(reg) high[3],
            a1 = inout(reg) a[1] => _, a2 = inout(reg) a[2] => _, low = out(reg) _, out("rdx") _,
            options(pure, nomem, nostack),
        );
    }
    [low, high]
}

#[inline(always)]
pub(super) fn select<const N: usize>(
    bit: Bit,
    if_set: &[u64; N],
    mut if_clear: [u64; N],
) -> [u64; N] {
    // SAFETY: the instructions touch only their operands and the flags.
    unsafe {
        asm!(
            "test {bit}, {bit}; cmovnz {0}, {4}; cmovnz {1}, {5}; cmovnz {2}, {6}; cmovnz {3}, {7}",
            inout(reg) if_clear[0], inout(reg) if_clear[1], inout(reg) if_clear[2], inout(reg) if_clear[3],
            in(reg) if_set[0], in(reg) if_set[1], in(reg) if_set[2], in(reg) if_set[3],
            bit = in(reg) bit.signed(), options(pure, nomem, nostack),
        );
    }
    if_clear
}

/// The sum or the difference of `$a` and `$b`, by an instruction and its form with a carry.
macro_rules! folded {
    ($plain:literal, $carrying:literal, $a:ident, $b:ident, $c:ident) => {
        // SAFETY: the instructions touch only their operands. An `inout` shares no register with an `in`.
        unsafe {
            asm!(
                "xor {first:e}, {first:e}",
                concat!($plain, " {0}, {4};", $carrying, " {1}, {5};", $carrying, " {2}, {6};", $carrying, " {3}, {7}"),
                "cmovc {first}, {c}; mov {4:e}, 0",
                concat!($plain, " {0}, {first};", $carrying, " {1}, 0;", $carrying, " {2}, 0;", $carrying, " {3}, 0"),
                concat!("cmovc {4}, {c};", $plain, " {0}, {4}"),
                inout(reg) $a[0], inout(reg) $a[1], inout(reg) $a[2], inout(reg) $a[3],
                inout(reg) $b[0] => _, in(reg) $b[1], in(reg) $b[2], in(reg) $b[3],
                first = out(reg) _, c = in(reg) $c, options(pure, nomem, nostack),
            );
        }
    };
}

impl FoldingOps for Mulx {
    #[inline(always)]
    fn add_folded<const N: usize>(self, mut a: [u64; N], b: &[u64; N], c: u64) -> [u64; N] {
        if const { N == 4 } {
            folded!("add", "adc", a, b, c);
            a
        } else {
            PORTABLE.add_folded(a, b, c)
        }
    }

    #[inline(always)]
    fn sub_folded<const N: usize>(self, mut a: [u64; N], b: &[u64; N], c: u64) -> [u64; N] {
        if const { N == 4 } {
            folded!("sub", "sbb", a, b, c);
            a
        } else {
            PORTABLE.sub_folded(a, b, c)
        }
    }

    #[inline(always)]
    fn fold<const N: usize>(self, [mut low, high]: [[u64; N]; 2], c: u64) -> [u64; N] {
        if const { N == 4 } {
            // SAFETY: `self` proves BMI2 and ADX, and the instructions touch only their operands.
            unsafe {
                asm!(
                    "xor {zero:e}, {zero:e}",
                    "mulx {4}, {low}, {4}; adcx {0}, {low}; adox {1}, {4}",
                    "mulx {5}, {low}, {5}; adcx {1}, {low}; adox {2}, {5}",
                    "mulx {6}, {low}, {6}; adcx {2}, {low}; adox {3}, {6}",
                    "mulx {7}, {low}, {7}; adcx {3}, {low}; adox {7}, {zero}; adc {7}, 0",
                    "mulx {7}, {low}, {7}; add {0}, {low}; adc {1}, {7}; adc {2}, 0; adc {3}, 0",
                    "cmovc {zero}, rdx; add {0}, {zero}; adc {1}, 0",
                    inout(reg) low[0], inout(reg) low[1], inout(reg) low[2], inout(reg) low[3],
                    inout(reg) high[0] => _, inout(reg) high[1] => _, inout(reg) high[2] => _, inout(reg) high[3] => _,
                    low = out(reg) _, zero = out(reg) _, in("rdx") c, options(pure, nomem, nostack),
                );
            }
            low
        } else {
            PORTABLE.fold([low, high], c)
        }
    }
}
