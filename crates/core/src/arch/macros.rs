//! What the files of every architecture are written with.

/// Declares a proof that the processor has `$features`, with its `detect` and its `enter`.
/// `$also` is any further condition.
macro_rules! instruction_set {
    ($(#[$doc:meta])* $proof:ident, $name:literal, $($features:tt),+ $(; $also:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $proof(pub(super) ());

        impl $proof {
            /// The proof, if this processor and its operating system support the instructions.
            pub fn detect() -> Option<Self> {
                cpufeatures::new!(features, $($features),+);
                (features::get() $(&& $also)?).then_some(Self(()))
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
            unsafe { $intrinsic(a, b) }
        }
    )*};
}

/// Defines `PairOps` where each lane is a register: these operations, and those that only move lanes.
macro_rules! operations_on_two_registers {
    ($($name:ident => $intrinsic:expr),* $(,)?) => {
        $(
            #[inline(always)]
            fn $name(self, a: Self::Pair, b: Self::Pair) -> Self::Pair {
                // SAFETY: `self` proves the instructions that its own file lists here.
                unsafe { [$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])] }
            }
        )*

        #[inline(always)]
        fn pair(self, lanes: [[u64; 2]; 2]) -> Self::Pair {
            bytemuck::cast(lanes)
        }

        #[inline(always)]
        fn unpair(self, a: Self::Pair) -> [[u64; 2]; 2] {
            bytemuck::cast(a)
        }

        #[inline(always)]
        fn lanes<const I: usize, const J: usize>(self, a: Self::Pair, b: Self::Pair) -> Self::Pair {
            [a[I], b[J]]
        }
    };
}
