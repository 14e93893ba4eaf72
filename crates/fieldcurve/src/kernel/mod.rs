//! The choice of kernels for a curve, and the one call through a pointer that reaches them.

mod backend;
mod engine;
mod instances;
mod plain;
mod workload;

pub use backend::Backend;
pub use instances::{KernelInfo, Preference};
pub use plain::PlainField;
pub use workload::{Operands, Operation, Outcome, Workload};

pub(crate) use engine::{Engine, decode};
pub(crate) use instances::choose;
