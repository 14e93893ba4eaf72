//! The peak of the stack, from how much of a pattern it has overwritten.

use cortex_m::register::msp;
use cortex_m_rt::heap_start;

use crate::report;

const PAINT: u32 = 0xc5ac_ce55;

unsafe extern "C" {
    /// The top of the stack, from `link.x`.
    static _stack_start: u32;
}

/// Fills the free memory, between the statics and the stack.
#[inline(never)]
pub(super) fn paint() {
    let mut word = heap_start();
    while word.addr() < msp::read() as usize {
        // SAFETY: this is aligned RAM that nothing owns. There is no heap, Arm keeps nothing below
        // the stack pointer, and an interrupt's frame is gone before this goes on.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }
}

/// The greatest depth since [`paint`], in bytes from the very top: all callers' frames count.
#[inline(never)]
pub(super) fn peak() -> u32 {
    let mut word = heap_start();
    // SAFETY: as in `paint`.
    while word.addr() < msp::read() as usize && unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    if word == heap_start() {
        report::fail("the stack overflowed");
    }
    ((&raw const _stack_start).addr() - word.addr()) as u32
}
