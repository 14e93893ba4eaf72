//! Products of polynomials in columns, and their remainders modulo F = z^W + tail.

use super::BinaryField;
use crate::arch::{Carryless, CarrylessOps};
use crate::field::Field;
use crate::limb::Unsigned;
use crate::mask::Mask;
use crate::unroll::{unrolled, within};

/// An unreduced product. Entry k, of two limbs, starts at limb k, so neighbours overlap.
#[derive(Clone, Copy)]
pub(super) struct Columns<C: CarrylessOps, const N: usize> {
    cpu: C,
    entries: [[C::Product; N]; 2],
}

impl<C: Carryless, const N: usize> Columns<C, N> {
    #[inline(always)]
    pub(super) fn zero(cpu: C) -> Self {
        Self { cpu, entries: [[cpu.zero_product(); N]; 2] }
    }

    #[inline(always)]
    pub(super) fn product(cpu: C, a: &[C::Word; N], b: &[C::Word; N]) -> Self {
        let mut columns = Self::zero(cpu);
        columns.add_product(a, b);
        columns
    }

    #[inline(always)]
    pub(super) fn square(cpu: C, a: &[C::Word; N]) -> Self {
        let mut columns = Self::zero(cpu);
        unrolled!(i in 0..N, at most N, within cpu => columns.add(2 * i, cpu.square(a[i])));
        columns
    }

    #[inline(always)]
    fn add(&mut self, k: usize, product: C::Product) {
        let column = &mut self.entries.as_flattened_mut()[k];
        *column = self.cpu.xor_products(*column, product);
    }

    /// Adds a*b, by Karatsuba on each pair of limbs.
    ///
    /// Each a_i*b_i belongs to columns i to i + N - 1, so those enter as a running sum.
    #[inline(always)]
    pub(super) fn add_product(&mut self, a: &[C::Word; N], b: &[C::Word; N]) {
        let cpu = self.cpu;
        let (mut sum, mut partial_sums) = (cpu.zero_product(), [cpu.zero_product(); N]);
        unrolled!(i in 0..N, at most N => {
            within!(cpu, {
                sum = cpu.xor_products(sum, cpu.mul(a[i], b[i]));
                partial_sums[i] = sum;
                self.add(i, sum);
            });
            unrolled!(j in 0..i, at most N, within cpu => {
                self.add(i + j, cpu.mul(cpu.xor(a[i], a[j]), cpu.xor(b[i], b[j])));
            });
        });
        unrolled!(i in 0..N - 1, at most N, within cpu => self.add(N + i, cpu.xor_products(sum, partial_sums[i])));
    }

    /// Limb `k` of the polynomial.
    #[inline(always)]
    fn limb(&self, k: usize) -> C::Word {
        let (cpu, columns) = (self.cpu, self.entries.as_flattened());
        match k {
            0 => cpu.low(columns[0]),
            _ => cpu.xor(cpu.low(columns[k]), cpu.high(columns[k - 1])),
        }
    }

    /// `N` limbs, from `start` up.
    #[inline(always)]
    fn limbs(&self, start: usize) -> [C::Word; N] {
        let mut limbs = [self.cpu.word(C::Limb::ZERO); N];
        unrolled!(i in 0..N, at most N, within self.cpu => limbs[i] = self.limb(start + i));
        limbs
    }
}

impl<C: Carryless, const N: usize, const T: usize> BinaryField<C, N, T> {
    /// With one more way to reduce, a single product of three limbs would no longer be inlined.
    const MAY_SHIFT: bool = T > 1 && (N != 3 || C::Mask::LANES > 1);

    /// The remainder modulo F.
    #[inline(always)]
    pub(super) fn reduce(&self, columns: Columns<C, N>) -> [C::Word; N] {
        if const { N > 1 } && (T == 1 || self.tail_limbs == 1) {
            self.fold::<1>(columns)
        } else if const { Self::MAY_SHIFT }
            && let Some(shifts) = self.shifts
        {
            self.fold_by_shifts(columns, shifts)
        } else if const { N > 2 && T > 1 } && (T == 2 || self.tail_limbs == 2) {
            self.fold::<2>(columns)
        } else if const { N <= 2 } {
            self.add(&columns.limbs(0), &self.barrett(&columns.limbs(N)))
        } else {
            self.add(&columns.limbs(0), &self.barrett_apart(&columns.limbs(N)))
        }
    }

    /// Replaces z^W by a tail of `LIMBS` < `N` limbs, from the top limb down: each lands below
    /// itself. Cost: `N * LIMBS` carry-less products.
    #[inline(always)]
    fn fold<const LIMBS: usize>(&self, mut columns: Columns<C, N>) -> [C::Word; N] {
        unrolled!(step in 0..N, at most N, within self => {
            let i = N - 1 - step;
            let limb = columns.limb(N + i);
            for (j, &tail) in self.tail.iter().enumerate().take(LIMBS) {
                columns.add(i + j, self.cpu.mul_by_public(limb, tail));
            }
        });
        columns.limbs(0)
    }

    /// As [`fold`](Self::fold), for a tail of two limbs that have one term each.
    ///
    /// With only two limbs, the higher term spills back into the limb that it folds, which therefore takes
    /// its spill first. That term is at most halfway up its limb, so a spill has none of its own.
    #[inline(always)]
    fn fold_by_shifts(&self, columns: Columns<C, N>, shifts: [u8; 2]) -> [C::Word; N] {
        let mut halves = [columns.limbs(0), columns.limbs(N)];
        let (cpu, limbs) = (self.cpu, halves.as_flattened_mut());
        unrolled!(step in 0..N, at most N, within cpu => {
            let i = N - 1 - step;
            if const { N == 2 } {
                limbs[N + i] = cpu.xor(limbs[N + i], cpu.shifted(limbs[N + i], shifts[1])[1]);
            }
            let [low, carried] = cpu.shifted(limbs[N + i], shifts[0]);
            let [middle, high] = cpu.shifted(limbs[N + i], shifts[1]);
            limbs[i] = cpu.xor(limbs[i], low);
            limbs[i + 1] = cpu.xor(limbs[i + 1], cpu.xor(carried, middle));
            limbs[i + 2] = cpu.xor(limbs[i + 2], high);
        });
        halves[0]
    }

    /// One copy of the long reduction serves every product.
    #[inline(never)]
    fn barrett_apart(&self, high: &[C::Word; N]) -> [C::Word; N] {
        let limbs_with_terms = self.has_terms.iter().filter(|&&has_terms| has_terms).count();
        if const { T == N } && 4 * limbs_with_terms >= 3 * N {
            return enter!(self, self.dense_barrett(high));
        }
        enter!(self, self.barrett(high))
    }

    /// As [`barrett`](Self::barrett), by halves of Karatsuba's products. The optimiser drops the other
    /// halves, which leaves N^2/2 + 2N carry-less products for N^2 + N.
    #[inline(always)]
    fn dense_barrett(&self, high: &[C::Word; N]) -> [C::Word; N] {
        let [reciprocal, tail] = [&self.reciprocal, &self.tail]
            .map(|limbs| limbs.first_chunk().expect("the tail has N limbs"));
        let quotient = self.add(high, &Columns::product(self.cpu, high, reciprocal).limbs(N));
        Columns::product(self.cpu, &quotient, tail).limbs(0)
    }

    /// `high` * z^W modulo F by Barrett's reduction, which is exact for polynomials. Cost: `N + 1`
    /// carry-less products for each limb of the tail that has terms.
    ///
    /// The quotient is high + floor(high*reciprocal / z^W), to which only the top `T` limbs
    /// contribute. The remainder is the low half of quotient*tail.
    #[inline(always)]
    fn barrett(&self, high: &[C::Word; N]) -> [C::Word; N] {
        let cpu = self.cpu;
        let mut estimate = Columns::<C, N>::zero(cpu);
        unrolled!(j in 0..T, at most T => if self.has_tail_limb(j) {
            for (i, &word) in high.iter().enumerate().skip(N - 1 - j) {
                estimate.add(i + j, cpu.mul_by_public(word, self.reciprocal[j]));
            }
        });
        let quotient = self.add(high, &estimate.limbs(N));
        let mut columns = Columns::<C, N>::zero(cpu);
        unrolled!(j in 0..T, at most T => if self.has_tail_limb(j) {
            for (i, &word) in quotient[..N - j].iter().enumerate() {
                columns.add(i + j, cpu.mul_by_public(word, self.tail[j]));
            }
        });
        columns.limbs(0)
    }

    /// (a mod f) * z^s, which is a*z^s mod F: Barrett's reduction with a quotient of one limb.
    #[inline(always)]
    pub(super) fn canonical_padded(&self, a: &[C::Word; N]) -> [C::Word; N] {
        let cpu = self.cpu;
        let padding = cpu.word(C::Limb::ONE << (Self::WIDTH - self.degree));
        let mut columns = Columns::zero(cpu);
        for (i, &word) in a.iter().enumerate() {
            columns.add(i, cpu.mul_by_public(word, padding));
        }
        let mut quotient = columns.limb(N);
        if T == N && self.has_tail_limb(N - 1) {
            let estimate = cpu.mul_by_public(quotient, self.reciprocal[T - 1]);
            quotient = cpu.xor(quotient, cpu.high(estimate));
        }
        unrolled!(j in 0..T, at most T, within cpu => if self.has_tail_limb(j) {
            columns.add(j, cpu.mul_by_public(quotient, self.tail[j]));
        });
        columns.limbs(0)
    }

    /// Whether limb `j` of the tail may have terms.
    #[inline(always)]
    fn has_tail_limb(&self, j: usize) -> bool {
        j == 0 || self.has_terms[j]
    }
}
