//! ECDH and ECDSA on P-256, P-384 and P-521, with aws-lc-rs.

use aws_lc_rs::agreement::{self, ECDH_P256, ECDH_P384, ECDH_P521};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{self, EcdsaKeyPair};

use crate::keys::{prepared, verdict};
use crate::protocol::answer_each;
use crate::{Result, unknown};

pub fn serve(work: &str, curve: &str) -> Result {
    let (ecdh, ecdsa) = match curve {
        "P-256" => (&ECDH_P256, &signature::ECDSA_P256_SHA256_FIXED_SIGNING),
        "P-384" => (&ECDH_P384, &signature::ECDSA_P384_SHA384_FIXED_SIGNING),
        "P-521" => (&ECDH_P521, &signature::ECDSA_P521_SHA512_FIXED_SIGNING),
        _ => return unknown("curve", curve),
    };
    match work {
        "ecdh" => answer_each(
            prepared(|job| {
                let other = agreement::UnparsedPublicKey::new(ecdh, job.other_public);
                let other = agreement::ParsedPublicKey::try_from(other)?;
                Ok((agreement::PrivateKey::from_private_key(ecdh, &job.scalar)?, other))
            })?,
            // The clone only counts a reference.
            |(own, other)| agreement::agree(own, other.clone(), (), |x| Ok(x.to_vec())),
            |secret| secret.clone().expect("the keys are valid"),
        ),
        "sign" => answer_each(
            prepared(|job| {
                let key =
                    EcdsaKeyPair::from_private_key_and_public_key(ecdsa, &job.scalar, &job.public)?;
                Ok((key, job.message))
            })?,
            |(key, message)| key.sign(&SystemRandom::new(), message).expect("the key is valid"),
            |signature| signature.as_ref().to_vec(),
        ),
        "verify" => answer_each(
            prepared(|job| Ok((signature::ParsedPublicKey::new(&**ecdsa, &job.public)?, job)))?,
            |(key, job)| key.verify_sig(&job.message, &job.signature).is_ok(),
            verdict,
        ),
        _ => unknown("work", work),
    }
}
