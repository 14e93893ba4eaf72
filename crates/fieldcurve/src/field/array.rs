//! Many elements, laid out for the kernel's lanes.

use std::borrow::Cow;
use std::fmt;

use bytemuck::{cast_slice, cast_slice_mut};
use fieldcurve_core::field::Field;

use super::{Element, FiniteField};
use crate::error::Error;
use crate::kernel::{Arithmetic, Buffer, invert_all};

/// A list of elements of one field, whose operations run on [lanes](FiniteField::lanes).
///
/// ```
/// let field = fieldcurve::FiniteField::new("babybear4")?;
/// let a = field.array(field.random_elements(1).take(1000))?;
/// assert_eq!(a.dot(&a.inverses()?)?, field.element(1000)?);
/// # Ok::<(), fieldcurve::Error>(())
/// ```
#[derive(Clone)]
pub struct Array {
    pub(super) field: FiniteField,
    pub(super) length: usize,
    /// Whole blocks. The lanes past the length hold zero.
    pub(super) blocks: Buffer,
}

/// How a field's elements lie in blocks: word w of lane l is word w*lanes + l of its block.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    field: &'a FiniteField,
    pub(super) arithmetic: &'a dyn Arithmetic,
    pub(super) lanes: usize,
    pub(super) size: usize,
}

impl Blocks<'_> {
    pub(super) fn get(self, blocks: &[u8], index: usize) -> Buffer {
        let block = &blocks[index / self.lanes * self.size..][..self.size];
        if self.lanes == 1 {
            return Buffer::copy_of(block);
        }
        Buffer::filled(self.field.kernel().size(), |element| {
            let words =
                cast_slice::<_, u32>(block)[index % self.lanes..].iter().step_by(self.lanes);
            cast_slice_mut(element).iter_mut().zip(words).for_each(|(place, word)| *place = *word);
        })
    }

    pub(super) fn set(self, blocks: &mut [u8], index: usize, element: &[u8]) {
        let block = &mut blocks[index / self.lanes * self.size..][..self.size];
        if self.lanes == 1 {
            return block.copy_from_slice(element);
        }
        let places =
            cast_slice_mut::<_, u32>(block)[index % self.lanes..].iter_mut().step_by(self.lanes);
        places.zip(cast_slice(element)).for_each(|(place, word)| *place = *word);
    }

    /// Sets the lanes from `length` to the end of its block.
    pub(super) fn pad(self, blocks: &mut [u8], length: usize, element: &[u8]) {
        (length..length.next_multiple_of(self.lanes))
            .for_each(|index| self.set(blocks, index, element));
    }

    pub(super) fn sum_of_lanes(self, block: &[u8]) -> Element {
        let kernel = self.field.kernel();
        self.field.wrap(
            (1..self.lanes)
                .fold(self.get(block, 0), |sum, lane| kernel.add(&sum, &self.get(block, lane))),
        )
    }

    /// The inverse of each lane.
    fn invert(self, block: &[u8]) -> Buffer {
        let kernel = self.field.kernel();
        let lanes: Vec<_> = (0..self.lanes).map(|lane| self.get(block, lane)).collect();
        let singles = Buffer::joined(lanes.iter().map(|lane| &**lane));
        let inverses = kernel.inverses(&singles);
        Buffer::filled(self.size, |block| {
            inverses
                .chunks(kernel.size())
                .enumerate()
                .for_each(|(lane, inverse)| self.set(block, lane, inverse));
        })
    }
}

impl FiniteField {
    pub(super) fn blocks(&self) -> Blocks<'_> {
        let kernel = self.kernel();
        let arithmetic = kernel.lanes().map_or(kernel.arithmetic(), |lanes| &*lanes.arithmetic);
        Blocks { field: self, arithmetic, lanes: self.lanes(), size: arithmetic.size() }
    }

    /// The array of these elements, each [lifted](Self::lift) to this field.
    ///
    /// # Errors
    ///
    /// If one belongs to an unrelated field.
    pub fn array(&self, elements: impl IntoIterator<Item = Element>) -> Result<Array, Error> {
        let layout = self.blocks();
        let (mut bytes, mut block, mut length) = (Vec::new(), Buffer::zeroed(layout.size), 0);
        for element in elements {
            layout.set(&mut block, length % layout.lanes, &self.lift(&element)?.value);
            length += 1;
            if length % layout.lanes == 0 {
                bytes.extend_from_slice(&block);
                block.fill(0);
            }
        }
        if length % layout.lanes != 0 {
            bytes.extend_from_slice(&block);
        }
        Ok(Array { field: self.clone(), length, blocks: Buffer::copy_of(&bytes) })
    }
}

impl Array {
    /// The field of its elements.
    pub fn field(&self) -> &FiniteField {
        &self.field
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The element at `index`, if the array is that long.
    pub fn get(&self, index: usize) -> Option<Element> {
        (index < self.length).then(|| self.field.wrap(self.field.blocks().get(&self.blocks, index)))
    }

    /// The elements in order.
    pub fn iter(&self) -> impl Iterator<Item = Element> {
        (0..self.length).filter_map(|index| self.get(index))
    }

    /// The sums, place by place.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or `other` is of neither this field nor a lower step of it.
    pub fn add(&self, other: &Self) -> Result<Self, Error> {
        let mut sums = self.clone();
        self.field.blocks().arithmetic.add_assign(&mut sums.blocks, &self.operand(other)?.blocks);
        Ok(sums)
    }

    /// The differences.
    ///
    /// # Errors
    ///
    /// As [`add`](Self::add).
    pub fn sub(&self, other: &Self) -> Result<Self, Error> {
        let mut differences = self.clone();
        self.field
            .blocks()
            .arithmetic
            .sub_assign(&mut differences.blocks, &self.operand(other)?.blocks);
        Ok(differences)
    }

    /// The products.
    ///
    /// # Errors
    ///
    /// As [`add`](Self::add).
    pub fn mul(&self, other: &Self) -> Result<Self, Error> {
        let (other, arithmetic) = (self.operand(other)?, self.field.blocks().arithmetic);
        Ok(self.with_blocks(Buffer::filled(self.blocks.len(), |products| {
            arithmetic.mul(&self.blocks, &other.blocks, products)
        })))
    }

    /// The sum of the products.
    ///
    /// # Errors
    ///
    /// As [`add`](Self::add).
    pub fn dot(&self, other: &Self) -> Result<Element, Error> {
        let (other, layout) = (self.operand(other)?, self.field.blocks());
        Ok(layout.sum_of_lanes(&Buffer::filled(layout.size, |sum| {
            layout.arithmetic.dot(&self.blocks, &other.blocks, sum)
        })))
    }

    /// The inverses, for three products each and one inversion in all.
    ///
    /// # Errors
    ///
    /// If an element is zero.
    pub fn inverses(&self) -> Result<Self, Error> {
        let (layout, kernel) = (self.field.blocks(), self.field.kernel());
        let mut blocks = self.blocks.clone();
        layout.pad(&mut blocks, self.length, &kernel.one());
        let mut inverses = invert_all(layout.arithmetic, &blocks, &|block| layout.invert(block));
        // One zero spoils them all.
        if !self.is_empty() && kernel.is_zero_vartime(&layout.get(&inverses, 0)) {
            let index = self.iter().position(|element| element.is_zero()).unwrap_or(0);
            return Err(Error::DivisionByZero { index });
        }
        layout.pad(&mut inverses, self.length, &kernel.zero());
        Ok(self.with_blocks(inverses))
    }

    fn with_blocks(&self, blocks: Buffer) -> Self {
        Self { field: self.field.clone(), length: self.length, blocks }
    }

    fn operand<'a>(&self, other: &'a Self) -> Result<Cow<'a, Self>, Error> {
        if self.length != other.length {
            return Err(Error::Mismatch(format!(
                "the arrays have {} and {} elements",
                self.length, other.length
            )));
        }
        other.in_field(&self.field)
    }

    pub(super) fn in_field(&self, field: &FiniteField) -> Result<Cow<'_, Self>, Error> {
        if field.shares_kernel(&self.field) {
            return Ok(Cow::Borrowed(self));
        }
        field.lift(&self.field.zero())?;
        field.array(self.iter()).map(Cow::Owned)
    }
}

impl PartialEq for Array {
    fn eq(&self, other: &Self) -> bool {
        self.field == other.field && self.iter().eq(other.iter())
    }
}

impl Eq for Array {}

impl fmt::Debug for Array {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter().map(|element| element.to_string())).finish()
    }
}
