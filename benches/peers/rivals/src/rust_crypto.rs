//! ECDH and verification on P-192, with RustCrypto's `p192`, which does not sign.

use p192::NistP192;
use p192::ecdsa::signature::hazmat::PrehashVerifier;
use p192::ecdsa::{Signature, VerifyingKey};
use p192::elliptic_curve::point::AffineCoordinates;
use p192::elliptic_curve::{NonZeroScalar, PublicKey};

use crate::keys::{prepared, sha256, verdict};
use crate::protocol::answer_each;
use crate::{Result, unknown};

pub fn serve(work: &str) -> Result {
    match work {
        "ecdh" => answer_each(
            prepared(|job| {
                let own = NonZeroScalar::<NistP192>::try_from(&job.scalar[..])?;
                let other = PublicKey::<NistP192>::from_sec1_bytes(&job.other_public)?;
                Ok((*own, other.to_projective()))
            })?,
            |(own, other)| (*other * *own).to_affine().x(),
            |x| x.to_vec(),
        ),
        "verify" => answer_each(
            prepared(|job| {
                let key = VerifyingKey::from_sec1_bytes(&job.public).or(Err("bad key"))?;
                let signature = Signature::from_slice(&job.signature).or(Err("bad signature"))?;
                Ok((key, signature, job.message))
            })?,
            |(key, signature, message)| key.verify_prehash(&sha256(message), signature).is_ok(),
            verdict,
        ),
        _ => unknown("work", work),
    }
}
