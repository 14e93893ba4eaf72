//! Bytes that are aligned for any kernel's elements.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

/// A cache line, which is also the longest vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Chunk([u8; 64]);

const CHUNK: usize = size_of::<Chunk>();

/// Enough for an element of 768 bits.
const INLINE_BYTES: usize = 96;

/// Enough for the product of two elements of any field that a curve can have.
const MOST_WIPED_CHUNKS: usize = 256;

/// One element or many, in a kernel's own form. Short ones need no allocation.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Buffer {
    inline: [u8; INLINE_BYTES],
    length: usize,
    heap: Option<Heap>,
}

impl Buffer {
    #[inline]
    pub(crate) fn zeroed(length: usize) -> Self {
        let heap = (length > INLINE_BYTES).then(|| on_heap(length));
        Self { length, inline: [0; INLINE_BYTES], heap }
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

/// It is wiped when dropped, as it may have held a part of a secret.
#[derive(Clone)]
struct Heap(Box<[Chunk]>);

fn on_heap(length: usize) -> Heap {
    Heap(vec![Chunk::zeroed(); length.div_ceil(CHUNK)].into())
}

impl Drop for Heap {
    fn drop(&mut self) {
        // Anything longer is an array or a table, which no key operation makes.
        if self.0.len() <= MOST_WIPED_CHUNKS {
            wipe(bytemuck::cast_slice_mut(&mut self.0));
        }
    }
}

/// As `Zeroize::zeroize`, by whole vectors.
pub(crate) fn wipe(bytes: &mut [u8]) {
    bytes.fill(0);
    zeroize::optimization_barrier(bytes);
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.heap.as_ref().map_or(&self.inline[..], |heap| bytemuck::cast_slice(&heap.0))
            [..self.length]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        let heap = self.heap.as_mut();
        &mut heap.map_or(&mut self.inline[..], |heap| bytemuck::cast_slice_mut(&mut heap.0))
            [..self.length]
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
    let (mut tiny, mut small, mut medium, mut large);
    let chunks: &mut [Chunk] = match length.div_ceil(CHUNK) {
        ..=4 => {
            tiny = [Chunk::zeroed(); 4];
            &mut tiny
        }
        5..=9 => {
            small = [Chunk::zeroed(); 9];
            &mut small
        }
        10..=20 => {
            medium = [Chunk::zeroed(); 20];
            &mut medium
        }
        _ => {
            large = on_heap(length);
            &mut large.0
        }
    };
    body(&mut bytemuck::cast_slice_mut(chunks)[..length])
}
