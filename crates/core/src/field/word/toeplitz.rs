//! A short Toeplitz matrix times a vector over a prime below 2^31, with the rows made in registers.
//!
//! A load that spans two recent stores waits until both have reached the cache, and so for all earlier
//! work. With rows that slide along a buffer on the stack, degree 9 takes half as long again.

use core::hint::black_box;

use super::LanePrime;
use crate::arch::Simd;
use crate::field::Field;
use crate::mask::Mask;
use crate::unroll::{unrolled, up_to, within};

/// The lanes of the widest vector, and the longest loop that is written out.
const WIDEST: usize = 16;

/// The sums of a_i * s_(k-i) for k below n, where the n coefficients of `a` take exactly `V` vectors. The
/// last starts at n - L, for L lanes.
///
/// From 0 up, s is `b`, with `head` for its first vector; the two differ in lane 0 at most. Below 0,
/// `wrapped(j)` is the vector of s that starts at j - n.
///
/// The last vector shares the rows of the one before it, with later factors, and reads its remaining
/// rows from `b`. So no shuffle of a row depends on n.
#[inline(always)]
pub(super) fn toeplitz_product<S: Simd, const FULL: bool, const V: usize>(
    lanes: &LanePrime<S, FULL>,
    [a, b]: [&[u32]; 2],
    head: S::Vector,
    wrapped: impl Fn(usize) -> S::Vector,
) -> [S::Vector; V] {
    assert!(!FULL, "the sums need a spare bit in p");
    let (simd, zero, width) = (lanes.simd, lanes.zero(), S::Mask::LANES);
    let extra = a.len() - (V - 1) * width;
    simd.align_spills();

    // s from -V*L on. Lanes before 1 - n reach no sum, and that is all of the first vector if `extra` is 1.
    let mut sequence = [[head; V]; 2];
    unrolled!(v in 0..V - 1, at most V => {
        sequence[0][v + 1] = wrapped(extra + v * width);
        if v > 0 {
            sequence[1][v] = simd.load(&b[v * width..]);
        }
    });
    if V == 1 {
        sequence[0][0] = wrapped(0);
    } else if extra > 1 {
        // The optimiser would move this down to its first use, where the sums would wait for it.
        let rotation = &const { lane_numbers(S::Mask::LANES) }[extra..];
        sequence[0][0] = black_box(simd.permute(wrapped(0), simd.load(rotation)));
    }
    let sequence = sequence.as_flattened();

    let (mut sums, mut rows) = ([[zero; 2]; V], [zero; V]);
    unrolled!(block in 0..V, at most V => {
        let is_whole = block + 1 < V;
        up_to_lanes::<S>(if is_whole { width } else { extra }, #[inline(always)] |step| {
            let i = block * width + step;
            unrolled!(v in 0..V, at most V => {
                let place = V + v - block;
                let (factor, row) = match v > 0 && v + 1 == V {
                    false => (a[i], within!(simd, simd.slide(sequence[place - 1], sequence[place], step))),
                    true if is_whole => (a[extra + i], rows[v - 1]),
                    true => (a[step], within!(simd, simd.load(&b[b.len() - width - step..]))),
                };
                // The odd lanes of a row are the even lanes of the one before.
                let halves = [row, if step == 0 { simd.odd_lanes(row) } else { rows[v] }];
                let (own, needs_room) = (&mut sums[v], i > 0 && i % 4 == 0);
                unrolled!(half in 0..2, at most 2, within simd => {
                    let sum = if needs_room { lanes.make_room(own[half], 4) } else { own[half] };
                    let term = simd.mul_even(simd.splat(factor), halves[half]);
                    own[half] = simd.opaque(simd.add_pairs(sum, term));
                });
                rows[v] = row;
            });
        });
    });
    let mut product = [zero; V];
    unrolled!(v in 0..V, at most V => product[v] = lanes.reduce_long(sums[v]));
    product
}

/// A loop that is written out for as many turns as a vector has lanes.
#[inline(always)]
fn up_to_lanes<S: Simd>(count: usize, body: impl FnMut(usize)) {
    if const { S::Mask::LANES <= 8 } {
        up_to::<8>(count, body)
    } else {
        up_to::<WIDEST>(count, body)
    }
}

/// The numbers of this many `lanes`, over and over. Any run of them is a rotation.
const fn lane_numbers(lanes: usize) -> [u32; 2 * WIDEST] {
    let (mut numbers, mut i) = ([0; 2 * WIDEST], 0);
    while i < numbers.len() {
        numbers[i] = (i % lanes) as u32;
        i += 1;
    }
    numbers
}
