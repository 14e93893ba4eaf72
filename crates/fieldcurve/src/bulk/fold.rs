//! Sums, products and dot products along the last axes of an array.

use std::ops::Range;

use fieldcurve_core::field::Field;

use super::effort::WORK;
use super::view::Tile;
use super::{Axis, Binary, Effort, Places, Store, View};
use crate::error::Error;
use crate::field::FiniteField;
use crate::kernel::Buffer;

/// So many terms that lie side by side repay joining the lanes of each result.
const LONG_RUN: usize = 256;

/// The terms that are joined, and how.
pub struct Fold<'a> {
    /// [`Binary::Add`] or [`Binary::Mul`].
    pub operation: Binary,
    /// An array whose elements are the terms, or two of one shape whose products are.
    pub factors: Vec<(&'a Store, Places)>,
    /// How many of the last axes are folded away.
    pub axes: usize,
}

impl Fold<'_> {
    /// The results in `field`, to which the factors lift.
    pub fn run(&self, field: &FiniteField, effort: Effort<'_>) -> Result<Store, Error> {
        let axes = match self.factors.first() {
            Some((_, Places::Strided { axes, .. })) if axes.len() >= self.axes => axes,
            _ => return Err(Error::Mismatch("the array lacks the axes to fold".into())),
        };
        let (kept, folded) = axes.split_at(axes.len() - self.axes);
        let [results, terms] =
            [kept, folded].map(|axes| axes.iter().map(|axis| axis.length).product());
        let is_side_by_side = |(_, places): &(_, Places)| matches!(places, Places::Strided { axes, .. } if axes.last().is_some_and(|axis| axis.stride == 1));
        let is_along =
            terms > results || (terms >= LONG_RUN && self.factors.iter().all(is_side_by_side));

        let mut factors = Vec::new();
        for (store, places) in &self.factors {
            let mut places = places.clone();
            if let (false, Places::Strided { axes, .. }) = (is_along, &mut places) {
                axes.rotate_right(self.axes);
            }
            factors.push(store.view(places)?);
        }
        factors.iter().try_for_each(|view| view.check_operand(field, results * terms))?;
        let job = Job { field, operation: self.operation, factors, results, terms };
        match terms {
            0 => Store::from_fn(field, results, effort, &|_| Ok(field.wrap(job.identity()))),
            _ if is_along => job.along_the_terms(effort),
            _ => job.across_the_results(effort),
        }
    }
}

struct Job<'a> {
    field: &'a FiniteField,
    operation: Binary,
    factors: Vec<View<'a>>,
    results: usize,
    terms: usize,
}

impl Job<'_> {
    fn identity(&self) -> Buffer {
        if self.operation == Binary::Mul {
            self.field.kernel().one()
        } else {
            self.field.kernel().zero()
        }
    }

    fn tile(&self, range: Range<usize>) -> Tile<'_> {
        let first = self.factors[0].tile(self.field, range.clone());
        let Some(second) = self.factors.get(1) else { return first };
        Tile::Gathered(Buffer::filled(first.len(), |products| {
            self.field.blocks().arithmetic.mul(&first, &second.tile(self.field, range), products);
        }))
    }

    /// The lanes hold different results. The views have the folded axes first.
    fn across_the_results(&self, effort: Effort<'_>) -> Result<Store, Error> {
        let Self { field, results, .. } = *self;
        let (arithmetic, tile) =
            (field.blocks().arithmetic, field.short_tile_length(results, effort));
        Store::filled(field, (results, tile), effort, &|range, joined, patience| {
            joined.copy_from_slice(&self.tile(range.clone()));
            for start in (1..self.terms).map(|term| term * results) {
                patience.check(WORK)?;
                let terms = self.tile(start + range.start..start + range.end);
                match self.operation {
                    Binary::Mul => arithmetic.mul(&Buffer::copy_of(joined), &terms, joined),
                    _ => arithmetic.add_assign(joined, &terms),
                }
            }
            Ok(())
        })
    }

    /// The lanes hold terms of one result. Each tile of them gives a part, and the parts are folded.
    fn along_the_terms(&self, effort: Effort<'_>) -> Result<Store, Error> {
        let Self { field, operation, results, terms, .. } = *self;
        let tile = field.tile_length().max(2);
        let count = terms.div_ceil(tile);
        let parts = Store::from_fn(field, results * count, effort, &|index| {
            let (first, start) = (index / count * terms, index % count * tile);
            Ok(field.wrap(self.joined(first + start..first + terms.min(start + tile))))
        })?;
        if count == 1 {
            return Ok(parts);
        }
        let axes = vec![
            Axis { length: results, stride: count as isize },
            Axis { length: count, stride: 1 },
        ];
        let factors = vec![(&parts, Places::Strided { offset: 0, axes })];
        Fold { operation, factors, axes: 1 }.run(field, effort)
    }

    /// One element, from a range of terms that is not empty.
    fn joined(&self, range: Range<usize>) -> Buffer {
        let (layout, length) = (self.field.blocks(), range.len());
        let padded = |tile: Tile<'_>| {
            let mut blocks = tile.into_buffer();
            layout.pad(&mut blocks, length, &self.identity());
            blocks
        };
        let mut blocks = match &self.factors[..] {
            [a, b] if self.operation == Binary::Add => Buffer::filled(layout.size, |sums| {
                let a = padded(a.tile(self.field, range.clone()));
                layout.arithmetic.dot(&a, &b.tile(self.field, range), sums);
            }),
            _ => padded(self.tile(range)),
        };
        let (mut bytes, mut joined) = (blocks.len(), Buffer::zeroed(blocks.len() / 2));
        while bytes > layout.size {
            let half = bytes / layout.size / 2 * layout.size;
            let (low, high) = (&blocks[..half], &blocks[bytes - half..bytes]);
            self.operation.apply(layout.arithmetic, low, high, &mut joined[..half]);
            blocks[..half].copy_from_slice(&joined[..half]);
            bytes -= half;
        }
        let kernel = self.field.kernel();
        (1..layout.lanes).fold(layout.get(&blocks, 0), |a, lane| {
            let b = layout.get(&blocks, lane);
            Buffer::filled(kernel.size(), |to| {
                self.operation.apply(kernel.arithmetic(), &a, &b, to)
            })
        })
    }
}
