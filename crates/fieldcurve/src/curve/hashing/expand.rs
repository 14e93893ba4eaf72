//! From a message to uniform bytes: section 5.3 of RFC 9380.

use fieldcurve_kernels::wipe;
use sha2::digest::block_api::BlockSizeUser;
use sha2::digest::{ExtendableOutput, FixedOutputReset, Output, Update};

/// What a tag of over 255 bytes is hashed with.
const OVERSIZE: &[u8] = b"H2C-OVERSIZE-DST-";

/// Writes the bytes for a message, which are at most 255 blocks of the hash.
pub(super) type Expansion = Box<dyn Fn(&[u8], &mut [u8]) + Send + Sync>;

/// `expand_message_xmd` by a hash function, or `expand_message_xof`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expander {
    /// For 128 bits of security.
    Sha256,
    /// For 192.
    Sha384,
    /// For 256.
    Sha512,
    /// For as many as it says.
    Shake256(usize),
}

impl Expander {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Sha256 => "XMD:SHA-256",
            Self::Sha384 => "XMD:SHA-384",
            Self::Sha512 => "XMD:SHA-512",
            Self::Shake256(_) => "XOF:SHAKE256",
        }
    }

    /// The expansion for one `tag`.
    pub fn with_tag(self, tag: &[u8]) -> Expansion {
        match self {
            Self::Sha256 => xmd::<sha2::Sha256>(tag),
            Self::Sha384 => xmd::<sha2::Sha384>(tag),
            Self::Sha512 => xmd::<sha2::Sha512>(tag),
            Self::Shake256(bits) => Self::xof::<shake::Shake256>(tag, bits),
        }
    }

    /// `expand_message_xof` by any function, for so many `bits` of security.
    pub fn xof<X: Default + Update + ExtendableOutput>(tag: &[u8], bits: usize) -> Expansion {
        let hash: fn(&[&[u8]], &mut [u8]) =
            |parts, bytes| parts.iter().fold(X::default(), X::chain).finalize_xof_into(bytes);
        let tag = closed(tag, || {
            let mut short = vec![0; bits.div_ceil(4)];
            hash(&[OVERSIZE, tag], &mut short);
            short
        });
        Box::new(move |message, bytes| {
            hash(&[message, &(bytes.len() as u16).to_be_bytes(), &tag], bytes)
        })
    }
}

/// The `tag`, or if that is too long its `hash`, and then the length of that.
fn closed(tag: &[u8], hash: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let mut tag = if tag.len() > 255 { hash() } else { tag.to_vec() };
    tag.push(tag.len() as u8);
    tag
}

/// One hasher serves all the blocks of a message, as each wipes itself when it is dropped.
fn xmd<D>(tag: &[u8]) -> Expansion
where
    D: Default + FixedOutputReset + BlockSizeUser + Clone + Send + Sync + 'static,
{
    let tag = closed(tag, || D::default().chain(OVERSIZE).chain(tag).finalize_fixed().to_vec());
    let padded = D::default().chain(vec![0; D::block_size()]);
    Box::new(move |message, bytes| {
        let ([high, low], mut hasher) = ((bytes.len() as u16).to_be_bytes(), padded.clone());
        let [mut first, mut block]: [Output<D>; 2] = Default::default();
        for part in [message, &[high, low, 0], &tag] {
            hasher.update(part);
        }
        hasher.finalize_into_reset(&mut first);
        for (index, piece) in (1..=u8::MAX).zip(bytes.chunks_mut(first.len())) {
            block.iter_mut().zip(&first).for_each(|(byte, first)| *byte ^= first);
            hasher.update(&block);
            hasher.update(&[index]);
            hasher.update(&tag);
            hasher.finalize_into_reset(&mut block);
            match <&mut Output<D>>::try_from(&mut *piece) {
                // A copy of unknown length is a call.
                Ok(whole) => whole.clone_from(&block),
                Err(_) => piece.copy_from_slice(&block[..piece.len()]),
            }
        }
        wipe(&mut first);
        wipe(&mut block);
    })
}
