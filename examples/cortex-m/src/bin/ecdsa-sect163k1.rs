//! ECDSA on `sect163k1`.

#![no_std]
#![no_main]

use firmware::{answers, curves, keys};

#[cortex_m_rt::entry]
fn main() -> ! {
    keys::ecdsa(&curves::sect163k1::group(), &answers::SECT163K1)
}
