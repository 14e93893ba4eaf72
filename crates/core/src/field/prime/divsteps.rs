//! Inversion by the division steps of Bernstein and Yang, "Fast constant-time gcd computation and
//! modular inversion" (2019).
//!
//! A step takes an odd f and any g to (g, (g - f)/2) if g is odd and delta > 0, and otherwise to
//! (f, (g + f)/2) or (f, g/2). From (p, a), enough steps reach (±1, 0). The next k steps depend only
//! on the low k bits, so they are run on one word, and reach the long integers as a matrix.

use super::signed::Signed;
#[cfg(target_arch = "x86_64")]
use crate::arch::word::division_step;
use crate::limb::{self, Limb};

/// The most steps whose bits and two matrix entries share a word: 3 * 20 + 2 bits, and a sign.
const RUN: usize = 20;

/// The rows give 2^k f and 2^k g after k steps, from f and g before them. In each row the sizes
/// add up to at most 2^k.
type Matrix = [[i64; 2]; 2];

/// The steps that suffice for integers of `bits` bits when delta starts at 1/2, by Wuille's
/// `safegcd-bounds`.
const fn steps_for(bits: usize) -> usize {
    (45907 * bits + 30179) / 19929
}

/// `numerator / a` modulo the odd `p`, for operands below it, or 0 if `a` is 0. If `a` shares a
/// factor with `p`, the result is some integer below `p`.
pub(super) fn divide<L: Limb, const N: usize>(
    numerator: &[L; N],
    a: &[L; N],
    p: &[L; N],
) -> [L; N] {
    let batch = Signed::<L, N>::DIGIT_BITS;
    let batches = steps_for(limb::bit_length_vartime(p)).div_ceil(batch);
    let p_inverse = limb::invert_odd(p[0].to_u64()).cast_signed();
    let p = Signed::new(p);

    // d*a = f*numerator and e*a = g*numerator modulo p, with d and e between -2p and p.
    let (mut f, mut g) = (p, Signed::new(a));
    let (mut d, mut e) = (Signed::new(&[L::ZERO; N]), Signed::new(numerator));
    let mut zeta = -1;
    for _ in 0..batches {
        let matrix = steps(&mut zeta, [f.lowest(), g.lowest()], batch / RUN);
        let exact = |[u, v]: [i64; 2]| Signed::combine([(u, &f), (v, &g)]);
        (f, g) = (exact(matrix[0]), exact(matrix[1]));

        // Adding p to a negative d or e keeps the range, and taking away less than 2^batch times p
        // makes the division exact.
        let modular = |[u, v]: [i64; 2]| {
            let lift = (u & d.sign()) + (v & e.sign());
            let excess = dot([u, v], [d.lowest(), e.lowest()]).wrapping_mul(p_inverse);
            let multiple = lift - (excess.wrapping_add(lift) & ((1 << batch) - 1));
            Signed::combine([(u, &d), (v, &e), (multiple, &p)])
        };
        (d, e) = (modular(matrix[0]), modular(matrix[1]));
    }

    // Multiply d by f = ±1, adding p before and after if it is negative.
    for factor in [(f.sign() | 1) << batch, 1 << batch] {
        d = Signed::combine([(factor, &d), (factor & d.sign(), &p)]);
    }
    d.limbs()
}

/// The matrix of `runs` runs, at most three, given as many low bits of f and g.
#[inline(always)]
fn steps(zeta: &mut i64, mut low: [i64; 2], runs: usize) -> Matrix {
    let mut all = [[1, 0], [0, 1]];
    for _ in 0..runs {
        let [top, bottom] = run(zeta, low);
        let columns = [[all[0][0], all[1][0]], [all[0][1], all[1][1]]];
        low = [dot(top, low) >> RUN, dot(bottom, low) >> RUN];
        all[0] = [dot(top, columns[0]), dot(top, columns[1])];
        all[1] = [dot(bottom, columns[0]), dot(bottom, columns[1])];
    }
    all
}

/// The matrix of [`RUN`] steps, where `zeta` is -delta - 1/2.
///
/// Each row of the matrix rides above the low bits of f or g, and the steps halve it down into place.
#[inline(always)]
fn run(zeta: &mut i64, [f, g]: [i64; 2]) -> Matrix {
    const FIELD: usize = RUN + 1;
    let low_bits = (1 << RUN) - 1;
    let mut f = (f & low_bits) + (1 << (FIELD + RUN));
    let mut g = (g & low_bits) + (1 << (2 * FIELD + RUN));
    for _ in 0..RUN {
        (*zeta, [f, g]) = division_step(*zeta, [f, g]);
    }
    // The low bits end below 2^RUN in size, and an entry is above -2^RUN and at most 2^RUN.
    let row = |word: i64| {
        let entries = (word + (1 << RUN)) >> FIELD;
        let second = (entries + low_bits) >> FIELD;
        [entries - (second << FIELD), second]
    };
    [row(f), row(g)]
}

/// One step, on words.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn division_step(zeta: i64, [f, g]: [i64; 2]) -> (i64, [i64; 2]) {
    let mask = |condition| crate::mask::Bit::new(condition).signed() as i64;
    let (positive, odd) = (mask(zeta < 0), mask(g & 1 != 0));
    let swap = positive & odd;
    ((zeta ^ swap) - 1, [f ^ ((f ^ g) & swap), (g + (((f ^ positive) - positive) & odd)) >> 1])
}

/// Modulo 2^64.
#[inline(always)]
fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0].wrapping_mul(b[0]).wrapping_add(a[1].wrapping_mul(b[1]))
}
