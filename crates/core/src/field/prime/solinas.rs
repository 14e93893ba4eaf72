//! Reduction without products, for generalized Mersenne primes.
//!
//! Such a prime is f(t) for t = 2^32 or 2^64 and a polynomial f with tiny coefficients. Read a
//! product as a polynomial in t: reducing it modulo f only adds and subtracts its digits. Which
//! ones is worked out from f at compile time.

use core::marker::PhantomData;

use super::integer::Wide;
use super::{Reduction, sealed::Reduce};
use crate::arch::Multiplier;
use crate::limb::{Limb, Unsigned};

/// A prime p = 2^BITS - tail, whose tail is a few signed powers of 2^32.
pub trait SolinasPrime: Copy {
    /// A multiple of 32, at most 576.
    const BITS: usize;

    /// The sign and the exponent of each term of the tail, highest first. Exponents are multiples
    /// of 32 below `BITS`; the first sign is 1, and the last exponent is 0.
    const TAIL: &'static [(i16, usize)];
}

macro_rules! solinas_primes {
    ($($(#[$doc:meta])* $name:ident = $bits:literal, $tail:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl SolinasPrime for $name {
            const BITS: usize = $bits;
            const TAIL: &'static [(i16, usize)] = &$tail;
        }
    )*};
}

solinas_primes! {
    /// 2^192 - 2^64 - 1.
    P192 = 192, [(1, 64), (1, 0)];
    /// 2^224 - 2^96 + 1.
    P224 = 224, [(1, 96), (-1, 0)];
    /// 2^256 - 2^224 + 2^192 + 2^96 - 1.
    P256 = 256, [(1, 224), (-1, 192), (-1, 96), (1, 0)];
    /// 2^384 - 2^128 - 2^96 + 2^32 - 1.
    P384 = 384, [(1, 128), (1, 96), (-1, 32), (1, 0)];
}

const MAX_DIGITS: usize = 18;

/// How to reduce modulo one prime.
struct Plan {
    /// log2(t): 64 if the limb and the prime allow it, else 32.
    digit_bits: usize,
    /// The degree of f.
    digits: usize,
    /// Row j is t^(digits + j) modulo f, so row 0 is the tail.
    rows: [[i16; MAX_DIGITS]; MAX_DIGITS],
    /// A multiple of p that outweighs all that the rows can subtract.
    bias: i16,
}

impl Plan {
    const fn new(bits: usize, tail: &[(i16, usize)], limb_bits: usize) -> Self {
        let mut exponents = bits;
        let mut term = 0;
        while term < tail.len() {
            assert!(tail[term].0.abs() == 1 && tail[term].1 < bits);
            exponents |= tail[term].1;
            term += 1;
        }
        assert!(exponents.is_multiple_of(32) && tail[0].0 == 1 && tail[tail.len() - 1].1 == 0);
        let digit_bits = if exponents.is_multiple_of(limb_bits) { limb_bits } else { 32 };
        let digits = bits / digit_bits;

        let mut rows = [[0; MAX_DIGITS]; MAX_DIGITS];
        while term > 0 {
            term -= 1;
            rows[0][tail[term].1 / digit_bits] = tail[term].0;
        }
        let (mut subtracted, mut most_subtracted) = ([0; MAX_DIGITS], 0);
        let mut cell = 0;
        while cell < digits * digits {
            let (j, i) = (cell / digits, cell % digits);
            if j > 0 {
                let shifted = if i > 0 { rows[j - 1][i - 1] } else { 0 };
                rows[j][i] = shifted + rows[j - 1][digits - 1] * rows[0][i];
            }
            if rows[j][i] < 0 {
                subtracted[i] -= rows[j][i];
            }
            if subtracted[i] > most_subtracted {
                most_subtracted = subtracted[i];
            }
            cell += 1;
        }
        Self { digit_bits, digits, rows, bias: most_subtracted + most_subtracted.signum() }
    }
}

/// Reduction modulo the generalized Mersenne prime `P`, in the `N` limbs that hold it.
#[derive(Clone, Copy, Debug)]
pub struct Solinas<P, L, const N: usize> {
    modulus: [L; N],
    prime: PhantomData<P>,
}

impl<P: SolinasPrime, L: Limb, const N: usize> Solinas<P, L, N> {
    const PLAN: Plan = {
        assert!(N == P::BITS.div_ceil(L::BITS));
        Plan::new(P::BITS, P::TAIL, L::BITS)
    };

    /// The reduction modulo `P`.
    pub fn new() -> Self {
        let mut modulus = [L::ZERO; N];
        let mut add_power = |sign: i16, exponent: usize| {
            let mut carry = L::ONE << (exponent % L::BITS);
            for limb in &mut modulus[exponent / L::BITS..] {
                let operation = if sign > 0 { L::add_carry } else { L::sub_borrow };
                let (sum, overflow) = operation(*limb, carry, false);
                (*limb, carry) = (sum, L::truncate(overflow.into()));
            }
        };
        add_power(1, P::BITS);
        for &(sign, exponent) in P::TAIL {
            add_power(-sign, exponent);
        }
        let prime = PhantomData;
        Self { modulus, prime }
    }

    /// The reduction in digits of type `D`.
    ///
    /// The first pass sums the columns, and leaves a carry c, with 0 <= c < 2^21 as the rows are
    /// 16-bit. The second puts c*tail in its place. The tail is below 2^(BITS-31), so the result
    /// is below 2^BITS * (1 + 2^-10) < 2p.
    #[inline(always)]
    fn reduce_in<D: Limb>(wide: &[L]) -> ([L; N], bool) {
        let Plan { digits, rows, bias, .. } = &Self::PLAN;
        let signed = <D::SignedDouble as From<i16>>::from;
        let place = |i: usize| (i * D::BITS / L::BITS, i * D::BITS % L::BITS);
        let digit = |i: usize| {
            let (limb, shift) = place(i);
            D::SignedDouble::from(D::truncate(wide[limb].to_u64() >> shift))
        };

        let mut columns = [D::ZERO; MAX_DIGITS];
        let mut carry = signed(0);
        for i in 0..*digits {
            let mut sum = digit(i) + signed(-bias * rows[0][i]);
            for (j, row) in rows[..*digits].iter().enumerate() {
                sum += digit(digits + j) * signed(row[i]);
            }
            (columns[i], carry) = D::split_signed(sum + carry);
        }
        let overflow = D::SignedDouble::from(D::split_signed(carry + signed(*bias)).0);

        let mut result = [L::ZERO; N];
        carry = signed(0);
        for i in 0..=*digits {
            let mut sum = carry;
            if i < *digits {
                sum += D::SignedDouble::from(columns[i]) + overflow * signed(rows[0][i]);
            }
            let column;
            (column, carry) = D::split_signed(sum);
            match place(i) {
                (limb, _) if limb == N => return (result, column != D::ZERO),
                (limb, shift) => {
                    result[limb] = result[limb] | L::truncate(column.to_u64()) << shift
                }
            }
        }
        (result, false)
    }
}

impl<P: SolinasPrime, L: Limb, const N: usize> Default for Solinas<P, L, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: SolinasPrime, L: Limb, const N: usize> Reduction<L, N> for Solinas<P, L, N> {}

impl<P: SolinasPrime, L: Limb, const N: usize> Reduce<L, N> for Solinas<P, L, N> {
    const LOG_R: usize = 0;

    #[inline(always)]
    fn modulus(&self) -> &[L; N] {
        &self.modulus
    }

    #[inline(always)]
    fn reduce<C: Multiplier<Limb = L>>(&self, cpu: C, wide: Wide<L, N>) -> [L; N] {
        let (value, carry) = if const { Self::PLAN.digit_bits == <u32 as Unsigned>::BITS } {
            Self::reduce_in::<u32>(wide.as_flattened())
        } else {
            Self::reduce_in::<u64>(wide.as_flattened())
        };
        cpu.subtract_once(value, carry, &self.modulus)
    }
}
