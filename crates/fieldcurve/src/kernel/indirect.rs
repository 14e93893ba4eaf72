//! A kernel's arithmetic as a field of the core, with a call through the pointer for each operation.
//!
//! Generic code is compiled once for a class of sizes, and then serves every kernel in that class.

use std::marker::PhantomData;
use std::sync::Arc;

use fieldcurve_core::field::Field;
use fieldcurve_core::{Bit, Mask};

use super::by_value::{self, Operations};
use super::{Arithmetic, Kernel, Storage};

/// The field whose elements are a kernel's blocks of `M::LANES` lanes, each stored in an `S`.
#[derive(Clone)]
pub(crate) struct Indirect<S, M> {
    kernel: Kernel,
    arithmetic: Arc<dyn Arithmetic>,
    operations: Arc<dyn Operations<S>>,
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
        let (operations, size) = (by_value::operations(arithmetic.clone()), blocks.size);
        Some(Self { kernel: kernel.clone(), arithmetic, operations, size, one, mask: PhantomData })
    }
}

macro_rules! through_the_pointer {
    ($($name:ident($($operand:ident),*)),*) => {$(
        #[inline(always)]
        fn $name(&self, $($operand: &S),*) -> S {
            self.operations.$name($($operand),*)
        }
    )*};
}

impl<S: Storage, M: Mask> Field for Indirect<S, M> {
    type Element = S;
    type Mask = M;

    through_the_pointer!(add(a, b), sub(a, b), mul(a, b), square(a));

    #[inline]
    fn zero(&self) -> S {
        S::zeroed(self.size)
    }

    #[inline]
    fn one(&self) -> S {
        self.one.clone()
    }

    fn invert(&self, a: &S) -> S {
        let size = self.size;
        if M::LANES == 1 {
            return S::written(size, |inverse| self.kernel.write_inverse(a.bytes(size), inverse));
        }
        let is_zero = self.is_zero(a);
        let inverses = self.kernel.blocks().invert(self.select(is_zero, &self.one, a).bytes(size));
        self.select(is_zero, a, &S::written(size, |block| block.copy_from_slice(&inverses)))
    }

    #[inline]
    fn is_zero(&self, a: &S) -> M {
        M::from_bits(self.operations.zero_lanes(a))
    }

    #[inline]
    fn select(&self, mask: M, if_set: &S, if_clear: &S) -> S {
        if const { M::LANES == 1 } {
            return S::select(Bit::new(mask.to_bits() & 1 != 0), if_set, if_clear);
        }
        let mut chosen = if_clear.clone();
        self.arithmetic.assign_lanes(
            mask.to_bits(),
            chosen.bytes_mut(self.size),
            if_set.bytes(self.size),
        );
        chosen
    }
}
