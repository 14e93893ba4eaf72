//! A prime below 2^31 with the roots of unity for a transform, and its tables.

use std::sync::Arc;

use fieldcurve_kernels::{Builder, Twiddles, WORDS_AT_A_TIME, WordTransform};
use num_modular::{ModularCoreOps, ModularPow, ModularUnaryOps};

use crate::support::primes::is_word_prime;

/// A residue with its quotient, for Shoup's product.
pub(super) type Factor = [u32; 2];

/// The primes below 2^31 that are 1 modulo 2^`log`, from the largest down.
pub(crate) fn transform_primes(log: u32) -> impl Iterator<Item = u32> {
    let multiples = (1..(1_u64 << 31) >> log).rev();
    multiples
        .map(move |multiple| multiple << log | 1)
        .filter(|&q| is_word_prime(q))
        .map(|q| q as u32)
}

pub(crate) struct TransformPrime {
    pub(crate) value: u32,
    pub(crate) code: Arc<dyn WordTransform>,
    /// The twiddles and their quotients, forward and back.
    tables: [[Vec<u32>; 2]; 2],
}

impl TransformPrime {
    /// For transforms of 2^`log` words.
    pub(crate) fn new(value: u32, log: u32, builder: Builder) -> Self {
        let code = builder.word_transform(value);
        let non_square = (2_u32..).find(|g| g.powm(value / 2, &value) != 1).expect("half are");
        let root = non_square.powm(value >> log, &value);
        let table = |root: u32| {
            // The last layers load whole vectors of twiddles, which reach past those that they use.
            let mut twiddles = vec![0; (1 << (log - 1)) + WORDS_AT_A_TIME];
            twiddles[0] = 1;
            for bit in 0..log - 1 {
                let factor = root.powm(1 << (log - 2 - bit), &value);
                let (low, high) = twiddles[..2 << bit].split_at_mut(1 << bit);
                if low.len() < WORDS_AT_A_TIME {
                    high.iter_mut()
                        .zip(low)
                        .for_each(|(high, low)| *high = low.mulm(factor, &value));
                } else {
                    code.write_multiples(code.prepare(factor), low, high);
                }
            }
            let mut quotients = vec![0; twiddles.len()];
            code.write_quotients(&twiddles, &mut quotients);
            [twiddles, quotients]
        };
        let tables = [root, root.invm(&value).expect("it is a unit")].map(table);
        Self { value, code, tables }
    }

    /// Transforms `words`, which are below twice the prime, and are zero from `length` on.
    pub(crate) fn forward(&self, words: &mut [u32], length: usize) {
        let [values, quotients] = &self.tables[0];
        // While the upper half is zero, a layer only copies.
        let node = length.next_power_of_two().clamp(2 * WORDS_AT_A_TIME, words.len());
        let (first, others) = words.split_at_mut(node);
        for (index, words) in (1..).zip(others.chunks_mut(node)) {
            words.copy_from_slice(first);
            self.code.forward(Twiddles { values, quotients }, index, words);
        }
        self.code.forward(Twiddles { values, quotients }, 0, first);
    }

    /// The way back, times the number of the `words`.
    pub(crate) fn inverse(&self, words: &mut [u32]) {
        let [values, quotients] = &self.tables[1];
        self.code.inverse(Twiddles { values, quotients }, words);
    }
}
