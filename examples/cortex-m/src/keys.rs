//! ECDH and ECDSA in any group, against known answers.

use core::hint::black_box;

use fieldcurve_core::Bit;
use fieldcurve_core::curve::Curve;
use fieldcurve_core::field::Encoding;
use fieldcurve_core::protocol::{PrivateKey, PublicKey, Signature, Subgroup};
use sha2::{Digest, Sha256};

use crate::case::Answers;
use crate::measure::Meter;
use crate::report::{check, pass};

/// P-256's.
const LONGEST_POINT: usize = 65;

/// Derives each public key and each shared secret, and ends the run.
pub fn ecdh<C, const N: usize>(group: &Subgroup<'_, C, N>, answers: &Answers) -> !
where
    C: Curve<Field: Encoding<Mask = Bit>>,
{
    let (mut meter, answers) = (Meter::take(), black_box(answers));
    let peer = PublicKey::from_bytes(group, answers.peer).expect("a valid key");
    for case in &answers.cases {
        let key = meter.measure("keygen", &|| PrivateKey::new(group, case.scalar));
        let key = key.expect("a scalar in range");
        check("keygen", key.public_key().write(&mut [0; LONGEST_POINT]) == Some(case.public));

        let secret = meter.measure("exchange", &|| key.exchange(&peer));
        check("exchange", secret.is_ok_and(|secret| secret.as_bytes() == case.shared));
    }
    pass()
}

/// Makes and verifies each signature, rejects a wrong one, and ends the run.
pub fn ecdsa<C, const N: usize>(group: &Subgroup<'_, C, N>, answers: &Answers) -> !
where
    C: Curve<Field: Encoding<Mask = Bit>>,
{
    let (mut meter, answers) = (Meter::take(), black_box(answers));
    for case in &answers.cases {
        let key = PrivateKey::new(group, case.scalar).expect("a scalar in range");
        let known = Signature::from_fixed(&group, case.signature).expect("r and s");
        let mut digest = Sha256::digest(case.message);

        let signature = meter.measure("sign", &|| key.sign_digest::<Sha256>(&digest));
        check("sign", signature.is_ok_and(|signature| signature == known));

        let verdict = meter.measure("verify", &|| key.public_key().verify_digest(&known, &digest));
        check("verify", verdict.is_ok());
        digest[0] ^= 1;
        check("forgery", key.public_key().verify_digest(&known, &digest).is_err());
    }
    pass()
}
