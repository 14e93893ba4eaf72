//! A step in lanes: the blocks of its coefficients, end to end.

use std::sync::Arc;

use super::{Basis, Step};
use crate::interface::{Compiled, Lanes, Packing};
use crate::memory::Buffer;

impl Step {
    /// The lanes that `code` computes in, given that the subfield has some.
    pub(crate) fn lanes(self: &Arc<Self>, code: Compiled) -> Option<Lanes> {
        let below = self.subfield.lanes()?;
        // Then the words of all the coefficients move in one call.
        let is_transposition = below.packing.is_transposition()
            && below.code.arithmetic.size() == below.count * self.subfield.size()
            && !self.has_other_basis_in_lanes();
        let packing = if is_transposition { below.packing.clone() } else { self.clone() };
        Some(Lanes { code, packing, ..*below })
    }

    fn packing_below(&self) -> &dyn Packing {
        &*self.subfield.lanes().expect("a step's lanes are made from them").packing
    }

    /// The core's quadratic step has no lanes behind a pointer, so those hold polynomials.
    fn has_other_basis_in_lanes(&self) -> bool {
        matches!(self.basis, Basis::Quadratic(_))
    }
}

impl Packing for Step {
    fn set(&self, block: &mut [u8], lane: usize, element: &[u8]) {
        let mut element = Buffer::copy_of(element);
        if self.has_other_basis_in_lanes() {
            self.to_polynomial(&mut element);
        }
        let blocks = block.chunks_mut(block.len() / self.degree);
        for (block, coefficient) in blocks.zip(element.chunks(self.subfield.size())) {
            self.packing_below().set(block, lane, coefficient);
        }
    }

    fn get(&self, block: &[u8], lane: usize, element: &mut [u8]) {
        let blocks = block.chunks(block.len() / self.degree);
        for (block, coefficient) in blocks.zip(element.chunks_mut(self.subfield.size())) {
            self.packing_below().get(block, lane, coefficient);
        }
        if self.has_other_basis_in_lanes() {
            self.to_coordinates(element);
        }
    }

    fn word(&self) -> usize {
        self.packing_below().word()
    }

    fn digit_bits(&self) -> usize {
        self.packing_below().digit_bits()
    }
}
