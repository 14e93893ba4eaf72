//! The primitives of x86-64.

/// Defines the operations of `SimdOps` that hold the optimiser back, for one width of register.
macro_rules! operations_in_assembly {
    ($vector:ty, $register:ident, $feature:literal) => {
        /// The intrinsic is a masked 64-bit product to the optimiser. Where it moves the masks away
        /// or regroups the factors, one instruction becomes seven.
        #[inline(always)]
        fn mul_even(self, a: $vector, b: $vector) -> $vector {
            #[inline]
            #[target_feature(enable = $feature)]
            fn instruction(a: $vector, b: $vector) -> $vector {
                let product;
                // SAFETY: this function has the feature, and the instruction touches only its operands.
                unsafe {
                    core::arch::asm!("vpmuludq {}, {}, {}",
                        lateout($register) product, in($register) a, in($register) b,
                        options(pure, nomem, nostack, preserves_flags));
                }
                product
            }
            // SAFETY: `self` proves the feature.
            unsafe { instruction(a, b) }
        }

        #[inline(always)]
        fn opaque(self, a: $vector) -> $vector {
            #[inline]
            #[target_feature(enable = $feature)]
            fn in_register(mut a: $vector) -> $vector {
                // SAFETY: the assembly is a comment.
                unsafe {
                    core::arch::asm!("/* {} */", inout($register) a,
                        options(pure, nomem, nostack, preserves_flags));
                }
                a
            }
            // SAFETY: `self` proves the feature.
            unsafe { in_register(a) }
        }

        /// Rust 1.95 spills vectors to a stack that is aligned to 16 bytes only, so spills straddle
        /// cache lines. One aligned local whose address escapes realigns the frame.
        #[inline(always)]
        fn align_spills(self) {
            let local = core::mem::MaybeUninit::<$vector>::uninit();
            // SAFETY: the assembly is a comment, and does nothing with the address.
            unsafe {
                core::arch::asm!("/* {} */", in(reg) local.as_ptr(),
                    options(readonly, nostack, preserves_flags));
            }
        }
    };
}

mod avx2;
mod avx2_digits;
mod avx512;
mod bytes;
mod fma;
mod four_limbs;
mod ifma;
mod mulx;
mod pair;
mod pclmul;
mod vpclmul;
pub(crate) mod word;

pub use avx2::Avx2;
pub use avx512::Avx512;
pub use bytes::Gfni;
pub use fma::Fma;
pub use ifma::{HalfIfma, Ifma};
pub use mulx::Mulx;
pub use pclmul::Pclmul;
pub use vpclmul::Vpclmul;
