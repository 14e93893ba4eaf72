//! GF(2^m) in a polynomial basis.

mod modulus;
pub mod slices;

use self::modulus::Modulus;
use super::itoh_tsujii::conjugate_product;
use super::{Encoding, Field};
use crate::arch::{Carryless, Portable};
use crate::error::ParameterError;
use crate::limb::{self, NativeLimb, Unsigned};
use crate::unroll::unrolled;

/// GF(2)\[z\]/(f) for a modulus of degree m, in the `N` limbs that hold m bits, with the
/// lanes of `C`.
///
/// Elements fill their limbs: they are kept modulo F = f*z^s, where s pads the degree to the
/// width W of `N` limbs, and reduced modulo f only to be compared or written out. So a reduction
/// moves whole limbs and shifts nothing.
///
/// Write F = z^W + tail. The tail must fit `T` limbs: 64 bits serve the standard trinomials and
/// pentanomials of degree 163, 191, 283 and 571, 128 those of degree 233 and 409, and `N` limbs any
/// modulus. A product takes N(N+1)/2 carry-less products, a square N, and the reduction N + 1
/// for each limb that the tail really has.
#[derive(Clone, Copy)]
pub struct BinaryField<C: Carryless, const N: usize, const T: usize> {
    cpu: C,
    degree: usize,
    tail_limbs: usize,
    tail: [C::Word; T],
    /// floor(z^2W / F) - z^W, which has the degree of the tail.
    reciprocal: [C::Word; T],
}

/// An unreduced product. Entry k, of two limbs, starts at limb k, so neighbours overlap.
type Columns<C, const N: usize> = [[<C as crate::arch::CarrylessOps>::Product; N]; 2];

impl<const N: usize, const T: usize> BinaryField<Portable, N, T> {
    /// As [`new`](Self::new), in a constant.
    ///
    /// # Panics
    ///
    /// Where `new` gives an error.
    pub const fn fixed(exponents: &[usize]) -> Self {
        let Ok(modulus) = Modulus::<N, T>::new(exponents, NativeLimb::BITS as usize) else {
            panic!("the modulus lacks a constant term, or does not fit N and T")
        };
        let Modulus { degree, tail_limbs, tail, reciprocal } = modulus;
        let (tail, reciprocal) = (limb::narrowed(tail), limb::narrowed(reciprocal));
        Self { cpu: Portable::new(), degree, tail_limbs, tail, reciprocal }
    }
}

impl<C: Carryless, const N: usize, const T: usize> BinaryField<C, N, T> {
    const WIDTH: usize = N * C::Limb::BITS;

    /// The field whose irreducible modulus has terms with these exponents, in any order.
    ///
    /// # Errors
    ///
    /// If the modulus has no constant term, or its degree is below 2 or does not take exactly `N`
    /// limbs, or its tail does not fit `T` limbs.
    pub fn new(cpu: C, exponents: &[usize]) -> Result<Self, ParameterError> {
        let modulus = Modulus::<N, T>::new(exponents, C::Limb::BITS)?;
        let words = |limbs: [u64; T]| limbs.map(|limb| cpu.word(C::Limb::truncate(limb)));
        let Modulus { degree, tail_limbs, tail, reciprocal } = modulus;
        Ok(Self { cpu, degree, tail_limbs, tail: words(tail), reciprocal: words(reciprocal) })
    }

    /// `a^(2^power)`.
    pub fn frobenius(&self, a: &[C::Word; N], power: usize) -> [C::Word; N] {
        enter!(self, {
            let mut image = *a;
            for _ in 0..power {
                image = self.square(&image);
            }
            image
        })
    }

    /// The element whose polynomial, of any degree, has these limbs.
    #[doc(hidden)]
    #[inline(always)]
    pub fn load(&self, limbs: &[C::Limb; N]) -> [C::Word; N] {
        let mut words = self.zero();
        for (word, &limb) in words.iter_mut().zip(limbs) {
            *word = self.cpu.word(limb);
        }
        words
    }

    /// The limbs of a polynomial that stands for `a`. It need not be the least one.
    #[doc(hidden)]
    #[inline(always)]
    pub fn store(&self, a: &[C::Word; N], limbs: &mut [C::Limb; N]) {
        for (limb, &word) in limbs.iter_mut().zip(a) {
            *limb = self.cpu.limb(word, 0);
        }
    }

    /// Whether limb `j` of the tail may have terms.
    #[inline(always)]
    fn has_tail_limb(&self, j: usize) -> bool {
        j == 0 || j < self.tail_limbs
    }

    #[inline(always)]
    fn no_columns(&self) -> Columns<C, N> {
        [[self.cpu.zero_product(); N]; 2]
    }

    #[inline(always)]
    fn add_to_column(&self, columns: &mut Columns<C, N>, k: usize, product: C::Product) {
        let column = &mut columns.as_flattened_mut()[k];
        *column = self.cpu.xor_products(*column, product);
    }

    /// Limb `k` of the polynomial.
    #[inline(always)]
    fn limb_of(&self, columns: &Columns<C, N>, k: usize) -> C::Word {
        let (cpu, columns) = (self.cpu, columns.as_flattened());
        match k {
            0 => cpu.low(columns[0]),
            _ => cpu.xor(cpu.low(columns[k]), cpu.high(columns[k - 1])),
        }
    }

    /// Adds a*b, by Karatsuba on each pair of limbs.
    #[inline(always)]
    fn add_product(&self, columns: &mut Columns<C, N>, a: &[C::Word; N], b: &[C::Word; N]) {
        let cpu = self.cpu;
        let mut diagonal = [cpu.zero_product(); N];
        unrolled!(i in 0..N, at most N => {
            diagonal[i] = cpu.mul(a[i], b[i]);
            self.add_to_column(columns, 2 * i, diagonal[i]);
            unrolled!(j in 0..i, at most N => {
                let sums = cpu.mul(cpu.xor(a[i], a[j]), cpu.xor(b[i], b[j]));
                let diagonals = cpu.xor_products(diagonal[i], diagonal[j]);
                self.add_to_column(columns, i + j, cpu.xor_products(sums, diagonals));
            });
        });
    }

    /// Barrett's reduction modulo F, which is exact for polynomials.
    ///
    /// With H the high half, the quotient is H + floor(H*reciprocal / z^W), to which only the top
    /// `T` limbs of H contribute. The remainder is the low half of the input plus quotient*tail.
    #[inline(always)]
    fn reduce(&self, mut columns: Columns<C, N>) -> [C::Word; N] {
        let cpu = self.cpu;
        let mut quotient = self.zero();
        for (i, word) in quotient.iter_mut().enumerate() {
            *word = self.limb_of(&columns, N + i);
        }
        let mut estimate = self.no_columns();
        unrolled!(j in 0..T, at most T => if self.has_tail_limb(j) {
            for (i, &word) in quotient.iter().enumerate().skip(N - 1 - j) {
                let product = cpu.mul_by_public(word, self.reciprocal[j]);
                self.add_to_column(&mut estimate, i + j, product);
            }
        });
        for (i, word) in quotient[..T].iter_mut().enumerate() {
            *word = cpu.xor(*word, self.limb_of(&estimate, N + i));
        }

        unrolled!(j in 0..T, at most T => if self.has_tail_limb(j) {
            for (i, &word) in quotient[..N - j].iter().enumerate() {
                let product = cpu.mul_by_public(word, self.tail[j]);
                self.add_to_column(&mut columns, i + j, product);
            }
        });
        let mut remainder = self.zero();
        for (i, word) in remainder.iter_mut().enumerate() {
            *word = self.limb_of(&columns, i);
        }
        remainder
    }

    /// (a mod f) * z^s, which is a*z^s mod F.
    #[inline(always)]
    fn canonical_padded(&self, a: &[C::Word; N]) -> [C::Word; N] {
        let cpu = self.cpu;
        let padding = cpu.word(C::Limb::ONE << (Self::WIDTH - self.degree));
        let mut columns = self.no_columns();
        for (i, &word) in a.iter().enumerate() {
            self.add_to_column(&mut columns, i, cpu.mul_by_public(word, padding));
        }
        self.reduce(columns)
    }
}

impl<C: Carryless, const N: usize, const T: usize> Field for BinaryField<C, N, T> {
    type Element = [C::Word; N];
    type Mask = C::Mask;

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.cpu.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> Self::Element {
        [self.cpu.word(C::Limb::ZERO); N]
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        let mut one = self.zero();
        one[0] = self.cpu.word(C::Limb::ONE);
        one
    }

    #[inline(always)]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        let mut sum = *a;
        for (word, &other) in sum.iter_mut().zip(b) {
            *word = self.cpu.xor(*word, other);
        }
        sum
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.add(a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.sum_of_products::<1>(1, |_| (a, b))
    }

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        enter!(self, {
            let mut columns = self.no_columns();
            for (i, &word) in a.iter().enumerate() {
                self.add_to_column(&mut columns, 2 * i, self.cpu.square(word));
            }
            self.reduce(columns)
        })
    }

    #[inline(always)]
    fn sum_of_products<'a, const MOST: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize) -> (&'a Self::Element, &'a Self::Element),
    ) -> Self::Element {
        enter!(self, {
            let mut columns = self.no_columns();
            for i in 0..terms {
                let (a, b) = factors(i);
                self.add_product(&mut columns, a, b);
            }
            self.reduce(columns)
        })
    }

    /// Itoh-Tsujii, in which the norm is 1.
    fn invert(&self, a: &Self::Element) -> Self::Element {
        let frobenius = |a: &_, power| self.frobenius(a, power);
        conjugate_product(frobenius(a, 1), self.degree - 1, &|a, b| self.mul(a, b), &frobenius)
    }

    #[inline(always)]
    fn is_zero(&self, a: &Self::Element) -> C::Mask {
        enter!(self, {
            let mut bits = self.cpu.word(C::Limb::ZERO);
            for word in self.canonical_padded(a) {
                bits = self.cpu.or(bits, word);
            }
            self.cpu.is_zero(bits)
        })
    }

    #[inline(always)]
    fn select(
        &self,
        mask: C::Mask,
        if_set: &Self::Element,
        if_clear: &Self::Element,
    ) -> Self::Element {
        enter!(self, {
            let mut chosen = *if_clear;
            for (word, &other) in chosen.iter_mut().zip(if_set) {
                *word = self.cpu.select(mask, other, *word);
            }
            chosen
        })
    }
}

impl<C: Carryless, const N: usize, const T: usize> Encoding for BinaryField<C, N, T> {
    fn byte_length(&self) -> usize {
        self.degree.div_ceil(8)
    }

    fn decode_vartime(&self, bytes: &[u8]) -> Option<Self::Element> {
        let limbs: [C::Limb; N] = limb::from_be_bytes_vartime(bytes)?;
        (limb::bit_length_vartime(&limbs) <= self.degree).then(|| self.load(&limbs))
    }

    fn encode(&self, a: &Self::Element, lane: usize, bytes: &mut [u8]) {
        use crate::limb::LimbOps;
        assert!(bytes.len() >= self.byte_length(), "the buffer is too short");
        let padded = enter!(self, self.canonical_padded(a)).map(|word| self.cpu.limb(word, lane));
        let limbs: [C::Limb; N] = core::array::from_fn(|i| {
            let above = padded.get(i + 1).copied().unwrap_or(C::Limb::ZERO);
            C::Limb::split(C::Limb::join(padded[i], above) >> (Self::WIDTH - self.degree)).0
        });
        limb::to_be_bytes(&limbs, bytes);
    }
}
