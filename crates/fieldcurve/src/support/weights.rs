//! Sums of a few limbs times fixed weights, modulo an odd p of any length.
//!
//! A sum is taken column by column, with two steps of Montgomery's reduction among its terms. So it costs
//! two rows of limb products more than it has weights, where products in the field would cost that for each.

use num_bigint::BigUint;

/// The steps of the reduction. With two, any number of terms leaves less than 2p.
const STEPS: usize = 2;

pub(crate) struct Weights {
    p: Vec<u64>,
    /// -1/p modulo 2^64.
    factor: u64,
    /// The lowest limb of each weight times 2^128, then the next limb of each, and so on.
    columns: Vec<u64>,
}

/// Three limbs.
#[derive(Clone, Copy, Default)]
struct Column(u128, u64);

impl Column {
    #[inline(always)]
    fn plus(self, a: u64, b: u64) -> Self {
        let (low, carry) = self.0.overflowing_add(u128::from(a) * u128::from(b));
        Self(low, self.1 + u64::from(carry))
    }

    #[inline(always)]
    fn carry(self) -> Self {
        Self(self.0 >> 64 | u128::from(self.1) << 64, 0)
    }
}

impl Weights {
    pub(crate) fn new(p: &BigUint, weights: impl Iterator<Item = BigUint>) -> Self {
        let weights: Vec<_> =
            weights.map(|weight| ((weight << (64 * STEPS)) % p).to_u64_digits()).collect();
        let p = p.to_u64_digits();
        let column =
            |limb| weights.iter().map(move |weight| weight.get(limb).copied().unwrap_or(0));
        // Each of Newton's steps doubles the three bits that are right at first.
        let inverse =
            (0..5).fold(p[0], |x, _| x.wrapping_mul(2_u64.wrapping_sub(x.wrapping_mul(p[0]))));
        Self { factor: inverse.wrapping_neg(), columns: (0..p.len()).flat_map(column).collect(), p }
    }

    pub(crate) fn limbs(&self) -> usize {
        self.p.len()
    }

    /// The limbs of so many sums, end to end. Each takes as many `terms` as there are weights.
    pub(crate) fn sums(&self, terms: &[u64], count: usize) -> Vec<u64> {
        let mut sums = vec![0; count * self.limbs()];
        self.write_sums(terms, &mut sums);
        sums
    }

    /// The same into a slice.
    pub(crate) fn write_sums(&self, terms: &[u64], sums: &mut [u64]) {
        let width = self.columns.len() / self.limbs();
        with_known!(self.limbs(), [1, 2, 3, 4], limbs => {
            for (sum, terms) in sums.chunks_exact_mut(limbs).zip(terms.chunks_exact(width)) {
                self.write_sum(&self.p[..limbs], terms, sum);
            }
        });
    }

    #[inline(always)]
    fn write_sum(&self, p: &[u64], terms: &[u64], sum: &mut [u64]) {
        let (mut column, mut quotients) = (Column::default(), [0; STEPS]);
        for place in 0..p.len() + STEPS {
            if place < p.len() {
                let products = terms.iter().zip(&self.columns[place * terms.len()..]);
                column =
                    products.fold(column, |column, (&term, &weight)| column.plus(term, weight));
            }
            for (step, quotient) in quotients.iter_mut().enumerate() {
                if step == place {
                    *quotient = (column.0 as u64).wrapping_mul(self.factor);
                }
                if let Some(&limb) = p.get(place.wrapping_sub(step)) {
                    column = column.plus(*quotient, limb);
                }
            }
            if place >= STEPS {
                sum[place - STEPS] = column.0 as u64;
            }
            column = column.carry();
        }
        let is_below =
            sum.iter().zip(p).fold(false, |borrow, (a, &b)| a.borrowing_sub(b, borrow).1);
        let (mask, mut borrow) =
            (std::hint::black_box(u64::from(!is_below) | column.0 as u64).wrapping_neg(), false);
        for (a, b) in sum.iter_mut().zip(p) {
            (*a, borrow) = a.borrowing_sub(b & mask, borrow);
        }
    }
}
