//! A kernel's products behind the pointer, with all its other operations inline.
//!
//! Sums and selections are the same in every extension of a 31-bit prime, if it is padded with
//! zeros. So one instance of generic code serves every degree to 8, and every modulus.

use std::sync::Arc;

use bytemuck::{bytes_of, bytes_of_mut};
use fieldcurve_core::Mask;
use fieldcurve_core::field::Field;

use super::leaf::Plain;
use super::{Arithmetic, Kernel};

/// The field whose elements or blocks are a kernel's, at the start of those of the ring `L`.
#[derive(Clone)]
pub(crate) struct Padded<L: Plain> {
    linear: L,
    kernel: Kernel,
    arithmetic: Arc<dyn Arithmetic>,
    size: usize,
    one: L::Element,
}

impl<L: Plain> Padded<L> {
    /// `None` unless the kernel's coordinates are words in Montgomery's form, for whose prime there is
    /// a `ring` that has the same lanes and holds them.
    pub(super) fn new(kernel: &Kernel, ring: impl FnOnce(u32) -> Option<L>) -> Option<Self> {
        let p = u32::try_from(&kernel.layout().characteristic).ok();
        let p = p.filter(|&p| p > 2 && kernel.is_tuned())?;
        let (blocks, arithmetic) = kernel.arithmetic_for::<L::Mask>(size_of::<L::Element>())?;
        let (linear, size) = (ring(p)?, blocks.size);
        let mut one = linear.zero();
        bytes_of_mut(&mut one)[..size].copy_from_slice(&blocks.broadcast(&kernel.one()));
        Some(Self { linear, kernel: kernel.clone(), arithmetic, size, one })
    }

    #[inline(always)]
    fn bytes<'a>(&self, a: &'a L::Element) -> &'a [u8] {
        &bytes_of(a)[..self.size]
    }

    #[inline(always)]
    fn written(&self, fill: impl FnOnce(&mut [u8])) -> L::Element {
        let mut result = self.zero();
        fill(&mut bytes_of_mut(&mut result)[..self.size]);
        result
    }
}

macro_rules! as_in_the_ring {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $type),*) -> $result {
            self.linear.$name($($argument),*)
        }
    )*};
}

impl<L: Plain> Field for Padded<L> {
    type Element = L::Element;
    type Mask = L::Mask;

    as_in_the_ring! {
        zero() -> L::Element;
        add(a: &L::Element, b: &L::Element) -> L::Element;
        sub(a: &L::Element, b: &L::Element) -> L::Element;
        is_zero(a: &L::Element) -> L::Mask;
        select(mask: L::Mask, if_set: &L::Element, if_clear: &L::Element) -> L::Element;
    }

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.linear.enter(body)
    }

    #[inline(always)]
    fn one(&self) -> L::Element {
        self.one
    }

    #[inline(always)]
    fn mul(&self, a: &L::Element, b: &L::Element) -> L::Element {
        if const { L::Mask::LANES == 1 } {
            let mut product = *a;
            self.arithmetic
                .mul_in_place(&mut bytes_of_mut(&mut product)[..self.size], self.bytes(b));
            return product;
        }
        self.written(
            #[inline(always)]
            |product| self.arithmetic.mul(self.bytes(a), self.bytes(b), product),
        )
    }

    #[inline(always)]
    fn square(&self, a: &L::Element) -> L::Element {
        if const { L::Mask::LANES == 1 } {
            return self.mul(a, a);
        }
        self.written(
            #[inline(always)]
            |square| self.arithmetic.square(self.bytes(a), square),
        )
    }

    fn invert(&self, a: &L::Element) -> L::Element {
        let blocks = self.kernel.blocks_for::<L::Mask>();
        self.written(|inverse| blocks.write_inverse(self.bytes(a), inverse))
    }
}
