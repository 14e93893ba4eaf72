//! ECDSA on `nogami-morikawa`.

#![no_std]
#![no_main]

use firmware::{answers, curves, keys};

#[cortex_m_rt::entry]
fn main() -> ! {
    keys::ecdsa(&curves::nogami_morikawa::group(), &answers::NOGAMI_MORIKAWA)
}
