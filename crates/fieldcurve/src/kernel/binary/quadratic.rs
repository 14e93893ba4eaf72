//! How the core's quadratic step over a binary field relates to its bits.

use bytemuck::{from_bytes, from_bytes_mut};
use fieldcurve_core::arch::CarrylessPairs;
use fieldcurve_core::field::BinaryQuadratic;

use crate::kernel::leaf::{decode_limbs, encode_limbs};
use crate::kernel::{Kernel, Representation};

pub(in crate::kernel) struct Coordinates<C: CarrylessPairs> {
    pub(in crate::kernel) field: BinaryQuadratic<C>,
    pub(in crate::kernel) subfield_degree: usize,
}

impl<C: CarrylessPairs> Representation for Coordinates<C> {
    fn import(&self, digits: &[u64], element: &mut [u8]) {
        *from_bytes_mut(element) = decode_limbs(&self.field, digits);
    }

    fn export(&self, element: &[u8], digits: &mut [u64]) {
        encode_limbs(&self.field, from_bytes(element), digits);
    }

    fn frobenius(&self, _: &Kernel, a: &[u8], power: usize, image: &mut [u8]) {
        *from_bytes_mut(image) = self.field.frobenius(from_bytes(a), power);
    }

    fn swaps_coordinates(&self, power: usize) -> bool {
        power == self.subfield_degree
    }
}
