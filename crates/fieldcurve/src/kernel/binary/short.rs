//! Moves elements of a binary field of one limb into lanes of 16 bits.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::Representation;
use crate::kernel::lanes::Packing;

/// The field's own kernel holds any polynomial that stands for an element, and a lane the least.
pub(in crate::kernel) struct ShortPacking(pub(in crate::kernel) Arc<dyn Representation>);

impl Packing for ShortPacking {
    fn set(&self, block: &mut [u8], lane: usize, element: &[u8]) {
        let mut least = [0];
        self.0.export(element, &mut least);
        cast_slice_mut(block)[lane] = least[0] as u16;
    }

    fn get(&self, block: &[u8], lane: usize, element: &mut [u8]) {
        cast_slice_mut(element)[0] = u64::from(cast_slice::<_, u16>(block)[lane]);
    }

    fn word(&self) -> usize {
        size_of::<u16>()
    }
}
