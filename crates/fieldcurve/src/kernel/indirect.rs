//! A kernel's arithmetic as a field of the core, with a call through the pointer for each operation.
//!
//! Generic code is compiled once for a class of sizes, and then serves every kernel in that class.

use std::marker::PhantomData;
use std::sync::Arc;

use fieldcurve_core::Mask;
use fieldcurve_core::field::Field;

use super::{Arithmetic, Buffer, Kernel};

/// Aligned room for an element of some size.
pub(crate) trait Storage: Clone + Send + Sync + 'static {
    const CAPACITY: usize;

    fn zeroed(size: usize) -> Self;

    fn bytes(&self, size: usize) -> &[u8];

    fn bytes_mut(&mut self, size: usize) -> &mut [u8];

    /// Zeros, and then whatever `fill` writes.
    #[inline(always)]
    fn written(size: usize, fill: impl FnOnce(&mut [u8])) -> Self {
        let mut storage = Self::zeroed(size);
        fill(storage.bytes_mut(size));
        storage
    }
}

impl Storage for Buffer {
    const CAPACITY: usize = usize::MAX;

    #[inline]
    fn zeroed(size: usize) -> Self {
        Self::zeroed(size)
    }

    #[inline]
    fn bytes(&self, _size: usize) -> &[u8] {
        self
    }

    #[inline]
    fn bytes_mut(&mut self, _size: usize) -> &mut [u8] {
        self
    }
}

/// Room for `N` bytes, with no allocation.
#[derive(Clone)]
#[repr(C, align(32))]
pub(crate) struct Inline<const N: usize>([u8; N]);

impl<const N: usize> Storage for Inline<N> {
    const CAPACITY: usize = N;

    #[inline(always)]
    fn zeroed(_size: usize) -> Self {
        Self([0; N])
    }

    #[inline(always)]
    fn bytes(&self, size: usize) -> &[u8] {
        &self.0[..size]
    }

    #[inline(always)]
    fn bytes_mut(&mut self, size: usize) -> &mut [u8] {
        &mut self.0[..size]
    }
}

/// The methods of [`Field`] that are one call each, given `arithmetic` and `size`.
macro_rules! operations {
    () => {
        crate::kernel::indirect::operations!(add(a, b), sub(a, b), mul(a, b), square(a));

        #[inline]
        fn zero(&self) -> Self::Element {
            Storage::zeroed(self.size())
        }

        #[inline]
        fn is_zero(&self, a: &Self::Element) -> Self::Mask {
            let lanes = self.arithmetic().zero_lanes(a.bytes(self.size()));
            Mask::from_fn(|lane| lanes >> lane & 1 != 0)
        }

        #[inline]
        fn select(
            &self,
            mask: Self::Mask,
            if_set: &Self::Element,
            if_clear: &Self::Element,
        ) -> Self::Element {
            let (mut chosen, size) = (if_clear.clone(), self.size());
            self.arithmetic().assign_lanes(mask.to_bits(), chosen.bytes_mut(size), if_set.bytes(size));
            chosen
        }
    };
    ($($name:ident($($operand:ident),*)),*) => {$(
        #[inline]
        fn $name(&self, $($operand: &Self::Element),*) -> Self::Element {
            let size = self.size();
            Storage::written(size, |result| self.arithmetic().$name($($operand.bytes(size),)* result))
        }
    )*};
}

pub(super) use operations;

/// The field whose elements are a kernel's blocks of `M::LANES` lanes, each stored in an `S`.
#[derive(Clone)]
pub(crate) struct Indirect<S, M> {
    kernel: Kernel,
    arithmetic: Arc<dyn Arithmetic>,
    size: usize,
    one: S,
    mask: PhantomData<M>,
}

impl<S: Storage, M: Mask> Indirect<S, M> {
    /// `None` unless the kernel has such lanes, and a block fits the storage.
    pub(crate) fn new(kernel: &Kernel) -> Option<Self> {
        let blocks = kernel.blocks_for::<M>();
        if blocks.lanes != M::LANES || blocks.size > S::CAPACITY {
            return None;
        }
        let arithmetic = match kernel.lanes().filter(|_| M::LANES > 1) {
            Some(lanes) => lanes.arithmetic.clone(),
            None => kernel.0.arithmetic.clone(),
        };
        let one =
            S::written(blocks.size, |one| one.copy_from_slice(&blocks.broadcast(&kernel.one())));
        Some(Self { kernel: kernel.clone(), arithmetic, size: blocks.size, one, mask: PhantomData })
    }

    #[inline(always)]
    fn arithmetic(&self) -> &dyn Arithmetic {
        &*self.arithmetic
    }

    /// The bytes of a block. The bound spares each slice its check.
    #[inline(always)]
    fn size(&self) -> usize {
        self.size.min(S::CAPACITY)
    }
}

impl<S: Storage, M: Mask> Field for Indirect<S, M> {
    type Element = S;
    type Mask = M;

    operations!();

    #[inline]
    fn one(&self) -> S {
        self.one.clone()
    }

    fn invert(&self, a: &S) -> S {
        let size = self.size();
        if M::LANES == 1 {
            return S::written(size, |inverse| self.kernel.write_inverse(a.bytes(size), inverse));
        }
        let is_zero = self.is_zero(a);
        let inverses = self.kernel.blocks().invert(self.select(is_zero, &self.one, a).bytes(size));
        self.select(is_zero, a, &S::written(size, |block| block.copy_from_slice(&inverses)))
    }
}
