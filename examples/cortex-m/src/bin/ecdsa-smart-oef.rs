//! ECDSA on `smart-oef`.

#![no_std]
#![no_main]

use firmware::{answers, curves, keys};

#[cortex_m_rt::entry]
fn main() -> ! {
    keys::ecdsa(&curves::smart_oef::group(), &answers::SMART_OEF)
}
