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

    #[error("{0:?}: {1}")]
    InKey(PathBuf, Box<Failure>),

    #[error("{0:?} {1}: it is not overwritten without --force")]
    WouldOverwrite(PathBuf, &'static str),

    /// The report has said why.
    #[error("the curve is unfit")]
    Unfit,

    #[error("{0:?} is the progress of another search: delete it, or choose another output")]
    OtherSearch(PathBuf),

    #[error("{0}")]
    Usage(&'static str),
}

impl Failure {
    /// 1 for a bad signature or an unfit curve. Any other refusal is 2, as clap has it for bad arguments.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Library(fieldcurve::Error::InvalidSignature(_)) | Self::Unfit => 1,
            _ => 2,
        }
    }

    /// Whether the reader of the results has had enough, as `head` does. That is no error.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Library(fieldcurve::Error::Write(cause))
            if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}
