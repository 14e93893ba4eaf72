//! Many elements, laid out for the kernel's lanes.

use std::borrow::Cow;
use std::fmt;

use super::{Element, FiniteField};
use crate::error::Error;
use crate::kernel::{Blocks, Buffer};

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

impl FiniteField {
    pub(crate) fn blocks(&self) -> Blocks<'_> {
        self.kernel().blocks()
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
        let mut products = self.with_blocks(Buffer::zeroed(self.blocks.len()));
        self.mul_into(other, &mut products).map(|()| products)
    }

    /// Replaces `products` by the products. If it has this field and length, nothing is allocated.
    ///
    /// # Errors
    ///
    /// As [`add`](Self::add), and then `products` is as it was.
    pub fn mul_into(&self, other: &Self, products: &mut Self) -> Result<(), Error> {
        let other = self.operand(other)?;
        if products.length != self.length || !products.field.shares_kernel(&self.field) {
            *products = self.with_blocks(Buffer::zeroed(self.blocks.len()));
        }
        self.field.blocks().arithmetic.mul(&self.blocks, &other.blocks, &mut products.blocks);
        Ok(())
    }

    /// The sum of the products.
    ///
    /// # Errors
    ///
    /// As [`add`](Self::add).
    pub fn dot(&self, other: &Self) -> Result<Element, Error> {
        let (other, layout) = (self.operand(other)?, self.field.blocks());
        let sums = Buffer::filled(layout.size, |sums| {
            layout.arithmetic.dot(&self.blocks, &other.blocks, sums)
        });
        Ok(self.field.wrap(layout.sum_of_lanes(&sums)))
    }

    /// The inverses, for at most three products each, and one inversion for each thousand or more.
    ///
    /// # Errors
    ///
    /// If an element is zero.
    pub fn inverses(&self) -> Result<Self, Error> {
        let inverses = self.field.blocks().inverses(&self.blocks, self.length);
        Ok(self.with_blocks(inverses.map_err(|index| Error::DivisionByZero { index })?))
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
