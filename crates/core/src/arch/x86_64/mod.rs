//! The primitives of x86-64.

/// Declares a proof that the processor has `$features`, with its `detect` and its `enter`.
macro_rules! instruction_set {
    ($(#[$doc:meta])* $proof:ident, $name:literal, $($features:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $proof(pub(super) ());

        impl $proof {
            /// The proof, if this processor and its operating system support the instructions.
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(features, $($features),+);
                features::get().then_some(Self(()))
            }
        }

        impl crate::arch::Cpu for $proof {
            const NAME: &'static str = $name;
        }

        impl crate::arch::primitives::CpuOps for $proof {
            type Limb = u64;

            #[inline(always)]
            fn enter<R>(self, body: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $features)])+
                fn with_features<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
                // SAFETY: only `detect` makes `self`, after it has found these features.
                unsafe { with_features(body) }
            }
        }
    };
}

/// Defines operations on two vectors that are one instruction each.
macro_rules! binary_operations {
    ($vector:ty: $($name:ident => $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $name(self, a: $vector, b: $vector) -> $vector {
            // SAFETY: `self` proves the instructions that its own file lists here.
            unsafe { $intrinsic(a.into(), b.into()) }.into()
        }
    )*};
}

mod avx2;
mod avx2_digits;
mod ifma;
mod mulx;
mod pair;
mod pclmul;
mod vpclmul;

pub use avx2::Avx2;
pub use ifma::Ifma;
pub use mulx::Mulx;
pub use pclmul::Pclmul;
pub use vpclmul::Vpclmul;
