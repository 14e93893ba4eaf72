//! ECDH on P-256.

#![no_std]
#![no_main]

use firmware::{answers, curves, keys};

#[cortex_m_rt::entry]
fn main() -> ! {
    keys::ecdh(&curves::p256::group(), &answers::P256)
}
