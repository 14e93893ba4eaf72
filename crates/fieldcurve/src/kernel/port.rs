//! A kernel as a field of the core, for code that is compiled for that field's type.

use std::any::Any;

use bytemuck::{bytes_of, pod_read_unaligned};
use fieldcurve_core::Mask;
use fieldcurve_core::field::Field;

use super::leaf::{Leaf, Plain};
use super::{Blocks, Indirect, Kernel, Storage};

/// A typed field, with the ways between its elements and the bytes of a kernel's blocks.
pub(crate) struct Port<F: Field> {
    pub(crate) field: F,
    kernel: Kernel,
    load: fn(&F, &[u8]) -> F::Element,
    store: fn(&F, &F::Element, &mut [u8]),
}

impl<F: Field> Port<F> {
    pub(crate) fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    pub(crate) fn blocks(&self) -> Blocks<'_> {
        self.kernel.blocks_for::<F::Mask>()
    }

    /// The bytes need not be aligned.
    #[inline]
    pub(crate) fn load(&self, block: &[u8]) -> F::Element {
        (self.load)(&self.field, block)
    }

    pub(crate) fn store(&self, element: &F::Element) -> super::Buffer {
        super::Buffer::filled(self.blocks().size, |block| (self.store)(&self.field, element, block))
    }

    /// One of the kernel's elements, in every lane.
    pub(crate) fn splat(&self, element: &[u8]) -> F::Element {
        self.load(&self.blocks().broadcast(element))
    }
}

/// The arithmetic for `M` lanes, if it is an `A` that nothing the user chose has a say in.
fn arithmetic_of_type<A: Any, M: Mask>(kernel: &Kernel) -> Option<&A> {
    (kernel.blocks_for::<M>().arithmetic as &dyn Any).downcast_ref().filter(|_| !kernel.is_chosen())
}

impl<F: Plain> Port<F> {
    /// If the kernel is this field of the core.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub(crate) fn plain(kernel: &Kernel) -> Option<Self> {
        Some(Self {
            field: arithmetic_of_type::<Leaf<F>, F::Mask>(kernel)?.0.clone(),
            kernel: kernel.clone(),
            load: |_, block| pod_read_unaligned(block),
            store: |_, element, block| block.copy_from_slice(bytes_of(element)),
        })
    }
}

#[cfg(target_arch = "x86_64")]
impl<C, const N: usize> Port<fieldcurve_core::field::BinaryField<C, N, N>>
where
    C: fieldcurve_core::arch::Carryless<Limb = u64>,
{
    /// If the kernel is this binary field of the core.
    pub(crate) fn binary(kernel: &Kernel) -> Option<Self> {
        Some(Self {
            field: arithmetic_of_type::<super::binary::BinaryLimbs<C, N>, C::Mask>(kernel)?.0,
            kernel: kernel.clone(),
            load: |field, block| field.load(&pod_read_unaligned(block)),
            store: |field, element, block| field.store(element, bytemuck::from_bytes_mut(block)),
        })
    }
}

impl<S: Storage, M: Mask> Port<Indirect<S, M>> {
    /// If the kernel is in this class.
    pub(crate) fn indirect(kernel: &Kernel) -> Option<Self> {
        Some(Self {
            field: Indirect::new(kernel)?,
            kernel: kernel.clone(),
            load: |_, block| S::written(block.len(), |element| element.copy_from_slice(block)),
            store: |_, element, block| block.copy_from_slice(element.bytes(block.len())),
        })
    }
}
