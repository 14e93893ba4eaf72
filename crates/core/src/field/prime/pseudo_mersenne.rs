//! Reduction by folding, for primes just below a power of 2.

use super::integer::{self, Wide};
use super::{Reduction, sealed::Reduce};
use crate::arch::Multiplier;
use crate::error::ParameterError;
use crate::limb::{self, Limb};

/// Reduction modulo p = 2^k - c in exactly `N` limbs, in N + 1 limb products.
#[derive(Clone, Copy, Debug)]
pub struct PseudoMersenne<L, const N: usize> {
    modulus: [L; N],
    c: L,
    /// s, the bits of the top limb that p leaves empty.
    spare: usize,
}

impl<L: Limb, const N: usize> PseudoMersenne<L, N> {
    /// The reduction modulo the prime with these big-endian bytes.
    ///
    /// # Errors
    ///
    /// If the prime is even or does not take `N` limbs, or c is too large: c*2^s must be below half
    /// a limb's range, and c^2 below 2^(k-2).
    pub fn new(prime: &[u8]) -> Result<Self, ParameterError> {
        const { assert!(N >= 2) };
        let modulus: [L; N] = limb::from_be_bytes_vartime(prime).ok_or(ParameterError::Size)?;
        if !limb::bit(&modulus, 0) {
            return Err(ParameterError::EvenPrime);
        }
        let k = limb::bit_length_vartime(&modulus);
        let (c, spare) = (L::ZERO.sub_borrow(modulus[0], false).0, N * L::BITS - k);
        let c_bits = limb::bit_length_vartime(&[c]);
        let is_ones = (L::BITS..k).all(|i| limb::bit(&modulus, i));
        if !is_ones || c_bits + spare >= L::BITS || k < (2 * c_bits).max(L::BITS) + 2 {
            return Err(ParameterError::Size);
        }
        Ok(Self { modulus, c, spare })
    }
}

impl<L: Limb, const N: usize> Reduction<L, N> for PseudoMersenne<L, N> {}

impl<L: Limb, const N: usize> Reduce<L, N> for PseudoMersenne<L, N> {
    const LOG_R: usize = 0;

    #[inline(always)]
    fn modulus(&self) -> &[L; N] {
        &self.modulus
    }

    /// The high half is below 2^(k-s), and folds in times c*2^s. What then stands above bit k is
    /// at most c + 2^s, and folds in times c, which adds less than 2^k - 2c.
    #[inline(always)]
    fn reduce<C: Multiplier<Limb = L>>(
        &self,
        cpu: C,
        [mut low, high]: Wide<L, N>,
    ) -> ([L; N], bool) {
        let top = integer::add_row::<C, N>(cpu, &mut low, self.c << self.spare, &high);
        // In two steps, as s may be 0.
        let above = top << self.spare | low[N - 1] >> 1 >> (L::BITS - 1 - self.spare);
        low[N - 1] = low[N - 1] & self.modulus[N - 1];
        let mut folded = [L::ZERO; N];
        (folded[0], folded[1]) = cpu.mul_wide(above, self.c);
        let carry = integer::add_assign(cpu, &mut low, &folded);
        (low, carry)
    }
}
