//! GF(p) for a prime of one machine word: the coefficients of an extension.

mod classical;
mod convolution;
pub(crate) mod digits;
mod karatsuba;
mod lanes;
mod single;
mod spanning;
mod toeplitz;

pub use classical::{ClassicalPrime, WordReduction};
pub use lanes::{LanePrime, Twiddles};
pub use single::WordPrime;
pub use spanning::{LinearTail, Spanning};

pub(super) use convolution::vector_starts;
pub(super) use spanning::trinomial_constant;

use super::Field;

/// GF(p) for p below 2^64, or an extension or a tower over it.
pub trait WordField: Field {
    /// An element's coefficients over GF(p): a `u64` for GF(p) itself, and for an extension an
    /// array of its base field's residues, lowest degree first.
    type Residues: bytemuck::Pod;

    /// Whether [`wrapping_sum`](Self::wrapping_sum) beats a product by w for each factor.
    #[doc(hidden)]
    const WRAPS_CHEAPLY: bool = false;

    /// Whether [`sums_with_shared`](Self::sums_with_shared) takes the shared products once, for up to four terms.
    #[doc(hidden)]
    const SHARES_SUMS: bool = false;

    /// The greatest integer that is cheaper to multiply by in a loop of additions, or 0 if few are.
    #[doc(hidden)]
    const MAX_ADDED_FACTOR: u32 = 0;

    /// The sum of at most four products, of which all but the first `direct >= 1` count w times.
    /// That is given as an element and as an integer, which is below p/4.
    #[doc(hidden)]
    #[inline(always)]
    fn wrapping_sum<'a>(
        &self,
        (w, _integer): (&Self::Element, u32),
        (direct, terms): (usize, usize),
        factors: impl Fn(usize) -> (&'a Self::Element, &'a Self::Element),
    ) -> Self::Element
    where
        Self::Element: 'a,
    {
        let wrapped = self.sum_of_products::<4>(terms - direct, |i| factors(direct + i));
        self.add(&self.sum_of_products::<4>(direct, factors), &self.mul(w, &wrapped))
    }

    /// The sums of the products `factors(1, ..)` and `factors(2, ..)`, each plus that of `factors(0, ..)`. All three have so many
    /// `terms`, at most half of `MAX`.
    #[doc(hidden)]
    #[inline(always)]
    fn sums_with_shared<'a, const MAX: usize>(
        &self,
        terms: usize,
        factors: impl Fn(usize, usize) -> (&'a Self::Element, &'a Self::Element),
    ) -> [Self::Element; 2]
    where
        Self::Element: 'a,
    {
        sums_apart::<_, MAX>(self, terms, factors)
    }

    /// p.
    fn characteristic(&self) -> u64;

    /// The element with these residues, each of which must be below p, in every lane.
    fn element(&self, residues: Self::Residues) -> Self::Element;

    /// The residues of one lane of `a`, each below p.
    fn residues(&self, a: &Self::Element, lane: usize) -> Self::Residues;
}

/// [`WordField::sums_with_shared`], with the shared terms in both sums. That costs less than a third reduction.
#[inline(always)]
fn sums_apart<'a, F: Field<Element: 'a>, const MAX: usize>(
    field: &F,
    terms: usize,
    factors: impl Fn(usize, usize) -> (&'a F::Element, &'a F::Element),
) -> [F::Element; 2] {
    macro_rules! sum {
        ($column:literal) => {
            field.sum_of_products::<MAX>(
                2 * terms,
                #[inline(always)]
                |i| if i < terms { factors(0, i) } else { factors($column, i - terms) },
            )
        };
    }
    [sum!(1), sum!(2)]
}

/// The methods of [`Encoding`](super::Encoding), for a [`WordField`].
macro_rules! encoding_by_digits {
    () => {
        fn byte_length(&self) -> usize {
            crate::field::word::digits::byte_length(self)
        }

        fn decode_vartime(&self, bytes: &[u8]) -> Option<Self::Element> {
            crate::field::word::digits::decode_vartime(self, bytes)
        }

        fn encode(&self, a: &Self::Element, lane: usize, bytes: &mut [u8]) {
            crate::field::word::digits::encode(self, a, lane, bytes);
        }
    };
}

pub(super) use encoding_by_digits;
