//! Elements without their field, for the project's own bindings.

use super::{Element, FiniteField};
use crate::bulk::Binary;
use crate::kernel::{Buffer, Medium, Storage};

const SHORT: usize = Medium::CAPACITY;

/// An element's bytes in its kernel's form. It has no more alignment than a Python object.
pub struct RawElement(Bytes);

enum Bytes {
    /// Padded with zeros, so that every copy has one length.
    Short([u8; SHORT]),
    Long(Box<[u8]>),
}

impl RawElement {
    /// That of `element`.
    pub fn of(element: &Element) -> Self {
        Self::copy_of(&element.value)
    }

    fn copy_of(bytes: &[u8]) -> Self {
        let mut short = [0; SHORT];
        Self(match short.get_mut(..bytes.len()) {
            Some(start) => {
                start.copy_from_slice(bytes);
                Bytes::Short(short)
            }
            None => Bytes::Long(bytes.into()),
        })
    }

    /// The element of the very `field` that it came from.
    pub fn in_field(&self, field: &FiniteField) -> Element {
        field.wrap(self.aligned(field))
    }

    fn aligned(&self, field: &FiniteField) -> Buffer {
        Buffer::copy_of(match &self.0 {
            Bytes::Short(bytes) => &bytes[..field.kernel().size()],
            Bytes::Long(bytes) => bytes,
        })
    }

    /// An operation on two of that `field`, which takes no hold on it.
    #[inline]
    pub fn combine(&self, operation: Binary, other: &Self, field: &FiniteField) -> Self {
        let (size, arithmetic) = (field.kernel().size(), field.kernel().arithmetic());
        let (Bytes::Short(a), Bytes::Short(b)) = (&self.0, &other.0) else {
            let (a, b) = (self.aligned(field), other.aligned(field));
            return Self::copy_of(&Buffer::filled(size, |to| {
                operation.apply(arithmetic, &a, &b, to)
            }));
        };
        let aligned = |bytes: &[u8; SHORT]| Medium::written(SHORT, |to| to.copy_from_slice(bytes));
        let (a, b) = (aligned(a), aligned(b));
        let result = Medium::written(size, |to| {
            operation.apply(arithmetic, a.bytes(size), b.bytes(size), to)
        });
        Self(Bytes::Short(bytemuck::pod_read_unaligned(result.bytes(SHORT))))
    }
}
