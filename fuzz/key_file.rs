//! Key files and signatures. Nothing may panic, and a key that is accepted must come back from the
//! file that it writes.

#![no_main]

use std::sync::LazyLock;

use fieldcurve::{Curve, KeyFile, Signature};

static CURVE: LazyLock<Curve> = LazyLock::new(|| Curve::named("secp112r2").expect("it is there"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(signature) = Signature::from_der(bytes) {
        assert_eq!(signature.to_der(), bytes);
    }
    let Ok(file) = KeyFile::read(bytes) else { return };
    let file =
        if file.is_bare_hex() { file.with_curve(&CURVE) } else { file.with_password("secret") };
    if let Ok(key) = file.private_key() {
        let again = KeyFile::read(&key.to_pem()[..]).and_then(|file| file.private_key());
        assert_eq!(again.expect("it reads back").scalar(), key.scalar());
    } else if let Ok(key) = file.public_key() {
        let again = KeyFile::read(&key.to_der()[..]).and_then(|file| file.public_key());
        assert_eq!(again.expect("it reads back"), key);
    }
});
