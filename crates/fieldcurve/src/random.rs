//! Uniform elements from a seed. The sequence for a seed never changes.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::kernel::{Layout, is_below};

/// The digits of endless random elements.
///
/// The key of ChaCha8 is the seed, little-endian, then zeros. Each coefficient takes as many 64-bit
/// words as p has, is cut to the length of p, and is drawn again unless it is below p. In
/// characteristic 2 the words are the element's integer, cut to the degree.
pub(crate) struct RandomDigits {
    stream: ChaCha8Rng,
    layout: Layout,
    p: Vec<u64>,
}

impl RandomDigits {
    pub(crate) fn new(layout: &Layout, seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let p = layout.characteristic.to_u64_digits();
        Self { stream: ChaCha8Rng::from_seed(key), layout: layout.clone(), p }
    }

    /// The same in another of ChaCha's streams, where `new` is in stream 0.
    pub(crate) fn in_stream(mut self, stream: u64) -> Self {
        self.stream.set_stream(stream);
        self
    }

    /// Writes the digits of the next element.
    pub(crate) fn fill(&mut self, digits: &mut [u64]) {
        if self.layout.is_binary() {
            return self.draw(digits, self.layout.degree as u64);
        }
        let bits = self.layout.characteristic.bits();
        for coefficient in digits.chunks_mut(self.p.len()) {
            loop {
                self.draw(coefficient, bits);
                if is_below(coefficient, &self.p) {
                    break;
                }
            }
        }
    }

    fn draw(&mut self, words: &mut [u64], bits: u64) {
        words.fill_with(|| self.stream.next_u64());
        words[words.len() - 1] &= u64::MAX >> (bits.wrapping_neg() % 64);
    }
}

impl Iterator for RandomDigits {
    type Item = Vec<u64>;

    fn next(&mut self) -> Option<Vec<u64>> {
        let mut digits = self.layout.zeros();
        self.fill(&mut digits);
        Some(digits)
    }
}
