//! What each kind of kernel asks of a processor. No other crate can name these traits.

mod bytes;
mod carryless;
mod digit;
mod folding;
mod multiplier;
mod narrow;
mod pair;
mod simd;

#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
pub use bytes::NibbleOps;
pub use bytes::{BitMatrixOps, LookUpOps};
pub use carryless::CarrylessOps;
pub use digit::{DigitOps, ShuffleOps};
pub use folding::FoldingOps;
pub use multiplier::MultiplierOps;
pub use pair::{PairOps, WithPairOps};
pub use simd::SimdOps;

use crate::limb::Limb;

pub trait CpuOps: Copy + Send + Sync + 'static {
    /// The word that this processor's scalar kernels work in.
    type Limb: Limb;

    /// Calls `body` from a function that is compiled for these instructions. Code that is
    /// inlined into that function gets them too; elsewhere each primitive costs a call.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;
}
