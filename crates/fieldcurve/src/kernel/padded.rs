//! A kernel's products behind the pointer, with all its other operations inline.
//!
//! Sums and selections are the same in every extension of a 31-bit prime, if it is padded with
//! zeros. So one instance of generic code serves every degree to 8, and every modulus.

use std::sync::Arc;

use bytemuck::{Pod, bytes_of, bytes_of_mut};
use fieldcurve_core::field::Field;

use super::leaf::Plain;
use super::{Arithmetic, Kernel};

/// A way to call a kernel's products on padded elements `E`.
pub(crate) trait Products<E>: Clone + Sized {
    fn new(arithmetic: Arc<dyn Arithmetic>) -> Option<Self>;
    fn mul(&self, a: &E, b: &E) -> E;
    fn square(&self, a: &E) -> E;
}

/// Through memory, as blocks of lanes must go.
#[derive(Clone)]
pub(crate) struct InMemory {
    arithmetic: Arc<dyn Arithmetic>,
    size: usize,
}

/// Zeros, and then whatever `fill` writes to the first `size` bytes.
#[inline(always)]
fn written<E: Pod>(size: usize, fill: impl FnOnce(&mut [u8])) -> E {
    let mut result = E::zeroed();
    fill(&mut bytes_of_mut(&mut result)[..size]);
    result
}

impl<E: Pod> Products<E> for InMemory {
    fn new(arithmetic: Arc<dyn Arithmetic>) -> Option<Self> {
        Some(Self { size: arithmetic.size(), arithmetic })
    }

    #[inline(always)]
    fn mul(&self, a: &E, b: &E) -> E {
        let (a, b) = (&bytes_of(a)[..self.size], &bytes_of(b)[..self.size]);
        written(
            self.size,
            #[inline(always)]
            |product| self.arithmetic.mul(a, b, product),
        )
    }

    #[inline(always)]
    fn square(&self, a: &E) -> E {
        let a = &bytes_of(a)[..self.size];
        written(
            self.size,
            #[inline(always)]
            |square| self.arithmetic.square(a, square),
        )
    }
}

/// The field whose elements or blocks are a kernel's, at the start of those of the ring `L`.
#[derive(Clone)]
pub(crate) struct Padded<L: Plain, P> {
    linear: L,
    kernel: Kernel,
    products: P,
    one: L::Element,
}

impl<L: Plain, P: Products<L::Element>> Padded<L, P> {
    /// `None` unless the kernel's coordinates are words in Montgomery's form, for whose prime there is
    /// a `ring` that has the same lanes and holds them.
    pub(super) fn new(kernel: &Kernel, ring: impl FnOnce(u32) -> Option<L>) -> Option<Self> {
        let p = u32::try_from(&kernel.layout().characteristic).ok();
        let p = p.filter(|&p| p > 2 && kernel.is_tuned())?;
        let (blocks, arithmetic) = kernel.arithmetic_for::<L::Mask>(size_of::<L::Element>())?;
        let one = written(blocks.size, |one| one.copy_from_slice(&blocks.broadcast(&kernel.one())));
        Some(Self { linear: ring(p)?, kernel: kernel.clone(), products: P::new(arithmetic)?, one })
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

impl<L: Plain, P: Products<L::Element>> Field for Padded<L, P> {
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
        self.products.mul(a, b)
    }

    #[inline(always)]
    fn square(&self, a: &L::Element) -> L::Element {
        self.products.square(a)
    }

    fn invert(&self, a: &L::Element) -> L::Element {
        let blocks = self.kernel.blocks_for::<L::Mask>();
        written(blocks.size, |inverse| blocks.write_inverse(&bytes_of(a)[..blocks.size], inverse))
    }
}
