//! Kernels for fields of characteristic 2.

mod limbs;
mod log_table;
mod quadratic;
mod wide;

pub(super) use self::quadratic::Coordinates;
pub(super) use limbs::BinaryLimbs;
pub(super) use log_table::{LogTable, MOST_BITS as MOST_LOG_TABLE_BITS};
pub(super) use wide::WideBinary;
