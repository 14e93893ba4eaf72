//! Some elements of a store, read a tile at a time.

use std::ops::{Deref, Range};

use super::moves::Mover;
use super::places::Run;
use super::{Axis, Effort, Places, Store};
use crate::error::Error;
use crate::field::{Element, FiniteField};
use crate::kernel::Buffer;

/// A sequence of elements of a store.
pub struct View<'a> {
    pub(super) store: &'a Store,
    pub(super) places: Places,
}

/// The blocks of a range of elements. The lanes past its end hold any elements.
pub(super) enum Tile<'a> {
    InPlace(&'a [u8]),
    Gathered(Buffer),
}

impl Tile<'_> {
    pub(super) fn into_buffer(self) -> Buffer {
        match self {
            Self::InPlace(blocks) => Buffer::copy_of(blocks),
            Self::Gathered(blocks) => blocks,
        }
    }
}

impl Deref for Tile<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::InPlace(blocks) => blocks,
            Self::Gathered(blocks) => blocks,
        }
    }
}

impl Store {
    /// The elements at these `places`.
    pub fn view(&self, places: Places) -> Result<View<'_>, Error> {
        match places.are_below(self.length()) {
            true => Ok(View { store: self, places: places.merged() }),
            false => Err(Error::Mismatch("a view reaches outside its array".into())),
        }
    }

    /// All its elements.
    pub fn whole(&self) -> View<'_> {
        let axes = vec![Axis { length: self.length(), stride: 1 }];
        View { store: self, places: Places::Strided { offset: 0, axes } }
    }
}

impl View<'_> {
    /// The field of its elements.
    pub fn field(&self) -> &FiniteField {
        self.store.field()
    }

    /// The number of elements.
    pub fn length(&self) -> usize {
        self.places.len()
    }

    /// Whether it has all the elements of its store, in order.
    pub fn is_whole(&self) -> bool {
        let run = self.places.as_run(0..self.length());
        self.length() == self.store.length() && matches!(run, Some(Run { start: 0, stride: 1, .. }))
    }

    /// For an `index` below the length.
    pub fn get(&self, index: usize) -> Element {
        let mut place = 0;
        self.places.runs(index..index + 1, |_, run| place = run.start);
        self.store.get(place)
    }

    /// Its elements in a store of their own, in `field`: its own, or one above it in a tower.
    pub fn copy(&self, field: &FiniteField, effort: Effort<'_>) -> Result<Store, Error> {
        self.check_operand(field, self.length())?;
        Store::filled(field, (self.length(), field.tile_length()), effort, &|range, blocks, _| {
            blocks.copy_from_slice(&self.tile(field, range));
            Ok(())
        })
    }

    pub(super) fn check_operand(&self, field: &FiniteField, length: usize) -> Result<(), Error> {
        field.lift(&self.field().zero())?;
        (self.length() == length).then_some(()).ok_or_else(|| {
            Error::Mismatch(format!("the arrays have {length} and {} elements", self.length()))
        })
    }

    /// A `range` of its elements in the blocks of `field`, for which it has been checked.
    pub(super) fn tile(&self, field: &FiniteField, range: Range<usize>) -> Tile<'_> {
        let (own, length) = (self.field(), range.len());
        let tile = self.own_tile(range);
        match field.shares_kernel(own) {
            true => tile,
            false => Tile::Gathered(field.lift_blocks(own, &tile, length)),
        }
    }

    pub(super) fn own_tile(&self, range: Range<usize>) -> Tile<'_> {
        let (layout, from) = (self.field().blocks(), self.store.bytes());
        let bytes = layout.bytes_for(range.len());
        match self.places.as_run(range.clone()) {
            Some(Run { start, stride: 1, .. }) if start.is_multiple_of(layout.lanes) => {
                Tile::InPlace(&from[layout.bytes_for(start)..][..bytes])
            }
            _ => Tile::Gathered(Buffer::filled(bytes, |to| {
                let mover = Mover::new(layout);
                self.places.runs(range, |place, run| {
                    mover.copy(from, run, to, Run::contiguous(place, run.count));
                });
            })),
        }
    }
}
