//! A linear map over GF(p), on all the lanes of a block at once.

use std::sync::Arc;

use fieldcurve_core::field::Field;

use super::{Arithmetic, Buffer, Kernel, with_scratch};

/// In odd characteristic, a block is those of the coordinates over GF(p), end to end.
pub(crate) struct BlockMap {
    prime: Arc<dyn Arithmetic>,
    matrix: Matrix,
}

/// With each entry in every lane.
enum Matrix {
    /// Row by row.
    Dense(Buffer),
    /// A sum of matrices with one entry in each row: the entries, and their columns. Modulo a binomial
    /// the Frobenius map is one of them, and modulo z^2n - z^n - 1 the sum of two.
    Sparse(Vec<(Buffer, Vec<usize>)>),
}

/// Each term of a sparse matrix has its own reductions.
const MOST_TERMS: usize = 2;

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
        let entry = |i: usize, j: usize| &columns[j][i * size..][..size];
        let is_zero = |i, j| entry(i, j).iter().all(|&byte| byte == 0);
        let terms = (0..degree).map(|i| (0..degree).filter(|&j| !is_zero(i, j)).count()).max();
        let term = |index: usize| {
            let source = |i| {
                let mut order: Vec<_> = (0..degree).collect();
                order.sort_by_key(|&j| is_zero(i, j));
                order[index]
            };
            let sources: Vec<_> = (0..degree).map(source).collect();
            (Buffer::joined(sources.iter().enumerate().map(|(i, &j)| entry(i, j))), sources)
        };
        let cells = (0..degree).flat_map(|i| (0..degree).map(move |j| entry(i, j)));
        let matrix = match terms {
            Some(terms @ 1..=MOST_TERMS) if 2 * terms < degree => {
                Matrix::Sparse((0..terms).map(term).collect())
            }
            _ => Matrix::Dense(Buffer::joined(cells)),
        };
        let prime = prime.lanes().expect("the field's lanes are made from them").arithmetic.clone();
        Self { prime, matrix }
    }

    pub(crate) fn apply(&self, block: &[u8], image: &mut [u8]) {
        let terms = match &self.matrix {
            Matrix::Dense(matrix) => return self.prime.mul_matrix(matrix, block, image),
            Matrix::Sparse(terms) => terms,
        };
        self.prime.mul_gathered(&terms[0].0, block, &terms[0].1, image);
        for (factors, sources) in &terms[1..] {
            with_scratch(block.len(), |term| {
                self.prime.mul_gathered(factors, block, sources, term);
                self.prime.add_assign(image, term);
            });
        }
    }
}
