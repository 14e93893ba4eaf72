//! Kernels for fields of characteristic 2.

mod limbs;
mod log_table;
mod quadratic;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod short;
mod wide;

pub(super) use self::quadratic::Coordinates;
pub(super) use limbs::BinaryLimbs;
pub(super) use log_table::{LogTable, MOST_BITS as MOST_LOG_TABLE_BITS};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use short::ShortPacking;
pub(super) use wide::WideBinary;
