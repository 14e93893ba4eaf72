//! The nonces of RFC 6979, section 3.2.
//!
//! The `rfc6979` crate neither wipes its state nor lets us mark its retry as public.

use hmac::digest::block_api::BlockSizeUser;
use hmac::digest::{Digest, Output};
use hmac::{KeyInit, Mac, SimpleHmac};
use zeroize::Zeroize;

/// The RFC's K and V.
pub(super) struct Nonces<D: Digest + BlockSizeUser> {
    key: Output<D>,
    value: Output<D>,
    is_fresh: bool,
}

impl<D: Digest + BlockSizeUser> Nonces<D> {
    /// Steps b to g. Both integers are below n, and have its length.
    pub(super) fn new(scalar: &[u8], digest: &[u8]) -> Self {
        let mut nonces =
            Self { key: Default::default(), value: Default::default(), is_fresh: true };
        nonces.value.fill(1);
        nonces.absorb(&[&[0], scalar, digest]);
        nonces.absorb(&[&[1], scalar, digest]);
        nonces
    }

    /// Step h: the string T of the next candidate.
    pub(super) fn fill(&mut self, string: &mut [u8]) {
        if !core::mem::take(&mut self.is_fresh) {
            self.absorb(&[&[0]]);
        }
        for piece in string.chunks_mut(self.value.len()) {
            self.value = self.mac(&[]);
            piece.copy_from_slice(&self.value[..piece.len()]);
        }
    }

    fn absorb(&mut self, parts: &[&[u8]]) {
        self.key = self.mac(parts);
        self.value = self.mac(&[]);
    }

    /// Of V and then the `parts`, under K.
    fn mac(&self, parts: &[&[u8]]) -> Output<D> {
        let mut mac = SimpleHmac::<D>::new_from_slice(&self.key).expect("HMAC takes any key");
        mac.update(&self.value);
        parts.iter().for_each(|part| mac.update(part));
        mac.finalize().into_bytes()
    }
}

impl<D: Digest + BlockSizeUser> Drop for Nonces<D> {
    fn drop(&mut self) {
        self.key[..].zeroize();
        self.value[..].zeroize();
    }
}
