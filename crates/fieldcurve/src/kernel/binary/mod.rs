//! Kernels for fields of characteristic 2.

#[cfg(target_arch = "x86_64")]
mod limbs;
mod log_table;
mod wide;

#[cfg(target_arch = "x86_64")]
pub(super) use limbs::BinaryLimbs;
pub(super) use log_table::{LogTable, MOST_BITS as MOST_LOG_TABLE_BITS};
pub(super) use wide::WideBinary;
