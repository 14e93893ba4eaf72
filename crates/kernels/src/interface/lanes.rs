//! Blocks of elements that are computed side by side, and the ways into them and out.

use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fieldcurve_core::Mask;
use fieldcurve_core::field::Field;

use super::inverses::write_inverses;
use super::{Arithmetic, Butterflies, Compiled, Kernel, TileProduct};
use crate::memory::Buffer;

/// Shared inversion passes over its elements twice, the second time backwards, which is several times
/// slower once they and their inverses outgrow the level 2 cache.
const BYTES_INVERTED_TOGETHER: usize = 128 << 10;

/// So many blocks repay the inversion in a large field too.
const MIN_INVERTED_TOGETHER: usize = 1024;

/// A field's arithmetic on blocks of `count` elements.
#[derive(Clone)]
pub(crate) struct Lanes {
    pub(crate) code: Compiled,
    pub(crate) count: usize,
    pub(crate) packing: Arc<dyn Packing>,
    /// Below this degree over GF(p) there is a faster way, and these only serve a step above.
    pub(crate) min_degree: usize,
}

/// Moves an element between the form of the field's own kernel and one lane of a block.
pub(crate) trait Packing: Send + Sync {
    fn set(&self, block: &mut [u8], lane: usize, element: &[u8]);

    /// `element` must be zero on entry.
    fn get(&self, block: &[u8], lane: usize, element: &mut [u8]);

    /// The bytes of a word. A block is rows of one word for each lane.
    fn word(&self) -> usize;

    /// The bits of a word that hold a digit of a residue.
    fn digit_bits(&self) -> usize {
        8 * self.word()
    }

    /// Whether it only moves words, however many an element has.
    fn is_transposition(&self) -> bool {
        false
    }
}

/// Lanes of a bit, a byte or two bytes, in which the arrays of a small field are kept.
pub struct NarrowLanes(pub(crate) Lanes);

impl Lanes {
    pub(crate) fn new(code: Compiled, count: usize, packing: Arc<dyn Packing>) -> Self {
        Self { code, count, packing, min_degree: 1 }
    }

    /// For a kernel in which each word `W` of an element becomes a vector.
    pub(crate) fn transposed<W: Pod + Send + Sync>(code: Compiled, count: usize) -> Self {
        Self::new(code, count, Arc::new(Transposed::<W>(count, PhantomData)))
    }
}

/// Word w of lane l is word w*lanes + l of its block.
struct Transposed<W>(usize, PhantomData<W>);

impl<W: Pod + Send + Sync> Packing for Transposed<W> {
    fn set(&self, block: &mut [u8], lane: usize, element: &[u8]) {
        let places = cast_slice_mut::<_, W>(block)[lane..].iter_mut().step_by(self.0);
        places.zip(cast_slice(element)).for_each(|(place, word)| *place = *word);
    }

    fn get(&self, block: &[u8], lane: usize, element: &mut [u8]) {
        let words = cast_slice::<_, W>(block)[lane..].iter().step_by(self.0);
        cast_slice_mut(element).iter_mut().zip(words).for_each(|(place, word)| *place = *word);
    }

    fn word(&self) -> usize {
        size_of::<W>()
    }

    fn is_transposition(&self) -> bool {
        true
    }
}

/// How a list of a field's elements lies in blocks. Without lanes, a block is one element.
#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    field: &'a Kernel,
    packing: Option<&'a dyn Packing>,
    pub(crate) code: &'a Compiled,
    pub arithmetic: &'a dyn Arithmetic,
    pub lanes: usize,
    /// The bytes of one block.
    pub size: usize,
}

impl Kernel {
    /// The fastest layout for many elements that curves and users' loops are compiled for.
    #[inline]
    pub fn blocks(&self) -> Blocks<'_> {
        self.blocks_of(self.fastest_lanes())
    }

    #[inline]
    fn fastest_lanes(&self) -> Option<&Lanes> {
        let lanes = self.lanes().filter(|lanes| self.degree() >= lanes.min_degree);
        lanes.or(self.0.own_lanes.as_ref())
    }

    /// The layout for a field with the mask `M`.
    pub(crate) fn blocks_for<M: Mask>(&self) -> Blocks<'_> {
        if M::LANES == 1 { self.singles() } else { self.blocks() }
    }

    /// The layout of one element after another.
    pub fn singles(&self) -> Blocks<'_> {
        let (code, arithmetic, size) = (&self.0.code, self.arithmetic(), self.size());
        Blocks { field: self, packing: None, code, arithmetic, lanes: 1, size }
    }

    /// The layout of the lanes that a step above is made from, if there are any.
    pub fn in_lanes(&self) -> Blocks<'_> {
        self.blocks_of(self.lanes())
    }

    /// The layout of `narrow` lanes that were built for this kernel.
    pub fn in_narrow_lanes<'a>(&'a self, narrow: &'a NarrowLanes) -> Blocks<'a> {
        self.blocks_of(Some(&narrow.0))
    }

    #[inline]
    fn blocks_of<'a>(&'a self, lanes: Option<&'a Lanes>) -> Blocks<'a> {
        let Some(Lanes { code, count, packing, .. }) = lanes else { return self.singles() };
        Blocks {
            field: self,
            packing: Some(&**packing),
            code,
            arithmetic: &*code.arithmetic,
            lanes: *count,
            size: code.arithmetic.size(),
        }
    }
}

impl<'a> Blocks<'a> {
    /// Whether both are one layout of one kernel.
    #[inline]
    pub fn is(self, other: Blocks<'_>) -> bool {
        std::ptr::eq(self.code, other.code)
    }

    /// Whether an element is one bit. Then the blocks are a string of bits, lowest first, and have no rows.
    #[inline]
    pub fn is_bits(self) -> bool {
        8 * self.size == self.lanes
    }

    /// Over a prime of several words, the bits of each word that hold a digit of a residue.
    pub fn digit_bits(self) -> usize {
        self.packing.map_or(u64::BITS as usize, Packing::digit_bits)
    }

    /// The inner loop of matrix products, if there is a better one than dot products.
    pub fn tiles(self) -> Option<&'a dyn TileProduct> {
        self.code.tiles.as_deref()
    }

    /// The inner loop of transforms, if there is a better one than products and sums.
    pub fn butterflies(self) -> Option<&'a dyn Butterflies> {
        self.code.butterflies.as_deref()
    }

    /// The bytes of the blocks that hold so many elements.
    #[inline]
    pub fn bytes_for(self, length: usize) -> usize {
        // The lanes are a power of 2, and a division would show in a call on a short array.
        let whole = length >> self.lanes.trailing_zeros();
        (whole + usize::from(length & (self.lanes - 1) != 0)) * self.size
    }

    /// The bytes of the words that an element moves in: 8, 4, 2 or 1.
    pub fn word(self) -> usize {
        let dividing = || [8, 4].into_iter().find(|&word| self.size.is_multiple_of(word));
        self.packing.map(Packing::word).or_else(dividing).unwrap_or(1)
    }

    /// The words of one element.
    pub fn rows(self) -> usize {
        self.size / self.lanes / self.word()
    }

    pub fn get(self, blocks: &[u8], index: usize) -> Buffer {
        let block = &blocks[index / self.lanes * self.size..][..self.size];
        self.field.result(|element| match self.packing {
            None => element.copy_from_slice(block),
            Some(packing) => packing.get(block, index % self.lanes, element),
        })
    }

    pub fn set(self, blocks: &mut [u8], index: usize, element: &[u8]) {
        let block = &mut blocks[index / self.lanes * self.size..][..self.size];
        match self.packing {
            None => block.copy_from_slice(element),
            Some(packing) => packing.set(block, index % self.lanes, element),
        }
    }

    /// Sets the lanes from `length` to the end of its block.
    pub fn pad(self, blocks: &mut [u8], length: usize, element: &[u8]) {
        (length..length.next_multiple_of(self.lanes))
            .for_each(|index| self.set(blocks, index, element));
    }

    /// Each of `elements` in every lane of a block.
    pub fn broadcast(self, elements: &[u8]) -> Buffer {
        let elements = elements.chunks(self.field.size());
        Buffer::filled(elements.len() * self.size, |blocks| {
            for (block, element) in blocks.chunks_mut(self.size).zip(elements) {
                self.set(block, 0, element);
                self.copy_first_lane(block);
            }
        })
    }

    fn copy_first_lane(self, block: &mut [u8]) {
        fn spread<W: Pod>(block: &mut [u8], lanes: usize) {
            cast_slice_mut::<_, W>(block).chunks_mut(lanes).for_each(|row| row.fill(row[0]));
        }
        match self.word() {
            _ if self.lanes == 1 => {}
            _ if self.is_bits() => block.fill((block[0] & 1).wrapping_neg()),
            8 => spread::<u64>(block, self.lanes),
            4 => spread::<u32>(block, self.lanes),
            2 => spread::<u16>(block, self.lanes),
            _ => spread::<u8>(block, self.lanes),
        }
    }

    pub fn sum_of_lanes(self, block: &[u8]) -> Buffer {
        (1..self.lanes)
            .fold(self.get(block, 0), |sum, lane| self.field.add(&sum, &self.get(block, lane)))
    }

    /// How many elements are best inverted together. They fill whole blocks.
    pub fn inverted_together(self) -> usize {
        (BYTES_INVERTED_TOGETHER / self.size).max(MIN_INVERTED_TOGETHER) * self.lanes
    }

    /// Writes the inverses of the first `length` elements, for one inversion, or gives the index of the
    /// first zero. `length` is not 0, and `inverses` must be zero on entry.
    pub fn write_inverses(
        self,
        blocks: &[u8],
        length: usize,
        inverses: &mut [u8],
    ) -> Result<(), usize> {
        let padded;
        let blocks = if length.is_multiple_of(self.lanes) {
            blocks
        } else {
            padded = Buffer::filled(blocks.len(), |padded| {
                padded.copy_from_slice(blocks);
                self.pad(padded, length, &self.field.one());
            });
            &padded
        };
        self.write_inverses_of_units(blocks, inverses);
        // A zero spoils all of its lane, and so shows in the first block.
        let spoiled = self.arithmetic.zero_lanes(&inverses[..self.size]);
        if spoiled << (u32::BITS as usize - self.lanes) != 0 {
            let is_zero = |index| self.field.is_zero_vartime(&self.get(blocks, index));
            return Err((0..length).position(is_zero).unwrap_or(0));
        }
        Ok(())
    }

    /// The same for whole blocks with no zero, in constant time.
    pub fn write_inverses_of_units(self, blocks: &[u8], inverses: &mut [u8]) {
        write_inverses(self.arithmetic, blocks, inverses, &|block, inverse| {
            self.write_inverse(block, inverse)
        });
    }

    /// Writes the inverse of each lane, or zero for zero, for one inversion. `inverse` must be zero on
    /// entry.
    pub fn write_inverse(self, block: &[u8], inverse: &mut [u8]) {
        let Some(packing) = self.packing else {
            return self.field.write_inverse(block, inverse);
        };
        if self.arithmetic.invert(block, inverse) {
            return;
        }
        let (zeros, size) = (self.arithmetic.zero_lanes(block), self.field.size());
        let mut units = Buffer::copy_of(block);
        self.arithmetic.assign_lanes(zeros, &mut units, &self.broadcast(&self.field.one()));
        let inverses = self.field.inverses(&Buffer::filled(self.lanes * size, |elements| {
            (elements.chunks_mut(size).enumerate())
                .for_each(|(lane, element)| packing.get(&units, lane, element));
        }));
        inverses
            .chunks(size)
            .enumerate()
            .for_each(|(lane, element)| packing.set(inverse, lane, element));
        self.arithmetic.assign_lanes(zeros, inverse, block);
    }
}
