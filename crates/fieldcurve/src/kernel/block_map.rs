//! A linear map over GF(p), on all the lanes of a block at once.

use std::sync::Arc;

use fieldcurve_core::field::Field;

use super::{Arithmetic, Buffer, Kernel};

/// In odd characteristic, a block is those of the coordinates over GF(p), end to end.
pub(crate) struct BlockMap {
    prime: Arc<dyn Arithmetic>,
    /// Row by row, with each entry in every lane.
    matrix: Buffer,
}

impl BlockMap {
    /// What `map` does to single elements of `field`, whose lanes are made from those of `prime`.
    pub(crate) fn new(field: &Kernel, prime: &Kernel, map: impl Fn(&Buffer) -> Buffer) -> Self {
        let (blocks, one) = (field.blocks(), prime.in_lanes().broadcast(&prime.one()));
        let (degree, size) = (field.degree(), one.len());
        assert_eq!(blocks.size, degree * size, "the blocks are not over this prime field");
        let column = |j: usize| {
            let unit =
                Buffer::filled(blocks.size, |unit| unit[j * size..][..size].copy_from_slice(&one));
            blocks.broadcast(&map(&blocks.get(&unit, 0)))
        };
        let columns: Vec<_> = (0..degree).map(column).collect();
        let rows =
            (0..degree).flat_map(|i| columns.iter().map(move |column| &column[i * size..][..size]));
        let prime = prime.lanes().expect("the field's lanes are made from them").arithmetic.clone();
        Self { prime, matrix: Buffer::joined(rows) }
    }

    pub(crate) fn apply(&self, block: &[u8], image: &mut [u8]) {
        self.prime.mul_matrix(&self.matrix, block, image);
    }
}
