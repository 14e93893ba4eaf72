//! Bytes that are aligned for any kernel's elements.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Chunk([u8; 32]);

const CHUNK: usize = size_of::<Chunk>();

/// Enough for an element of 768 bits.
const INLINE_CHUNKS: usize = 3;

/// One element or many, in a kernel's own form. Short ones need no allocation.
#[derive(Clone)]
pub struct Buffer {
    length: usize,
    inline: [Chunk; INLINE_CHUNKS],
    heap: Option<Box<[Chunk]>>,
}

impl Buffer {
    #[inline]
    pub(crate) fn zeroed(length: usize) -> Self {
        let heap = (length > INLINE_CHUNKS * CHUNK).then(|| on_heap(length));
        Self { length, inline: Zeroable::zeroed(), heap }
    }

    /// Zeros, and then whatever `fill` writes.
    #[inline]
    pub(crate) fn filled(length: usize, fill: impl FnOnce(&mut [u8])) -> Self {
        let mut buffer = Self::zeroed(length);
        fill(&mut buffer);
        buffer
    }

    #[inline]
    pub(crate) fn copy_of(bytes: &[u8]) -> Self {
        Self::filled(bytes.len(), |copy| copy.copy_from_slice(bytes))
    }

    /// The pieces, end to end.
    pub(crate) fn joined<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Self {
        Self::copy_of(&pieces.into_iter().collect::<Vec<_>>().concat())
    }
}

fn on_heap(length: usize) -> Box<[Chunk]> {
    vec![Chunk::zeroed(); length.div_ceil(CHUNK)].into()
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(self.heap.as_deref().unwrap_or(&self.inline))[..self.length]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        let chunks = self.heap.as_deref_mut().unwrap_or(&mut self.inline);
        &mut bytemuck::cast_slice_mut(chunks)[..self.length]
    }
}

/// Equal bytes are equal elements, but a kernel may have several forms of one element.
impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

/// Lends `body` as many zeroed, aligned bytes as `length`, from the stack if they are few.
#[inline(always)]
pub(crate) fn with_scratch<R>(length: usize, body: impl FnOnce(&mut [u8]) -> R) -> R {
    let (mut small, mut medium, mut large);
    let chunks: &mut [Chunk] = match length.div_ceil(CHUNK) {
        ..=8 => {
            small = [Chunk::zeroed(); 8];
            &mut small
        }
        9..=40 => {
            medium = [Chunk::zeroed(); 40];
            &mut medium
        }
        _ => {
            large = on_heap(length);
            &mut large
        }
    };
    body(&mut bytemuck::cast_slice_mut(chunks)[..length])
}
