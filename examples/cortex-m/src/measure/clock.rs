//! SysTick, widened to 32 bits by counting its wraps.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::peripheral::{Peripherals, SYST, syst::SystClkSource};
use cortex_m_rt::exception;

use crate::report;

const PERIOD: u32 = 1 << 24;

static WRAPS: AtomicU32 = AtomicU32::new(0);

#[exception]
fn SysTick() {
    WRAPS.store(WRAPS.load(Relaxed) + 1, Relaxed);
}

pub(super) struct Clock(SYST);

impl Clock {
    pub(super) fn take() -> Self {
        let mut timer = Peripherals::take().expect("there is one clock").SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(PERIOD - 1);
        timer.enable_interrupt();
        Self(timer)
    }

    #[inline(never)]
    pub(super) fn start(&mut self) {
        WRAPS.store(0, Relaxed);
        self.0.clear_current();
        self.0.enable_counter();
    }

    /// The ticks since the start.
    #[inline(never)]
    pub(super) fn stop(&mut self) -> u32 {
        self.0.disable_counter();
        // The counter runs down, and has just counted a wrap when it shows 0.
        let rest = (PERIOD - SYST::get_current()) % PERIOD;
        let whole = WRAPS.load(Relaxed).checked_mul(PERIOD);
        whole.unwrap_or_else(|| report::fail("the clock overflowed")) + rest
    }
}
