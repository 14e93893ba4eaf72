//! Finite fields: the trait that algorithms are written over, and the kernels that implement it.
//!
//! | Field | One element | Lanes |
//! | --- | --- | --- |
//! | GF(p), p of several words | [`PrimeField`] | [`LongLanePrime`] |
//! | GF(p), p of one word | [`WordPrime`] | [`LanePrime`] to 32 bits; [`WideLanePrime`] |
//! | an extension of a word, or a tower | [`Extension`] of `WordPrime`; [`PackedExtension`] | [`Extension`] of those |
//! | GF(2^m) | [`BinaryField`] | `BinaryField`, on a processor with such lanes |
//! | GF(2^m)\[u\]/(u^2 + u + 1), m odd and from 65 to 127 | [`BinaryQuadratic`] | |
//! | a quadratic step over any field | [`Quadratic`] | [`Quadratic`] |
//!
//! A constructor checks that its parameters fit the kernel. That p is prime and that a modulus
//! is irreducible is for the caller to know: otherwise inverses are wrong.

pub(crate) mod binary;
pub(crate) mod butterfly;
mod constant;
mod counting;
pub(crate) mod digit;
pub(crate) mod extension;
mod forward;
pub(crate) mod fraction;
pub(crate) mod itoh_tsujii;
pub(crate) mod narrow;
mod outlined;
pub(crate) mod pairs;
pub(crate) mod power;
pub(crate) mod prime;
mod quadratic;
pub(crate) mod word;

pub use binary::{BinaryField, BinaryQuadratic};
pub use counting::{Counting, Counts};
pub use digit::{LongLanePrime, WideLanePrime};
pub use extension::{Extension, PackedExtension};
pub use outlined::Outlined;
pub use power::pow_vartime;
pub use prime::{
    Goldilocks448, Montgomery, MontgomeryP256, P192, P224, P256, P384, PrimeField, PseudoMersenne,
    Reduction, Solinas, SolinasPrime,
};
pub use quadratic::Quadratic;
pub use word::{LanePrime, WordField, WordPrime};

pub(crate) use constant::{Coefficient, Constant, small_integer_vartime, times_small};
pub(crate) use fraction::{Fraction, divide_all};

use crate::mask::Mask;

/// The rows of a matrix product that its inner loop keeps in registers.
#[doc(hidden)]
pub const TILE_ROWS: usize = 4;

/// A finite field, or several copies of one side by side in lanes.
///
/// Comparisons give a [`Mask`] with one truth value for each lane, so code over this trait cannot
/// branch on an element by accident. Code that must branch asks for `Field<Mask = Bit>`.
///
/// An element belongs to the field that made it, and means nothing to any other.
pub trait Field: Clone {
    /// An element, in the form that suits the kernel.
    type Element: Clone;

    /// The result of a comparison.
    type Mask: Mask;

    /// Calls `body` from a function compiled for the processor that this field was built for.
    ///
    /// Every operation is right without it, but may then pay a call for each vector instruction.
    /// Mark `body` `#[inline(always)]`. The curve and field algorithms of this crate enter by
    /// themselves.
    #[inline]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// 0.
    fn zero(&self) -> Self::Element;

    /// 1.
    fn one(&self) -> Self::Element;

    /// `a + b`.
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    /// `a - b`.
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    /// `a * b`.
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    /// `1 / a`, or 0 where `a` is 0.
    fn invert(&self, a: &Self::Element) -> Self::Element;

    /// The lanes where `a` is 0.
    fn is_zero(&self, a: &Self::Element) -> Self::Mask;

    /// `if_set` in the lanes of `mask`, and `if_clear` in the others.
    fn select(
        &self,
        mask: Self::Mask,
        if_set: &Self::Element,
        if_clear: &Self::Element,
    ) -> Self::Element;

    /// As [`select`](Self::select), for operands that have just been computed and a result that is needed at once.
    ///
    /// A kernel that computes in words may select in vectors, but a vector waits until all its words have reached the cache.
    #[doc(hidden)]
    #[inline(always)]
    fn select_fresh(
        &self,
        mask: Self::Mask,
        if_set: &Self::Element,
        if_clear: &Self::Element,
    ) -> Self::Element {
        self.select(mask, if_set, if_clear)
    }

    /// `-a`.
    #[inline(always)]
    fn neg(&self, a: &Self::Element) -> Self::Element {
        self.sub(&self.zero(), a)
    }

    /// `2 * a`.
    #[inline(always)]
    fn double(&self, a: &Self::Element) -> Self::Element {
        self.add(a, a)
    }

    /// `a * a`.
    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        self.mul(a, a)
    }

    /// The lanes where `a` and `b` are equal.
    #[inline(always)]
    fn equals(&self, a: &Self::Element, b: &Self::Element) -> Self::Mask {
        self.is_zero(&self.sub(a, b))
    }

    /// The sum of the products of the pairs `factors(0..terms)`.
    ///
    /// Kernels that can do so reduce once, at the end. They may ask for a pair more than once.
    /// `MAX` is a bound on `terms`: a small one lets them unroll the sum.
    #[inline(always)]
    fn sum_of_products<'a, const MAX: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize) -> (&'a Self::Element, &'a Self::Element),
    ) -> Self::Element
    where
        Self::Element: 'a,
    {
        let mut sum = self.zero();
        for i in 0..terms {
            let (a, b) = factors(i);
            let product = self.mul(a, b);
            sum = if i == 0 { product } else { self.add(&sum, &product) };
        }
        sum
    }

    /// `a * (t + k)` for k = 0, 1 or 2, by additions alone, if the top step of this field is quadratic
    /// and has the variable t.
    ///
    /// The modulus of the next step of a tower, and the coefficient of a twisted binary curve, are
    /// often such constants. A field that wraps another must pass this on.
    #[inline(always)]
    fn times_generator_plus(&self, _a: &Self::Element, _k: u8) -> Option<Self::Element> {
        None
    }
}

/// A prime field whose products can be added and subtracted before they are reduced.
///
/// A sum of products then takes one reduction, and so does each coefficient of a product in an
/// extension.
pub trait WideProduct: Field {
    /// An unreduced product, or any sum or difference of them.
    type Wide: Clone;

    /// `a * b`, unreduced.
    fn mul_wide(&self, a: &Self::Element, b: &Self::Element) -> Self::Wide;

    /// `a + b`.
    fn add_wide(&self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide;

    /// `a - b`.
    fn sub_wide(&self, a: &Self::Wide, b: &Self::Wide) -> Self::Wide;

    /// The element that `a` stands for.
    fn reduce_wide(&self, a: &Self::Wide) -> Self::Element;
}

/// A field whose elements convert to and from their integers.
///
/// An element's integer has its coefficients as digits in base p, lowest degree first. It is the
/// same whatever form the kernel keeps inside.
pub trait Encoding: Field {
    /// The length in bytes of the largest element's integer.
    fn byte_length(&self) -> usize;

    /// The element with this big-endian integer, in every lane, if it is below the field's order.
    fn decode_vartime(&self, bytes: &[u8]) -> Option<Self::Element>;

    /// Writes the integer of one lane of `a`, big-endian, padded with zeros.
    ///
    /// # Panics
    ///
    /// If `bytes` is shorter than [`byte_length`](Self::byte_length).
    fn encode(&self, a: &Self::Element, lane: usize, bytes: &mut [u8]);
}
