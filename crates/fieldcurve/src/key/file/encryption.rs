//! Keys under a password: PBES2, and the traditional PEM of OpenSSL.

use aes::{Aes128, Aes192, Aes256};
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, KeyInit, KeyIvInit};
use der::Encode;
use der::asn1::{AnyRef, ObjectIdentifier, OctetStringRef};
use des::TdesEde3;
use md5::{Digest, Md5};
use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::pkcs5::pbes2::{self, Kdf};
use pkcs8::spki::AlgorithmIdentifierRef;
use zeroize::Zeroizing;

use super::refusal;
use super::structure::damaged;
use crate::error::{Error, quoted};
use crate::key::Secret;

/// OWASP's advice for PBKDF2 with SHA-256.
const ITERATIONS: u32 = 600_000;
/// A file that asks for more would hold us up for many seconds.
const MOST_ITERATIONS: u32 = 10_000_000;
/// N * r * p, which is also the memory in units of 128 bytes: 1 GiB.
const MOST_SCRYPT_COST: u128 = 1 << 23;

const CIPHERS: [ObjectIdentifier; 6] = [
    pbes2::AES_128_CBC_OID,
    pbes2::AES_192_CBC_OID,
    pbes2::AES_256_CBC_OID,
    pbes2::AES_128_GCM_OID,
    pbes2::AES_256_GCM_OID,
    pbes2::DES_EDE3_CBC_OID,
];

fn unread(cipher: &str) -> Error {
    refusal(format!(
        "the key is encrypted with {cipher}, which is not read: convert it with \
         `openssl pkcs8 -topk8 -provider legacy -provider default`"
    ))
}

fn cipher_name(oid: ObjectIdentifier) -> String {
    let oid = oid.to_string();
    let name = match oid.strip_prefix("1.2.840.113549.1.").unwrap_or(&oid) {
        "12.1.1" | "12.1.2" | "1.2.840.113549.3.4" => "RC4",
        "5.1" | "5.3" | "5.10" | "1.3.14.3.2.7" => "single DES",
        "5.4" | "5.6" | "5.11" | "12.1.5" | "12.1.6" | "1.2.840.113549.3.2" => "RC2",
        "12.1.3" | "12.1.4" => "the triple DES of PKCS#12",
        _ => return format!("the algorithm {oid}"),
    };
    name.to_owned()
}

/// Given the two items of an EncryptedPrivateKeyInfo.
pub(super) fn decrypt(items: &[AnyRef<'_>], password: Option<&[u8]>) -> Result<Secret, Error> {
    let scheme: AlgorithmIdentifierRef<'_> = items[0].decode_as().map_err(damaged)?;
    if scheme.oid != pbes2::PBES2_OID {
        return Err(unread(&cipher_name(scheme.oid)));
    }
    let parameters = scheme.parameters.ok_or_else(|| damaged(()))?;
    let [_, cipher]: [AlgorithmIdentifierRef<'_>; 2] =
        parameters.decode_as::<Vec<_>>().map_err(damaged)?.try_into().map_err(damaged)?;
    if !CIPHERS.contains(&cipher.oid) {
        return Err(unread(&cipher_name(cipher.oid)));
    }
    let parameters =
        pbes2::Parameters::try_from(parameters).map_err(|cause| match cause.kind() {
            der::ErrorKind::OidUnknown { oid } => unread(&cipher_name(oid)),
            _ => damaged(cause),
        })?;
    check_cost(&parameters.kdf)?;
    let password = password.ok_or(Error::PasswordNeeded)?;
    in_place(items[1].value(), |bytes| {
        parameters.decrypt_in_place(password, bytes).ok().map(<[u8]>::len)
    })
}

fn check_cost(derivation: &Kdf) -> Result<(), Error> {
    match derivation {
        Kdf::Pbkdf2(pbkdf2) if pbkdf2.iteration_count > MOST_ITERATIONS => {
            Err(Error::Limit("the key's PBKDF2 is over the limit of 10,000,000 iterations"))
        }
        Kdf::Scrypt(scrypt) => {
            let (n, r, p) = (scrypt.cost_parameter, scrypt.block_size, scrypt.parallelization);
            if n < 2 || !n.is_power_of_two() || r == 0 || p == 0 {
                return Err(damaged(()));
            }
            (u128::from(n) * u128::from(r) * u128::from(p) <= MOST_SCRYPT_COST)
                .then_some(())
                .ok_or(Error::Limit("the key's scrypt is over the limit of N*r*p = 2^23"))
        }
        _ => Ok(()),
    }
}

/// `decrypt` gives the length without the padding.
fn in_place(
    encrypted: &[u8],
    decrypt: impl FnOnce(&mut [u8]) -> Option<usize>,
) -> Result<Secret, Error> {
    let mut bytes = Secret::from(encrypted.to_vec());
    let length = decrypt(&mut bytes.0).ok_or(Error::WrongPassword)?;
    bytes.0.truncate(length);
    Ok(bytes)
}

/// `header` is the value of `DEK-Info`: the cipher's name, a comma and the IV.
pub(super) fn decrypt_traditional(
    header: &str,
    encrypted: &[u8],
    password: Option<&[u8]>,
) -> Result<Secret, Error> {
    let (name, iv) = header.split_once(',').unwrap_or((header, ""));
    type Decrypt = fn(&[u8], &[u8], &mut [u8]) -> Option<usize>;
    let (decrypt, iv_length): (Decrypt, _) = match &*name.to_ascii_uppercase() {
        "AES-128-CBC" => (cbc_with_md5::<Aes128>, 16),
        "AES-192-CBC" => (cbc_with_md5::<Aes192>, 16),
        "AES-256-CBC" => (cbc_with_md5::<Aes256>, 16),
        "DES-EDE3-CBC" => (cbc_with_md5::<TdesEde3>, 8),
        "DES-CBC" => return Err(unread("single DES")),
        _ => return Err(unread(&quoted(name))),
    };
    let iv = base16ct::mixed::decode_vec(iv).ok().filter(|iv| iv.len() == iv_length);
    let iv = iv.ok_or_else(|| refusal("the DEK-Info line of the PEM block is damaged"))?;
    let password = password.ok_or(Error::PasswordNeeded)?;
    in_place(encrypted, |bytes| decrypt(password, &iv, bytes))
}

/// The key is by `EVP_BytesToKey`: each piece is the MD5 of the one before, the password, and the
/// first eight bytes of the IV.
fn cbc_with_md5<C: BlockCipherDecrypt + KeyInit>(
    password: &[u8],
    iv: &[u8],
    bytes: &mut [u8],
) -> Option<usize> {
    let piece = |before: &[u8]| {
        Md5::new().chain_update(before).chain_update(password).chain_update(&iv[..8]).finalize()
    };
    let first = piece(&[]);
    let key = Zeroizing::new([first, piece(&first)].concat());
    let cipher = cbc::Decryptor::<C>::new_from_slices(&key[..C::key_size()], iv).ok()?;
    cipher.decrypt_padded::<Pkcs7>(bytes).ok().map(<[u8]>::len)
}

/// An EncryptedPrivateKeyInfo, by PBKDF2 with SHA-256 and AES-256-CBC.
pub(super) fn encrypt(der: &[u8], password: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    (getrandom::fill(&mut salt).and_then(|()| getrandom::fill(&mut iv)))
        .map_err(|cause| refusal(format!("the random source failed: {cause}")))?;
    let parameters = pbes2::Parameters::generate_pbkdf2_sha256_aes256cbc(ITERATIONS, &salt, iv)
        .expect("they are valid");
    let mut bytes = Zeroizing::new([der, &[0; 16]].concat());
    let encrypted =
        parameters.encrypt_in_place(password, &mut bytes, der.len()).expect("padding has room");
    let info = EncryptedPrivateKeyInfoRef {
        encryption_algorithm: parameters.into(),
        encrypted_data: OctetStringRef::new(encrypted).expect("it is short"),
    };
    Ok(info.to_der().expect("it is short"))
}
