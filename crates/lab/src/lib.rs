//! Experiments that time fields and curves on this machine, and present what they find.
//!
//! ```
//! use std::time::Duration;
//!
//! let comparison = fieldcurve_lab::compare(&["smart-oef"], Duration::ZERO, |_done| ())?;
//! assert!(comparison.to_string().contains("I/M"));
//! assert!(comparison.to_svg().starts_with("<svg"));
//! # Ok::<(), fieldcurve_lab::Error>(())
//! ```

mod chart;
mod compare;
mod machine;
mod table;
mod timing;

pub use compare::{Comparison, compare};

/// What the project's own benchmarks reach in for. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::machine::processor;
    pub use crate::table::{Table, duration};
    pub use crate::timing::{Task, best_times};
}

/// Why an experiment has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input was refused.
    #[error(transparent)]
    Input(#[from] fieldcurve::Error),

    /// Something that was timed disagrees with its check, so the times are withheld.
    #[error("{0} gave a wrong result, which is a fault in fieldcurve or in this machine")]
    WrongResult(String),
}
