//! Output and exit by semihosting. `core::fmt` would take a tenth of the smallest image.

use cortex_m_semihosting::{debug, hio};

pub(crate) fn print(text: &str) {
    if hio::hstdout().and_then(|mut output| output.write_all(text.as_bytes())).is_err() {
        exit(debug::EXIT_FAILURE);
    }
}

/// Prints a line of a name and numbers.
#[inline(never)]
pub(crate) fn row(name: &str, numbers: &[u32]) {
    print(name);
    for &number in numbers {
        print(" ");
        print(itoa::Buffer::new().format(number));
    }
    print("\n");
}

/// Ends the run as a failure unless the answer to `question` is right.
pub fn check(question: &str, is_right: bool) {
    if !is_right {
        print("wrong answer: ");
        fail(question);
    }
}

/// Ends the run as a success.
pub fn pass() -> ! {
    exit(debug::EXIT_SUCCESS)
}

pub(crate) fn fail(reason: &str) -> ! {
    row(reason, &[]);
    exit(debug::EXIT_FAILURE)
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    fail("panic")
}
