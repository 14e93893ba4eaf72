//! Integer products that leave the flags alone, and additions on two carry flags.
//!
//! The compiler never emits `adcx` and `adox`, so rows are in assembly. Each takes its running sum
//! in registers of the compiler's choice, which leaves the algorithms in Rust.

use core::arch::asm;
use core::arch::x86_64::{_addcarry_u64, _subborrow_u64};

use bytemuck::cast;

use super::{Avx2, four_limbs};
use crate::arch::{MultiplierOps, Portable, SimdOps, memcheck};
use crate::mask::Bit;

instruction_set!(
    /// `mulx`, `adcx` and `adox`, with AVX2 to read tables: Intel since Broadwell, AMD since Zen.
    Mulx, "mulx", "bmi2", "avx2"; has_adx()
);

/// Valgrind runs ADX, but hides it from `cpuid`.
fn has_adx() -> bool {
    cpufeatures::new!(adx, "adx");
    adx::get() || memcheck::errors().is_some()
}

/// Runs `$kernel!` on the indices 1 to `$length - 1`, or `$portable` if `N` limbs would not fit the
/// registers.
macro_rules! for_length {
    ($length:expr, $kernel:ident, $portable:expr) => {
        for_length!($length, $kernel, $portable;
            1: [] 2: [1] 3: [1 2] 4: [1 2 3] 5: [1 2 3 4] 6: [1 2 3 4 5] 7: [1 2 3 4 5 6]
            8: [1 2 3 4 5 6 7] 9: [1 2 3 4 5 6 7 8])
    };
    ($length:expr, $kernel:ident, $portable:expr; $($limbs:literal: [$($j:literal)*])*) => {
        if const { N > Self::ASSEMBLY_LIMBS } {
            $portable
        } else {
            match $length {
                $($limbs if const { $limbs <= N } => $kernel!($($j)*),)*
                _ => unreachable!("a row has 1 to N limbs"),
            }
        }
    };
}

const PORTABLE: Portable<u64> = Portable::new();

impl MultiplierOps for Mulx {
    /// A row takes four more registers, and `asm!` can count on 13.
    const ASSEMBLY_LIMBS: usize = 9;
    const WHOLE_LIMBS: usize = 4;

    #[inline(always)]
    fn mul_whole<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
        four_limbs::mul(self, a, b)
    }

    #[inline(always)]
    fn square_whole<const N: usize>(self, a: &[u64; N]) -> [[u64; N]; 2] {
        four_limbs::square(self, a)
    }

    #[inline(always)]
    fn mul_wide(self, a: u64, b: u64) -> (u64, u64) {
        let (low, high);
        // SAFETY: `self` proves BMI2.
        unsafe {
            asm!("mulx {}, {}, {}", lateout(reg) high, lateout(reg) low, in(reg) b, in("rdx") a,
                 options(pure, nomem, nostack, preserves_flags));
        }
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

    #[inline(always)]
    fn select_words<const N: usize>(
        self,
        bit: Bit,
        if_set: &[u64; N],
        if_clear: [u64; N],
    ) -> [u64; N] {
        if const { N == 4 } {
            four_limbs::select(bit, if_set, if_clear)
        } else {
            PORTABLE.select_words(bit, if_set, if_clear)
        }
    }

    #[inline(always)]
    fn select_vector<const N: usize>(
        self,
        bit: Bit,
        if_set: &[u64; N],
        if_clear: [u64; N],
    ) -> [u64; N] {
        if const { N == 4 } {
            cast(Avx2(()).select_all(bit, cast(*if_set), cast(if_clear)))
        } else {
            self.select_words(bit, if_set, if_clear)
        }
    }

    /// For each limb, a product and an addition.
    #[inline(always)]
    fn mul_row<const N: usize>(self, row: &mut [u64], factor: u64, b: &[u64]) -> u64 {
        macro_rules! kernel {
            ($($j:literal)*) => {{
                let top;
                // SAFETY: `self` proves BMI2, and `b` has a limb for each index.
                unsafe {
                    asm!(
                        "xor {low:e}, {low:e}",
                        "mulx {high}, {0}, [{b}]",
                        $(
                            concat!("mov {", $j, "}, {high}"),
                            concat!("mulx {high}, {low}, [{b} + 8*", $j, "]"),
                            concat!("adc {", $j, "}, {low}"),
                        )*
                        "adc {high}, 0",
                        out(reg) row[0], $(out(reg) row[$j],)*
                        low = out(reg) _, high = out(reg) top, b = in(reg) b.as_ptr(),
                        in("rdx") factor, options(pure, readonly, nostack),
                    );
                }
                top
            }};
        }
        for_length!(b.len(), kernel, PORTABLE.mul_row::<N>(row, factor, b))
    }

    /// For each limb, a product and two additions: the low halves carry through CF, and the high
    /// ones through OF.
    #[inline(always)]
    fn add_row<const N: usize>(self, sum: &mut [u64], factor: u64, b: &[u64]) -> u64 {
        macro_rules! kernel {
            ($($j:literal)*) => {{
                let top;
                // SAFETY: `self` proves BMI2 and ADX, and `b` has a limb for each index.
                unsafe {
                    asm!(
                        "xor {low:e}, {low:e}",
                        "mulx {high}, {low}, [{b}]",
                        "adcx {0}, {low}",
                        $(
                            concat!("adox {", $j, "}, {high}"),
                            concat!("mulx {high}, {low}, [{b} + 8*", $j, "]"),
                            concat!("adcx {", $j, "}, {low}"),
                        )*
                        "mov {low:e}, 0",
                        "adox {high}, {low}",
                        "adcx {high}, {low}",
                        inout(reg) sum[0], $(inout(reg) sum[$j],)*
                        low = out(reg) _, high = out(reg) top, b = in(reg) b.as_ptr(),
                        in("rdx") factor, options(pure, readonly, nostack),
                    );
                }
                top
            }};
        }
        for_length!(b.len(), kernel, PORTABLE.add_row::<N>(sum, factor, b))
    }

    /// Subtracts, and moves the old limbs back if that borrows. Up to four stay in registers,
    /// which spares each sum and product a trip through memory.
    #[inline(always)]
    fn subtract_once<const N: usize>(
        self,
        value: [u64; N],
        carry: bool,
        modulus: &[u64; N],
    ) -> [u64; N] {
        let mut result = value;
        let (limbs, old) = (result.as_mut_slice(), value.as_slice());
        macro_rules! kernel {
            ($($j:literal)*) => {
                kernel!([$($j)*] ["[{old}]", $(concat!("[{old} + 8*", $j, "]")),*] old = in(reg) old.as_ptr())
            };
            ([$($j:literal)*] [$first:expr, $($source:expr),*] $($operands:tt)*) => {{
                // SAFETY: `modulus` and `value` have a limb for each index. An `inout` shares no
                // register with an `in`, even where their values are equal.
                unsafe {
                    asm!(
                        "sub {0}, [{modulus}]",
                        $(concat!("sbb {", $j, "}, [{modulus} + 8*", $j, "]"),)*
                        "sbb {carry}, 0",
                        concat!("cmovc {0}, ", $first),
                        $(concat!("cmovc {", $j, "}, ", $source),)*
                        inout(reg) limbs[0], $(inout(reg) limbs[$j],)* $($operands)*,
                        carry = inout(reg_byte) u8::from(carry) => _,
                        modulus = in(reg) modulus.as_ptr(), options(pure, readonly, nostack),
                    );
                }
                result
            }};
        }
        if const { N == 2 } {
            kernel!([1] ["{2}", "{3}"] in(reg) old[0], in(reg) old[1])
        } else if const { N == 3 } {
            kernel!([1 2] ["{3}", "{4}", "{5}"] in(reg) old[0], in(reg) old[1], in(reg) old[2])
        } else if const { N == 4 } {
            kernel!(
                [1 2 3] ["{4}", "{5}", "{6}", "{7}"]
                in(reg) old[0], in(reg) old[1], in(reg) old[2], in(reg) old[3]
            )
        } else {
            for_length!(N, kernel, PORTABLE.subtract_once(value, carry, modulus))
        }
    }
}
