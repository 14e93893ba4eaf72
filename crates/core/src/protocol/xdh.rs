//! X25519 and X448, as in RFC 7748.

use zeroize::Zeroizing;

use super::integer::{Integer, is_zero};
use super::{Group, KeyError, PrivateKey};
use crate::arch::memcheck::revealed;
use crate::curve::ladder::abscissa_of_multiple;
use crate::field::Encoding;
use crate::mask::{Bit, Mask};
use crate::scalar::Scalar;

const MAX_LENGTH: usize = 56;

/// One of the two functions. Keys and results are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xdh {
    /// Those of p.
    bits: usize,
    cofactor: u8,
    /// (A + 2)/4.
    doubling_factor: u32,
    /// The abscissa of the generator.
    base: u8,
}

impl Xdh {
    /// Over GF(2^255 - 19).
    pub const X25519: Self = Self { bits: 255, cofactor: 8, doubling_factor: 121_666, base: 9 };
    /// Over GF(2^448 - 2^224 - 1).
    pub const X448: Self = Self { bits: 448, cofactor: 4, doubling_factor: 39_082, base: 5 };

    /// The bytes of a private key, a public key and a shared secret.
    pub const fn length(self) -> usize {
        self.bits.div_ceil(8)
    }

    /// Writes the `public` key of a `secret`, over the function's own `field`.
    ///
    /// # Errors
    ///
    /// As [`exchange`](Self::exchange).
    pub fn public_key<F: Encoding<Mask = Bit>>(
        self,
        field: &F,
        secret: &[u8],
        public: &mut [u8],
    ) -> Result<(), KeyError> {
        let mut base = [0; MAX_LENGTH];
        base[0] = self.base;
        self.exchange(field, secret, &base[..self.length()], public)
    }

    /// Writes what a `secret` has `shared` with a `peer`. Any bytes are a peer's key, as the RFC demands.
    ///
    /// # Errors
    ///
    /// If a length is wrong, or the result is all zeros, as it is for a peer of small order.
    pub fn exchange<F: Encoding<Mask = Bit>>(
        self,
        field: &F,
        secret: &[u8],
        peer: &[u8],
        shared: &mut [u8],
    ) -> Result<(), KeyError> {
        let ladder = |(_, factor): (u32, &F::Element), u: &F::Element, k: Scalar<'_>| {
            abscissa_of_multiple(field, |a| field.mul(a, factor), u, k)
        };
        self.exchange_by(field, &ladder, [secret, peer], shared)
    }

    /// The same by a `ladder`, which gets (A + 2)/4 as an integer and as an element.
    #[doc(hidden)]
    #[expect(clippy::type_complexity, reason = "it is used once")]
    pub fn exchange_by<F: Encoding<Mask = Bit>>(
        self,
        field: &F,
        ladder: &dyn Fn((u32, &F::Element), &F::Element, Scalar<'_>) -> F::Element,
        [secret, peer]: [&[u8]; 2],
        shared: &mut [u8],
    ) -> Result<(), KeyError> {
        let (k, u) = (self.clamped(secret)?, self.abscissa_vartime(field, peer)?);
        let factor = field.decode_vartime(&self.doubling_factor.to_be_bytes());
        let factor = factor.filter(|_| shared.len() == self.length()).ok_or(KeyError::Length)?;
        let product = ladder(
            (self.doubling_factor, &factor),
            &u,
            Scalar::from_be_bytes(&*k).low_bits(self.bits),
        );
        field.encode(&product, 0, shared);
        shared.reverse();
        revealed(!is_zero(shared.iter().copied()))
            .all_vartime()
            .then_some(())
            .ok_or(KeyError::SmallOrder)
    }

    /// The u of a `public` key. The bits above p's are dropped, and the rest is reduced.
    #[doc(hidden)]
    pub fn abscissa_vartime<F: Encoding>(
        self,
        field: &F,
        public: &[u8],
    ) -> Result<F::Element, KeyError> {
        let mut bytes = self.reversed(public)?;
        let bytes = &mut bytes[MAX_LENGTH - self.length()..];
        bytes[0] &= u8::MAX >> (8 * self.length() - self.bits);
        let (high, lowest) = bytes.split_at(self.length() - 1);
        let part = |bytes: &[u8]| field.decode_vartime(bytes).ok_or(KeyError::Length);
        part(bytes)
            .or_else(|_| Ok(field.add(&field.mul(&part(high)?, &part(&[1, 0])?), &part(lowest)?)))
    }

    /// The key of the `group` whose scalar is a clamped `secret`, modulo n.
    #[doc(hidden)]
    pub fn private_key<G: Group>(self, group: G, secret: &[u8]) -> Result<PrivateKey<G>, KeyError> {
        let scalar = Integer::<G::ByteBuffer>::residue(group.order(), &*self.clamped(secret)?);
        PrivateKey::new(group, &scalar)
    }

    /// Big-endian, as a multiple of the cofactor with just as many bits as p.
    fn clamped(self, secret: &[u8]) -> Result<Zeroizing<[u8; MAX_LENGTH]>, KeyError> {
        let (mut k, top) = (self.reversed(secret)?, 1 << ((self.bits - 1) % 8));
        k[MAX_LENGTH - 1] &= !(self.cofactor - 1);
        let highest = &mut k[MAX_LENGTH - self.length()];
        *highest = *highest & (top - 1) | top;
        Ok(k)
    }

    fn reversed(self, key: &[u8]) -> Result<Zeroizing<[u8; MAX_LENGTH]>, KeyError> {
        let mut bytes = Zeroizing::new([0; MAX_LENGTH]);
        bytes.iter_mut().rev().zip(key).for_each(|(place, &byte)| *place = byte);
        (key.len() == self.length()).then_some(bytes).ok_or(KeyError::Length)
    }
}
