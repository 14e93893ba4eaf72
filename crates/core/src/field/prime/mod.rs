//! GF(p) for a prime of several words.

mod divsteps;
mod fixed;
mod integer;
mod loose;
pub mod machine;
mod mersenne_quadratic;
mod montgomery;
mod p256;
mod p448;
mod pseudo_mersenne;
mod quadratic;
mod short;
mod signed;
mod solinas;

pub use loose::LoosePrime;
pub use mersenne_quadratic::MersenneQuadratic;
pub use montgomery::Montgomery;
pub use p256::MontgomeryP256;
pub use p448::Goldilocks448;
pub use pseudo_mersenne::PseudoMersenne;
pub use quadratic::LongQuadratic;
pub use short::ShortMontgomery;
pub use solinas::{P192, P224, P256, P384, Solinas, SolinasPrime};

use self::integer::Wide;
use super::{Encoding, Field, WideProduct};
use crate::arch::Multiplier;
use crate::limb::{self, Limb, Unsigned};
use crate::mask::{Bit, Mask};

/// A way to reduce products modulo a prime of `N` limbs: [`Montgomery`], [`MontgomeryP256`],
/// [`PseudoMersenne`], [`Solinas`] or [`Goldilocks448`].
pub trait Reduction<L: Limb, const N: usize>: sealed::Reduce<L, N> {}

mod sealed {
    use super::{Limb, Multiplier, Wide};

    pub trait Reduce<L: Limb, const N: usize>: Copy {
        /// log2(R), where the residue x is kept as x*R mod p.
        const LOG_R: usize;

        fn modulus(&self) -> &[L; N];

        /// `wide / R` modulo p, for `wide < p^2`.
        fn reduce<C: Multiplier<Limb = L>>(&self, cpu: C, wide: Wide<L, N>) -> [L; N];

        /// The same for any `wide` whose high half is below p.
        ///
        /// By default it takes in half of the low limbs at a time, which suits a reduction with R = 1
        /// for a p that fills `N` limbs.
        #[inline(always)]
        fn reduce_sum<C: Multiplier<Limb = L>>(&self, cpu: C, [low, high]: Wide<L, N>) -> [L; N] {
            const { assert!(Self::LOG_R == 0) };
            let mut residue = high;
            for digits in [&low[N / 2..], &low[..N / 2]] {
                let mut wide = [[L::ZERO; N]; 2];
                let (below, above) = wide.as_flattened_mut().split_at_mut(digits.len());
                below.copy_from_slice(digits);
                above[..N].copy_from_slice(&residue);
                residue = self.reduce(cpu, wide);
            }
            residue
        }
    }
}

/// GF(p) for an odd prime of at most `N` limbs. Elements are always below p.
///
/// ```
/// use fieldcurve_core::arch::Portable;
/// use fieldcurve_core::field::{Encoding, Field, P192, PrimeField, Solinas};
///
/// let field = PrimeField::new(Portable::<u32>::new(), Solinas::<P192, _, 6>::new());
/// let mut bytes = [0; 24];
/// field.encode(&field.neg(&field.one()), 0, &mut bytes);
/// assert_eq!(bytes[15..], [0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xfe]);
/// ```
#[derive(Clone, Copy)]
pub struct PrimeField<C: Multiplier, R, const N: usize> {
    cpu: C,
    reduction: R,
    /// R mod p.
    one: [C::Limb; N],
    /// R^2 mod p.
    r_squared: [C::Limb; N],
}

impl<C: Multiplier, R: Reduction<C::Limb, N>, const N: usize> PrimeField<C, R, N> {
    const INLINES_PRODUCTS: bool = N <= 4 && N <= C::ASSEMBLY_LIMBS;

    /// The field of the prime that `reduction` was made for.
    pub fn new(cpu: C, reduction: R) -> Self {
        let unit = Self::small(1);
        let mut field = Self { cpu, reduction, one: unit, r_squared: unit };
        field.one = (0..R::LOG_R).fold(unit, |x, _| field.double(&x));
        field.r_squared = (0..R::LOG_R).fold(field.one, |x, _| field.double(&x));
        field
    }

    /// The element of an integer below p, in constant time.
    #[doc(hidden)]
    pub fn with_limbs(&self, integer: &[C::Limb; N]) -> [C::Limb; N] {
        self.mul_by_call(integer, &self.r_squared)
    }

    /// A square root, if `a` has one and p is not 1 modulo 8. For p = 5 modulo 8 it is Atkin's.
    pub(crate) fn sqrt_vartime(&self, a: &[C::Limb; N]) -> Option<[C::Limb; N]> {
        let p = self.reduction.modulus();
        let power = |base: &[C::Limb; N], shift: usize| {
            (shift..limb::bit_length_vartime(p)).rfold(self.one, |power, index| {
                let square = self.square_by_call(&power);
                if limb::bit(p, index) { self.mul_by_call(&square, base) } else { square }
            })
        };
        let root = if limb::bit(p, 1) {
            self.mul_by_call(a, &power(a, 2))
        } else {
            let b = power(&self.double(a), 3);
            let ab = self.mul_by_call(a, &b);
            self.mul_by_call(&ab, &self.sub(&self.double(&self.mul_by_call(&ab, &b)), &self.one))
        };
        self.equals(&self.square_by_call(&root), a).all_vartime().then_some(root)
    }

    #[inline(always)]
    fn small(value: u64) -> [C::Limb; N] {
        let mut limbs = [C::Limb::ZERO; N];
        limbs[0] = C::Limb::truncate(value);
        limbs
    }

    #[inline(always)]
    fn reduce(&self, wide: Wide<C::Limb, N>) -> [C::Limb; N] {
        let residue = self.reduction.reduce(self.cpu, wide);
        debug_assert!(self.is_reduced(residue));
        residue
    }

    #[inline(never)]
    fn mul_by_call(&self, a: &[C::Limb; N], b: &[C::Limb; N]) -> [C::Limb; N] {
        self.reduce(integer::mul(self.cpu, a, b))
    }

    #[inline(never)]
    fn square_by_call(&self, a: &[C::Limb; N]) -> [C::Limb; N] {
        self.reduce(integer::square(self.cpu, a))
    }

    fn is_reduced(&self, mut value: [C::Limb; N]) -> bool {
        self.cpu.sub_assign(&mut value, self.reduction.modulus())
    }
}

impl<C: Multiplier, const N: usize> PrimeField<C, Montgomery<C::Limb, N>, N> {
    pub(crate) fn modulus(&self) -> &[C::Limb; N] {
        &self.reduction.modulus
    }

    /// The residue of a big-endian integer of any length, by Horner's rule in base R. Montgomery's
    /// reduction is content with one factor below p.
    pub(crate) fn residue(&self, integer: &[u8]) -> [C::Limb; N] {
        let Some(last) = integer.len().checked_sub(1) else { return self.zero() };
        let digit = |bytes| {
            let digit = limb::from_be_bytes_vartime(bytes).expect("only a longer one is looked at");
            self.mul(&digit, &self.r_squared)
        };
        // Reversed `rchunks` would divide at run time, which the check for divisions forbids.
        let size = size_of::<[C::Limb; N]>();
        let (top, rest) = integer.split_at(last % size + 1);
        let shifted_in = |high, bytes| self.add(&self.mul(&high, &self.r_squared), &digit(bytes));
        rest.chunks(size).fold(digit(top), shifted_in)
    }
}

impl<C: Multiplier, R: Reduction<C::Limb, N>, const N: usize> Field for PrimeField<C, R, N> {
    type Element = [C::Limb; N];
    type Mask = Bit;

    #[inline(always)]
    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        self.cpu.enter(body)
    }

    #[inline(always)]
    fn zero(&self) -> Self::Element {
        Self::small(0)
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        self.one
    }

    #[inline]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        let mut sum = *a;
        let carry = self.cpu.add_assign(&mut sum, b);
        self.cpu.subtract_once(sum, carry, self.reduction.modulus())
    }

    #[inline]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.cpu.sub_mod((*a, false), b, self.reduction.modulus())
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        if const { Self::INLINES_PRODUCTS } {
            self.reduce(integer::mul(self.cpu, a, b))
        } else {
            self.mul_by_call(a, b)
        }
    }

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        if const { Self::INLINES_PRODUCTS } {
            self.reduce(integer::square(self.cpu, a))
        } else {
            self.square_by_call(a)
        }
    }

    #[inline(always)]
    fn sum_of_products<'a, const MAX: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize) -> (&'a Self::Element, &'a Self::Element),
    ) -> Self::Element {
        let mut sum = [self.zero(); 2];
        for i in 0..terms {
            let (a, b) = factors(i);
            let product = self.mul_wide(a, b);
            sum = if i == 0 { product } else { self.add_wide(&sum, &product) };
        }
        self.reduce_wide(&sum)
    }

    /// The inverse of x*R is kept as R^2 / (x*R).
    fn invert(&self, a: &Self::Element) -> Self::Element {
        divsteps::divide(&self.r_squared, a, self.reduction.modulus())
    }

    #[inline]
    fn is_zero(&self, a: &Self::Element) -> Bit {
        Bit::new(a.iter().fold(C::Limb::ZERO, |bits, &limb| bits | limb) == C::Limb::ZERO)
    }

    #[inline]
    fn select(&self, mask: Bit, if_set: &Self::Element, if_clear: &Self::Element) -> Self::Element {
        core::array::from_fn(|i| C::Limb::select(mask, if_set[i], if_clear[i]))
    }
}

/// A wide value has 2`N` limbs, and is kept modulo p*2^(`N` limbs). So only its high half is ever
/// compared with p.
impl<C: Multiplier, R: Reduction<C::Limb, N>, const N: usize> WideProduct for PrimeField<C, R, N> {
    type Wide = Wide<C::Limb, N>;

    #[inline(always)]
    fn mul_wide(&self, a: &Self::Element, b: &Self::Element) -> Self::Wide {
        integer::mul_by_call(self.cpu, a, b)
    }

    #[inline]
    fn add_wide(&self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide {
        let mut sum = *a;
        let carry = self.cpu.add_assign(sum.as_flattened_mut(), b.as_flattened());
        [sum[0], self.cpu.subtract_once(sum[1], carry, self.reduction.modulus())]
    }

    #[inline]
    fn sub_wide(&self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide {
        let mut difference = *a;
        let borrow = self.cpu.sub_assign(difference.as_flattened_mut(), b.as_flattened());
        let correction = self.select(Bit::new(borrow), self.reduction.modulus(), &self.zero());
        self.cpu.add_assign(&mut difference[1], &correction);
        difference
    }

    #[inline(never)]
    fn reduce_wide(&self, a: &Self::Wide) -> Self::Element {
        debug_assert!(self.is_reduced(a[1]));
        self.reduction.reduce_sum(self.cpu, *a)
    }
}

impl<C: Multiplier, R: Reduction<C::Limb, N>, const N: usize> Encoding for PrimeField<C, R, N> {
    fn byte_length(&self) -> usize {
        limb::bit_length_vartime(self.reduction.modulus()).div_ceil(8)
    }

    fn decode_vartime(&self, bytes: &[u8]) -> Option<Self::Element> {
        let integer = limb::from_be_bytes_vartime(bytes).filter(|&x| self.is_reduced(x))?;
        Some(self.with_limbs(&integer))
    }

    fn encode(&self, a: &Self::Element, _lane: usize, bytes: &mut [u8]) {
        assert!(bytes.len() >= self.byte_length(), "the buffer is too short");
        limb::to_be_bytes(&self.mul_by_call(a, &Self::small(1)), bytes);
    }
}
