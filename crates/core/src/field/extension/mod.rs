//! GF(p)\[z\]/(z^n - w) for a word-sized p: the optimal extension fields.

mod coefficients;
mod frobenius;
mod packed;

pub use coefficients::Extension;
pub use packed::PackedExtension;
