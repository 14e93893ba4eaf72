//! Operations whose cost is known, as a check on the measurements.

#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::measure::Meter;
use firmware::report::pass;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut meter = Meter::take();
    // Two instructions a turn, and long enough for the clock to wrap.
    meter.measure("loop", &|| cortex_m::asm::delay(5_000_000));
    meter.measure("buffer", &|| {
        black_box(&mut [0_u8; 1000]);
    });
    pass()
}
