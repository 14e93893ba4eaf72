//! Keys under a password: PBES2, and the traditional PEM of OpenSSL.

use aes::{Aes128, Aes192, Aes256};
use aes_gcm::{AeadInOut, Aes128Gcm, Aes256Gcm};
use cbc::cipher::block_padding::{Padding, Pkcs7};
use cbc::cipher::{Block, BlockCipherDecrypt, BlockModeDecrypt, KeyInit, KeyIvInit};
use der::Encode;
use der::asn1::{AnyRef, ObjectIdentifier, OctetStringRef};
use des::TdesEde3;
use md5::{Digest, Md5};
use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::pkcs5::pbes2;
use pkcs8::spki::AlgorithmIdentifierRef;
use zeroize::Zeroizing;

use super::derivation::derivation;
use super::refusal;
use super::structure::damaged;
use crate::key::Secret;
use crate::support::error::{Error, quoted};

/// OWASP's advice for PBKDF2 with SHA-256.
const ITERATIONS: u32 = 600_000;

/// Given a key and an IV, it decrypts in place, and gives the length without the padding or the tag.
type Decrypt = fn(&[u8], &[u8], &mut [u8]) -> Option<usize>;

struct Cipher {
    /// As `DEK-Info` has it.
    name: &'static str,
    oid: ObjectIdentifier,
    key_length: usize,
    iv_length: usize,
    decrypt: Decrypt,
}

const CIPHERS: [Cipher; 6] = [
    Cipher::new("AES-128-CBC", pbes2::AES_128_CBC_OID, [16, 16], in_cbc::<Aes128>),
    Cipher::new("AES-192-CBC", pbes2::AES_192_CBC_OID, [24, 16], in_cbc::<Aes192>),
    Cipher::new("AES-256-CBC", pbes2::AES_256_CBC_OID, [32, 16], in_cbc::<Aes256>),
    Cipher::new("DES-EDE3-CBC", pbes2::DES_EDE3_CBC_OID, [24, 8], in_cbc::<TdesEde3>),
    Cipher::new("AES-128-GCM", pbes2::AES_128_GCM_OID, [16, 12], in_gcm::<Aes128Gcm>),
    Cipher::new("AES-256-GCM", pbes2::AES_256_GCM_OID, [32, 12], in_gcm::<Aes256Gcm>),
];

impl Cipher {
    const fn new(
        name: &'static str,
        oid: ObjectIdentifier,
        [key_length, iv_length]: [usize; 2],
        decrypt: Decrypt,
    ) -> Self {
        Self { name, oid, key_length, iv_length, decrypt }
    }

    fn open(&self, key: &[u8], iv: &[u8], encrypted: &[u8]) -> Result<Secret, Error> {
        let mut bytes = Secret::from(encrypted.to_vec());
        let length = (self.decrypt)(key, iv, &mut bytes.0).ok_or(Error::WrongPassword)?;
        bytes.0.truncate(length);
        Ok(bytes)
    }
}

/// A key is a few blocks. The code that decrypts many at a time takes seconds to compile.
fn in_cbc<C: BlockCipherDecrypt + KeyInit>(
    key: &[u8],
    iv: &[u8],
    bytes: &mut [u8],
) -> Option<usize> {
    let mut cipher = cbc::Decryptor::<C>::new_from_slices(key, iv).ok()?;
    let (blocks, []) = Block::<C>::slice_as_chunks_mut(bytes) else { return None };
    blocks.iter_mut().for_each(|block| cipher.decrypt_block(block));
    Pkcs7::unpad_blocks(blocks).ok().map(<[u8]>::len)
}

fn in_gcm<A: AeadInOut + KeyInit>(key: &[u8], iv: &[u8], bytes: &mut [u8]) -> Option<usize> {
    const TAG_LENGTH: usize = 16;
    let (text, tag) = bytes.split_at_mut(bytes.len().checked_sub(TAG_LENGTH)?);
    let (cipher, tag, length) =
        (A::new_from_slice(key).ok()?, (&*tag).try_into().ok()?, text.len());
    cipher.decrypt_inout_detached(iv.try_into().ok()?, &[], text.into(), tag).ok().map(|()| length)
}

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
    let [kdf, scheme]: [AlgorithmIdentifierRef<'_>; 2] =
        parameters.decode_as::<Vec<_>>().map_err(damaged)?.try_into().map_err(damaged)?;
    let cipher = CIPHERS.iter().find(|cipher| cipher.oid == scheme.oid);
    let cipher = cipher.ok_or_else(|| unread(&cipher_name(scheme.oid)))?;
    let iv = scheme.parameters.and_then(|iv| iv.decode_as::<&OctetStringRef>().ok());
    let iv = iv.map(OctetStringRef::as_bytes).filter(|iv| iv.len() == cipher.iv_length);
    let (iv, derive) = (iv.ok_or_else(|| damaged(()))?, derivation(kdf, cipher.key_length)?);

    let mut key = Zeroizing::new(vec![0; cipher.key_length]);
    derive(password.ok_or(Error::PasswordNeeded)?, &mut key);
    cipher.open(&key, iv, items[1].value())
}

/// `header` is the value of `DEK-Info`: the cipher's name, a comma and the IV.
///
/// The key is by `EVP_BytesToKey`: each piece is the MD5 of the one before, the password, and the
/// first eight bytes of the IV.
pub(super) fn decrypt_traditional(
    header: &str,
    encrypted: &[u8],
    password: Option<&[u8]>,
) -> Result<Secret, Error> {
    let (name, iv) = header.split_once(',').unwrap_or((header, ""));
    let cipher = match CIPHERS.iter().find(|cipher| cipher.name.eq_ignore_ascii_case(name)) {
        Some(cipher) if cipher.name.ends_with("CBC") => cipher,
        _ if name.eq_ignore_ascii_case("DES-CBC") => return Err(unread("single DES")),
        _ => return Err(unread(&quoted(name))),
    };
    let iv = base16ct::mixed::decode_vec(iv).ok().filter(|iv| iv.len() == cipher.iv_length);
    let iv = iv.ok_or_else(|| refusal("the DEK-Info line of the PEM block is damaged"))?;
    let password = password.ok_or(Error::PasswordNeeded)?;
    let piece = |before: &[u8]| {
        Md5::new().chain_update(before).chain_update(password).chain_update(&iv[..8]).finalize()
    };
    let first = piece(&[]);
    let key = Zeroizing::new([first, piece(&first)].concat());
    cipher.open(&key[..cipher.key_length], &iv, encrypted)
}

/// An EncryptedPrivateKeyInfo, by PBKDF2 with SHA-256 and AES-256-CBC.
pub(super) fn encrypt(der: &[u8], password: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    (getrandom::fill(&mut salt).and_then(|()| getrandom::fill(&mut iv)))
        .map_err(Error::of_random_source)?;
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
