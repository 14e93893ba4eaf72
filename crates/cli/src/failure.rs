//! Why a command stopped.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Library(#[from] fieldcurve::Error),

    #[error(transparent)]
    Experiment(#[from] fieldcurve_lab::Error),

    #[error("cannot read {0:?}: {1}")]
    ReadFile(PathBuf, io::Error),

    #[error("cannot write {0:?}: {1}")]
    WriteFile(PathBuf, io::Error),

    #[error("{0}")]
    Usage(&'static str),
}

impl Failure {
    /// Whether the reader of the results has had enough, as `head` does. That is no error.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Library(fieldcurve::Error::Write(cause))
            if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}
