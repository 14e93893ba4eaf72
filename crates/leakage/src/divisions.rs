//! Key operations for Callgrind to trace. A division's time depends on its operands, and Memcheck
//! does not report one, so `scripts/check_leakage.py` looks for any that ran in `traced`.

use std::hint::black_box;

use fieldcurve::HashFunction::Sha256;

use crate::subjects::{self, key, key_operations};

#[inline(never)]
fn traced(work: &dyn Fn()) {
    work();
    black_box(());
}

#[inline(never)]
fn control(secret: &[u8]) -> u32 {
    u32::from(secret[0]) % black_box(7)
}

pub fn run() {
    for curve in subjects::curves() {
        let peer = key(&curve, 0);
        // The generator's table is built from public points, at its eighth use.
        (1..8).for_each(|seed| drop(key(peer.curve(), seed)));
        traced(&|| drop(key_operations(peer.curve(), 1, Sha256, peer.public_key())));
        traced(&|| assert!(control(peer.scalar()) < 7));
    }
}
