//! The operations that are called through a pointer, each on a whole slice of elements.

use std::any::Any;
use std::ops::{BitXorAssign, Range};
use std::sync::Arc;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fieldcurve_core::internals::VectorProduct;

use super::buffer::with_scratch;
use super::storage::look_up;

/// A ring's arithmetic on elements of [`size`](Self::size) bytes that stand end to end.
///
/// An element may be a block of lanes. Zero bytes are the element 0, slices are aligned as a
/// [`Buffer`](super::Buffer)'s elements are, and operands have equal lengths unless it says not.
pub(crate) trait Arithmetic: Any + Send + Sync {
    fn size(&self) -> usize;

    fn add_assign(&self, a: &mut [u8], b: &[u8]);

    fn sub_assign(&self, a: &mut [u8], b: &[u8]);

    fn mul(&self, a: &[u8], b: &[u8], products: &mut [u8]);

    fn square(&self, a: &[u8], squares: &mut [u8]);

    /// The lanes in which all of `a` is zero, as bits. Those above the lanes mean nothing.
    fn zero_lanes(&self, a: &[u8]) -> u32;

    fn add(&self, a: &[u8], b: &[u8], sums: &mut [u8]) {
        sums.copy_from_slice(a);
        self.add_assign(sums, b);
    }

    fn sub(&self, a: &[u8], b: &[u8], differences: &mut [u8]) {
        differences.copy_from_slice(a);
        self.sub_assign(differences, b);
    }

    /// Multiplies the single element `a` by `b`, in place.
    fn mul_in_place(&self, a: &mut [u8], b: &[u8]) {
        with_scratch(a.len(), |old| {
            old.copy_from_slice(a);
            self.mul(old, b, a);
        });
    }

    /// Replaces the `lanes` of `a`, given as bits, by those of `b`. Only blocks need it.
    fn assign_lanes(&self, _lanes: u32, _a: &mut [u8], _b: &[u8]) {
        unreachable!("an element with one lane is selected as bytes")
    }

    /// Writes the inverse of one block, if its lanes are better inverted side by side than apart.
    /// Returns whether they are.
    fn invert(&self, _block: &[u8], _inverse: &mut [u8]) -> bool {
        false
    }

    /// As the core's method of this name.
    fn invert_all(&self, _elements: &[u8], _inverses: &mut [u8]) -> bool {
        false
    }

    /// An `Arc<dyn Operations<S>>`, if it has such [operations](super::by_value).
    fn by_value(self: Arc<Self>) -> Option<Box<dyn Any>> {
        None
    }

    /// Its product, if an element is one vector of eight words.
    fn in_registers(&self) -> Option<Arc<dyn VectorProduct>> {
        None
    }

    /// One `factor` times each of `a`.
    fn scale(&self, factor: &[u8], a: &[u8], products: &mut [u8]) {
        scale_by_products(self, factor, a, products);
    }

    /// The sum of the products.
    fn dot(&self, a: &[u8], b: &[u8], sum: &mut [u8]) {
        dot_by_products(self, a, b, sum);
    }

    /// Coefficients `first` and up of the product of two polynomials, of any lengths.
    fn product_part(&self, a: &[u8], b: &[u8], first: usize, part: &mut [u8]) {
        product_part_by_products(self, (a, b), first, part);
    }

    /// Each of `factors` times the element of `a` that its source names.
    fn mul_gathered(&self, factors: &[u8], a: &[u8], sources: &[usize], products: &mut [u8]) {
        gather_then_mul(self, (factors, a, sources), products);
    }

    /// A `matrix` times the column `a`. One that is taken by columns is square, but for their padding.
    fn mul_matrix(&self, matrix: &[u8], a: &[u8], image: &mut [u8]) {
        matrix_by_rows(self, matrix, a, image);
    }

    /// Whether `mul_matrix` takes a matrix of this height column by column, and not row by row.
    fn takes_columns(&self, _height: usize) -> bool {
        false
    }

    /// Writes entry `index` of a `table`, in constant time.
    fn look_up(&self, table: &[u8], index: usize, entry: &mut [u8]) {
        look_up_apart(table, index, entry);
    }

    /// As the core's method of this name. Returns whether there is such a product.
    fn times_generator_plus(&self, _a: &[u8], _k: u8, _product: &mut [u8]) -> bool {
        false
    }
}

/// One copy serves every kernel.
#[inline(never)]
fn look_up_apart(table: &[u8], index: usize, entry: &mut [u8]) {
    look_up(table, index, entry);
}

/// [`Arithmetic::scale`], with a call for each product.
pub(super) fn scale_by_products<A: Arithmetic + ?Sized>(
    ring: &A,
    factor: &[u8],
    a: &[u8],
    products: &mut [u8],
) {
    for at in places(a.len(), factor.len()) {
        ring.mul(factor, &a[at.clone()], &mut products[at]);
    }
}

/// [`Arithmetic::mul_matrix`], with a call for each row.
pub(super) fn matrix_by_rows<A: Arithmetic + ?Sized>(
    ring: &A,
    matrix: &[u8],
    a: &[u8],
    image: &mut [u8],
) {
    for (row, at) in places(matrix.len(), a.len()).zip(places(image.len(), ring.size())) {
        ring.dot(&matrix[row], a, &mut image[at]);
    }
}

/// [`Arithmetic::mul_gathered`], in two passes.
pub(super) fn gather_then_mul<A: Arithmetic + ?Sized>(
    ring: &A,
    (factors, a, sources): (&[u8], &[u8], &[usize]),
    products: &mut [u8],
) {
    let size = ring.size();
    with_scratch(factors.len(), |gathered| {
        for (at, source) in places(factors.len(), size).zip(sources) {
            gathered[at].copy_from_slice(&a[source * size..][..size]);
        }
        ring.mul(factors, gathered, products);
    });
}

/// A dot product in which each product is reduced by itself.
pub(super) fn dot_by_products<A: Arithmetic + ?Sized>(
    ring: &A,
    a: &[u8],
    b: &[u8],
    sum: &mut [u8],
) {
    let size = ring.size();
    let piece = (1024 / size).max(1) * size;
    sum.fill(0);
    with_scratch(piece.min(a.len()), |scratch| {
        for (index, (a, b)) in a.chunks(piece).zip(b.chunks(piece)).enumerate() {
            let mut terms = &mut scratch[..a.len()];
            ring.mul(a, b, terms);
            while terms.len() > size {
                let (kept, folded) = terms.split_at_mut((terms.len() / size).div_ceil(2) * size);
                ring.add_assign(&mut kept[..folded.len()], folded);
                terms = kept;
            }
            if index == 0 { sum.copy_from_slice(terms) } else { ring.add_assign(sum, terms) }
        }
    });
}

/// [`Arithmetic::product_part`], in which each product is reduced by itself.
#[inline]
pub(super) fn product_part_by_products<A: Arithmetic + ?Sized>(
    ring: &A,
    (a, b): (&[u8], &[u8]),
    first: usize,
    part: &mut [u8],
) {
    let size = ring.size();
    let lengths = (a.len() / size, b.len() / size);
    with_scratch(size, |product| {
        for (degree, sum) in (first..).zip(part.chunks_mut(size)) {
            let mut factors = contributors(lengths, degree)
                .map(|i| (&a[i * size..][..size], &b[(degree - i) * size..][..size]));
            match factors.next() {
                Some((a, b)) => ring.mul(a, b, sum),
                None => sum.fill(0),
            }
            for (a, b) in factors {
                ring.mul(a, b, product);
                ring.add_assign(sum, product);
            }
        }
    });
}

/// The i for which a_i * b_(degree - i) exists, given the lengths of a and b.
#[inline(always)]
pub(super) fn contributors((a, b): (usize, usize), degree: usize) -> Range<usize> {
    let end = a.min(degree + 1);
    (degree + 1).saturating_sub(b).min(end)..end
}

/// Copies the elements of `a` in the opposite order.
pub(super) fn reverse(size: usize, a: &[u8], reversed: &mut [u8]) {
    for (place, element) in reversed.chunks_mut(size).zip(a.rchunks(size)) {
        place.copy_from_slice(element);
    }
}

/// [`Arithmetic::zero_lanes`] for one lane whose zero has one form.
pub(super) fn all_zero_bytes(a: &[u8]) -> u32 {
    u32::from(a.iter().fold(0, |bits, byte| bits | byte) == 0)
}

/// Addition and subtraction in characteristic 2, in words of type `W`.
#[inline]
pub(super) fn xor_assign<W: Pod + BitXorAssign>(a: &mut [u8], b: &[u8]) {
    cast_slice_mut::<_, W>(a).iter_mut().zip(cast_slice(b)).for_each(|(a, &b)| *a ^= b);
}

/// The places of the elements in `length` bytes. Zipping `chunks` would divide once for each slice,
/// which takes as long as a small product.
#[inline(always)]
pub(super) fn places(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(Some(0..size), move |last| Some(last.end..last.end + size))
        .take_while(move |place| place.start < length)
}
