//! The inputs of ECDH and ECDSA, which are the same for every library.
//!
//! `ecdh` gives the shared x, `sign` gives r and s at fixed length, and `verify` gives 1 or 0.

use aws_lc_rs::digest::{SHA256, digest};

use crate::Result;
use crate::protocol::{Bytes, list};

pub struct KeyJob {
    /// At the length of the order.
    pub scalar: Bytes,
    /// The scalar's public key, uncompressed.
    pub public: Bytes,
    /// The other party's, for ECDH.
    pub other_public: Bytes,
    pub message: Bytes,
    /// Of the message by the scalar: r and s at fixed length.
    pub signature: Bytes,
}

/// Reads one list for each field of [`KeyJob`], and has `prepare` parse each job.
pub fn prepared<T>(prepare: impl Fn(KeyJob) -> Result<T>) -> Result<Vec<T>> {
    let lists = list()?.into_iter().zip(list()?).zip(list()?).zip(list()?).zip(list()?);
    let jobs = lists.map(|((((scalar, public), other_public), message), signature)| KeyJob {
        scalar,
        public,
        other_public,
        message,
        signature,
    });
    jobs.map(prepare).collect()
}

/// For the libraries that take a digest, from the one that hashes fastest.
pub fn sha256(message: &[u8]) -> [u8; 32] {
    digest(&SHA256, message).as_ref().try_into().expect("SHA-256 has 32 bytes")
}

pub fn verdict(is_valid: &bool) -> Bytes {
    vec![u8::from(*is_valid)]
}
