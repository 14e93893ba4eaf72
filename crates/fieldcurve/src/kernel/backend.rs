//! Whether processor-specific kernels may be used.

use std::env;

use crate::error::Error;

/// The kernels to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// The fastest that this processor can run.
    Auto,
    /// As `Auto`, without AVX-512.
    Avx2,
    /// Only those in plain integer arithmetic.
    Portable,
}

impl Backend {
    /// The backend that `FIELDCURVE_BACKEND` names.
    pub fn from_environment() -> Result<Self, Error> {
        let value = env::var_os("FIELDCURVE_BACKEND").unwrap_or_default();
        let value = value.to_string_lossy();
        match value.trim().to_ascii_lowercase().as_str() {
            "" | "auto" => Ok(Self::Auto),
            "avx2" => Ok(Self::Avx2),
            "portable" => Ok(Self::Portable),
            _ => Err(Error::UnknownBackend(value.into_owned())),
        }
    }
}
