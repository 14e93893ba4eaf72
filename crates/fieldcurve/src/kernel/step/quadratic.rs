//! The core's quadratic step, over a subfield's kernel.

use fieldcurve_core::field::{Field, Quadratic};

use super::Step;
use crate::kernel::arithmetic::places;
use crate::kernel::{Arithmetic, Buffer, Inversion, Kernel};

#[derive(Clone)]
pub(in crate::kernel) struct QuadraticStep {
    subfield: Kernel,
    pub(in crate::kernel) field: Quadratic<Kernel>,
}

pub(super) fn pair(a: &[u8]) -> [Buffer; 2] {
    <[&[u8]; 2]>::from(a.split_at(a.len() / 2)).map(Buffer::copy_of)
}

fn store([first, second]: [Buffer; 2], a: &mut [u8]) {
    a[..first.len()].copy_from_slice(&first);
    a[first.len()..].copy_from_slice(&second);
}

impl QuadraticStep {
    pub(in crate::kernel) fn new(step: &Step) -> Self {
        let tail = step.dense_tail();
        let field = Quadratic::new(step.subfield.clone(), [tail[0].clone(), tail[1].clone()]);
        Self { subfield: step.subfield.clone(), field }
    }

    pub(in crate::kernel) fn inversion(&self) -> Inversion {
        let field = self.field.clone();
        Inversion::new(move |_, a, inverse| store(field.invert(&pair(a)), inverse))
    }
}

impl Arithmetic for QuadraticStep {
    fn size(&self) -> usize {
        2 * self.subfield.size()
    }

    fn add_assign(&self, a: &mut [u8], b: &[u8]) {
        self.subfield.arithmetic().add_assign(a, b);
    }

    fn sub_assign(&self, a: &mut [u8], b: &[u8]) {
        self.subfield.arithmetic().sub_assign(a, b);
    }

    fn mul(&self, a: &[u8], b: &[u8], products: &mut [u8]) {
        for at in places(a.len(), self.size()) {
            store(self.field.mul(&pair(&a[at.clone()]), &pair(&b[at.clone()])), &mut products[at]);
        }
    }

    fn square(&self, a: &[u8], squares: &mut [u8]) {
        for at in places(a.len(), self.size()) {
            store(self.field.square(&pair(&a[at.clone()])), &mut squares[at]);
        }
    }

    fn zero_lanes(&self, a: &[u8]) -> u32 {
        self.subfield.arithmetic().zero_lanes(a)
    }

    fn times_generator_plus(&self, a: &[u8], k: u8, product: &mut [u8]) -> bool {
        self.field.times_generator_plus(&pair(a), k).map(|result| store(result, product)).is_some()
    }
}
