//! The core's binary field, whose elements live in vector registers, stored as limbs.

use std::any::Any;
use std::sync::Arc;

use fieldcurve_core::Mask;
use fieldcurve_core::arch::Carryless;
use fieldcurve_core::field::{BinaryField, Field};

use crate::kernel::arithmetic::{Arithmetic, xor_assign};
use crate::kernel::by_value::Stored;
use crate::kernel::leaf::{decode_limbs, encode_limbs};
use crate::kernel::{Inversion, Kernel, Representation};

/// The product of elements of up to this size is compiled once more for a single one, as the loop
/// and the copy would take as long.
const SHORT_BYTES: usize = 32;

#[derive(Clone, Copy)]
pub(in crate::kernel) struct BinaryLimbs<C: Carryless, const N: usize>(pub BinaryField<C, N, N>);

type Words<C, const N: usize> = <BinaryField<C, N, N> as Field>::Element;

impl<C: Carryless<Limb = u64>, const N: usize> Stored for BinaryLimbs<C, N> {
    type Field = BinaryField<C, N, N>;

    const SIZE: usize = N * size_of::<C::Limb>();

    #[inline(always)]
    fn field(&self) -> &Self::Field {
        &self.0
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8]) -> Words<C, N> {
        self.0.load(&bytemuck::pod_read_unaligned(bytes))
    }

    #[inline(always)]
    fn store(&self, element: &Words<C, N>, bytes: &mut [u8]) {
        self.0.store(element, bytemuck::from_bytes_mut(bytes));
    }
}

impl<C: Carryless<Limb = u64>, const N: usize> BinaryLimbs<C, N> {
    pub(in crate::kernel) fn inversion(self) -> Inversion {
        Inversion::new(move |_, a, inverse| self.store(&self.0.invert(&self.load(a)), inverse))
    }
}

impl<C: Carryless<Limb = u64>, const N: usize> Arithmetic for BinaryLimbs<C, N> {
    fn size(&self) -> usize {
        Self::SIZE
    }

    fn add_assign(&self, a: &mut [u8], b: &[u8]) {
        xor_assign::<u64>(a, b);
    }

    fn sub_assign(&self, a: &mut [u8], b: &[u8]) {
        xor_assign::<u64>(a, b);
    }

    fn by_value(self: Arc<Self>) -> Option<Box<dyn Any>> {
        self.in_its_class()
    }

    #[inline(never)]
    fn mul(&self, a: &[u8], b: &[u8], products: &mut [u8]) {
        let pairs = a.chunks_exact(Self::SIZE).zip(b.chunks_exact(Self::SIZE));
        enter!(self.0, {
            for ((a, b), product) in pairs.zip(products.chunks_exact_mut(Self::SIZE)) {
                self.store(&self.0.mul(&self.load(a), &self.load(b)), product);
            }
        });
    }

    fn mul_in_place(&self, a: &mut [u8], b: &[u8]) {
        if const { Self::SIZE > SHORT_BYTES } {
            let old: [u64; N] = bytemuck::pod_read_unaligned(a);
            return self.mul(bytemuck::bytes_of(&old), b, a);
        }
        enter!(self.0, self.store(&self.0.mul(&self.load(a), &self.load(b)), a));
    }

    fn square(&self, a: &[u8], squares: &mut [u8]) {
        enter!(self.0, {
            for (a, square) in a.chunks_exact(Self::SIZE).zip(squares.chunks_exact_mut(Self::SIZE))
            {
                self.store(&self.0.square(&self.load(a)), square);
            }
        });
    }

    fn zero_lanes(&self, a: &[u8]) -> u32 {
        a.chunks(Self::SIZE).fold(1, |zero, a| zero & self.0.is_zero(&self.load(a)).to_bits())
    }
}

impl<C: Carryless<Limb = u64>, const N: usize> Representation for BinaryLimbs<C, N> {
    fn import(&self, digits: &[u64], element: &mut [u8]) {
        self.store(&decode_limbs(&self.0, digits), element);
    }

    fn export(&self, element: &[u8], digits: &mut [u64]) {
        encode_limbs(&self.0, &self.load(element), digits);
    }

    fn frobenius(&self, _: &Kernel, a: &[u8], power: usize, image: &mut [u8]) {
        self.store(&self.0.frobenius(&self.load(a), power), image);
    }

    fn polynomial_bits(&self) -> Option<usize> {
        Some(8 * Self::SIZE)
    }
}
