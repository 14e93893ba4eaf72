//! The memory of an array.

use std::ops::Range;

use super::effort::WORK;
use super::moves::Mover;
use super::places::Run;
use super::{Effort, Places, View};
use crate::error::Error;
use crate::field::{Element, FiniteField};
use crate::kernel::Buffer;
use crate::patience::Patience;

/// A few tiles of this size fit the level 2 cache, and one repays an inversion.
const TILE_BYTES: usize = 32 << 10;

/// Elements of one field, in whole blocks. The lanes past the length hold any elements.
pub struct Store {
    field: FiniteField,
    length: usize,
    memory: Box<Buffer>,
}

/// Writes the blocks of a range of elements over zeros.
pub(super) type Fill<'a> =
    &'a (dyn Fn(Range<usize>, &mut [u8], Patience<'_>) -> Result<(), Error> + Sync);

impl FiniteField {
    /// The elements of a full tile. They fill whole blocks.
    pub(super) fn tile_length(&self) -> usize {
        (TILE_BYTES / self.blocks().size).max(1) * self.lanes()
    }

    /// The same for work that takes long on each of `length` elements.
    pub(super) fn short_tile_length(&self, length: usize, effort: Effort<'_>) -> usize {
        effort.share_of(length).next_multiple_of(self.lanes()).min(self.tile_length())
    }
}

impl Store {
    /// So many zeros.
    pub fn zeros(field: &FiniteField, length: usize) -> Result<Self, Error> {
        let bytes = length.div_ceil(field.lanes()).checked_mul(field.blocks().size);
        let memory =
            bytes.and_then(Buffer::try_zeroed).ok_or(Error::OutOfMemory { elements: length })?;
        Ok(Self { field: field.clone(), length, memory: Box::new(memory) })
    }

    /// By tiles of `tile` elements, which fill whole blocks.
    pub(super) fn filled(
        field: &FiniteField,
        (length, tile): (usize, usize),
        effort: Effort<'_>,
        fill: Fill<'_>,
    ) -> Result<Self, Error> {
        let mut store = Self::zeros(field, length)?;
        let tiles = store.memory.chunks_mut(field.blocks().bytes_for(tile)).enumerate();
        effort.run(tiles, &|(index, blocks), patience| {
            fill(index * tile..length.min((index + 1) * tile), blocks, patience)
        })?;
        Ok(store)
    }

    /// What `element` gives for each index, lifted to `field`.
    pub fn from_fn(
        field: &FiniteField,
        length: usize,
        effort: Effort<'_>,
        element: &(dyn Fn(usize) -> Result<Element, Error> + Sync),
    ) -> Result<Self, Error> {
        let tile = field.short_tile_length(length, effort);
        Self::filled(field, (length, tile), effort, &|range, blocks, patience| {
            range.enumerate().try_for_each(|(place, index)| {
                patience.check(WORK)?;
                field.blocks().set(blocks, place, &field.lift(&element(index)?)?.value);
                Ok(())
            })
        })
    }

    /// The field of its elements.
    pub fn field(&self) -> &FiniteField {
        &self.field
    }

    /// The number of elements.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The bytes that one takes.
    pub fn element_size(&self) -> usize {
        self.field.blocks().size / self.field.lanes()
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.memory
    }

    /// For an `index` below the length.
    pub fn get(&self, index: usize) -> Element {
        self.field.wrap(self.field.blocks().get(&self.memory, index))
    }

    /// Writes one element, lifted to its field.
    pub fn set(&mut self, index: usize, element: &Element) -> Result<(), Error> {
        self.view(Places::Listed(vec![index]))?;
        self.field.blocks().set(&mut self.memory, index, &self.field.lift(element)?.value);
        Ok(())
    }

    /// Writes `values` to as many `places`. Where a place repeats, the last value stays.
    pub fn assign(&mut self, places: Places, values: &View<'_>) -> Result<(), Error> {
        let places = self.view(places)?.places;
        values.check_operand(&self.field, places.len())?;
        let (mover, tile) = (Mover::new(self.field.blocks()), self.field.tile_length());
        for start in (0..places.len()).step_by(tile) {
            let range = start..places.len().min(start + tile);
            let blocks = values.tile(&self.field, range.clone());
            places.runs(range, |place, run| {
                mover.copy(&blocks, Run::contiguous(place, run.count), &mut self.memory, run);
            });
        }
        Ok(())
    }
}
