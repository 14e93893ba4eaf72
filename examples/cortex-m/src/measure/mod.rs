//! The stack and the time that an operation takes.

mod clock;
#[allow(unsafe_code)]
mod stack;

use core::hint::black_box;

use self::clock::Clock;
use crate::report;

/// Runs operations, and prints a line for each: its name, its peak stack in bytes, and its ticks.
pub struct Meter(Clock);

impl Meter {
    /// # Panics
    ///
    /// If it was taken before.
    pub fn take() -> Self {
        Self(Clock::take())
    }

    /// Runs `operation` twice, since the clock's interrupt would add to the stack.
    #[inline(always)]
    pub fn measure<T>(&mut self, name: &str, operation: &dyn Fn() -> T) -> T {
        // Opaque, so that neither run is merged with the other or moved out of its measurement.
        let operation = black_box(operation);
        stack::paint();
        operation();
        let peak = stack::peak();
        self.0.start();
        let result = operation();
        report::row(name, &[peak, self.0.stop()]);
        result
    }
}
