//! ECDH and ECDSA on secp256k1, with libsecp256k1.

use secp256k1::ecdsa::{self, Signature};
use secp256k1::{Message, PublicKey, SecretKey, ecdh};

use crate::keys::{KeyJob, prepared, sha256, verdict};
use crate::protocol::answer_each;
use crate::{Result, unknown};

pub fn serve(work: &str) -> Result {
    match work {
        "ecdh" => answer_each(
            prepared(|job| Ok((secret_key(&job)?, PublicKey::from_slice(&job.other_public)?)))?,
            |(own, other)| ecdh::shared_secret_point(other, own),
            |point| point[..32].to_vec(),
        ),
        // The crate blinds its context anew after each signature, and has no safe way not to.
        "sign" => answer_each(
            prepared(|job| Ok((secret_key(&job)?, job.message)))?,
            |(key, message)| ecdsa::sign(Message::from_digest(sha256(message)), key),
            |signature| signature.serialize_compact().to_vec(),
        ),
        "verify" => answer_each(
            prepared(|job| {
                // The library accepts only the lower of s and -s.
                let mut signature = Signature::from_compact(&job.signature)?;
                signature.normalize_s();
                Ok((PublicKey::from_slice(&job.public)?, signature, job.message))
            })?,
            |(key, signature, message)| {
                ecdsa::verify(signature, Message::from_digest(sha256(message)), key).is_ok()
            },
            verdict,
        ),
        _ => unknown("work", work),
    }
}

fn secret_key(job: &KeyJob) -> Result<SecretKey> {
    Ok(SecretKey::from_secret_bytes(job.scalar[..].try_into()?)?)
}
