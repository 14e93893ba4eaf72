//! Inversion modulo a binary polynomial by Euclid's algorithm, in a fixed number of division steps:
//! Bernstein and Yang, "Fast constant-time gcd computation and modular inversion" (2019).
//!
//! The remainders f and g are held in reverse, with the leading coefficient at bit 0. That of f is
//! always 1, and delta is the degree of f less the bound on that of g. A step cancels the leading
//! term of g by f, and first swaps the two if g has such a term and delta > 0. So n steps depend
//! on n bits of each, and amount to a matrix of degree n.

use crate::arch::CarrylessOps;
use crate::limb::Unsigned;
use crate::mask::Bit;
use crate::unroll::unrolled;

/// The steps for which a remainder and its row of the matrix fit one word.
const BATCH: usize = 20;
/// The batches whose matrix fits a limb.
const BATCHES: usize = 3;

/// Something of f, and the same of g.
type Column = [u64; 2];
type Matrix = [Column; 2];

/// 1/a modulo the irreducible polynomial p of this `degree`, or 0 for 0, in limbs of 64 bits.
///
/// Both operands are shifted to the top of their `N` limbs: `tail` is p without its leading term,
/// and `a` is reduced. Cost: 2*`degree` steps of four cycles.
pub(super) fn invert<C: CarrylessOps, const N: usize>(
    cpu: C,
    degree: usize,
    tail: &[u64; N],
    a: &[u64; N],
) -> [u64; N] {
    let mut columns = [[[[0; 2]; N]; 2]; 2];
    let [remainders, cofactors] = columns.each_mut().map(|long| &mut long.as_flattened_mut()[..=N]);
    remainders[0][0] = 1;
    for (i, (tail, a)) in tail.iter().zip(a).rev().enumerate() {
        remainders[i] = [remainders[i][0] | tail.reverse_bits() << 1, a.reverse_bits()];
        remainders[i + 1][0] = tail & 1;
    }

    // After k >= 2*degree - 1 steps f is 1, and its cofactor of a is the inverse in reverse, down
    // from bit k - degree + 1. This start moves that bit to the top.
    let mut batches_left = (2 * degree - 1).div_ceil(BATCH);
    let start = 64 * (N + 1) - 1 - (batches_left * BATCH - degree + 1);
    cofactors[start / 64][1] = 1 << (start % 64);

    let mut minus_delta = -1;
    while batches_left > 0 {
        let batches = batches_left.min(BATCHES);
        batches_left -= batches;
        // Later steps see no further than this.
        let seen = &mut remainders[..((batches_left + batches) * BATCH).div_ceil(64).min(N + 1)];
        advance(cpu, &mut minus_delta, batches, seen, cofactors);
    }
    core::array::from_fn(|i| cofactors[N - i][0].reverse_bits())
}

/// Does 1 to [`BATCHES`] batches of steps.
#[inline(never)]
fn advance<C: CarrylessOps>(
    cpu: C,
    minus_delta: &mut i64,
    batches: usize,
    remainders: &mut [Column],
    cofactors: &mut [Column],
) {
    enter!(cpu, {
        let (mut leading, mut matrix) = (remainders[0], [[1, 0], [0, 1]]);
        for _ in 0..batches {
            let steps = batch_of_steps(minus_delta, leading);
            let [f, g] = times(cpu, &steps, leading).0;
            leading = [f >> BATCH, g >> BATCH];
            matrix = [times(cpu, &steps, matrix[0]).0, times(cpu, &steps, matrix[1]).0];
        }

        transform(cpu, &matrix, remainders);
        let shift = batches * BATCH;
        let mut above = [0; 2];
        for limbs in remainders.iter_mut().rev() {
            let shifted = [0, 1].map(|row| limbs[row] >> shift | above[row] << (64 - shift));
            above = core::mem::replace(limbs, shifted);
        }
        transform(cpu, &matrix, cofactors);
    });
}

/// The matrix that takes (f, g) to z^[`BATCH`] times what they are after as many steps.
#[inline(always)]
fn batch_of_steps(minus_delta: &mut i64, [f, g]: Column) -> Matrix {
    // A row has two entries of the matrix, and above them the remainder. Rather than g down, f
    // moves up, and what overflows is never needed.
    const ENTRY: usize = BATCH + 1;
    let (mut f, mut g) = (f << (2 * ENTRY) | 1, g << (2 * ENTRY) | 1 << ENTRY);
    unrolled!(i in 0..BATCH / 2, at most 10 => unrolled!(j in 0..2, at most 2 => {
        let cancel = u64::mask(Bit::new(g >> (2 * ENTRY + 2 * i + j) & 1 != 0));
        let swap = cancel & u64::mask(Bit::new(*minus_delta < 0));
        *minus_delta = (*minus_delta ^ swap.cast_signed()).wrapping_add(!swap.cast_signed());
        (f, g) = ((f ^ (swap & (f ^ g))) << 1, g ^ (cancel & f));
    }));
    let entry = |row: u64, index: usize| row >> (index * ENTRY) & ((1 << ENTRY) - 1);
    [[entry(f, 0), entry(g, 0)], [entry(f, 1), entry(g, 1)]]
}

/// Multiplies two polynomials by `matrix`, as far as their limbs reach.
#[inline(always)]
fn transform<C: CarrylessOps>(cpu: C, matrix: &Matrix, polynomials: &mut [Column]) {
    let mut carry = [0; 2];
    for limbs in polynomials {
        let (low, high) = times(cpu, matrix, *limbs);
        (*limbs, carry) = ([low[0] ^ carry[0], low[1] ^ carry[1]], high);
    }
}

/// The low and the high limbs of `matrix * column`.
#[inline(always)]
fn times<C: CarrylessOps>(cpu: C, matrix: &Matrix, column: Column) -> (Column, Column) {
    let word = |limb| cpu.word(C::Limb::truncate(limb));
    let (mut low, mut high) = ([0; 2], [0; 2]);
    for row in 0..2 {
        let sum = cpu.xor_products(
            cpu.mul(word(matrix[0][row]), word(column[0])),
            cpu.mul(word(matrix[1][row]), word(column[1])),
        );
        low[row] = cpu.limb(cpu.low(sum), 0).to_u64();
        high[row] = cpu.limb(cpu.high(sum), 0).to_u64();
    }
    (low, high)
}
