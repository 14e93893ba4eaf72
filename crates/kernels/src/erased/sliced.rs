//! How each family of the core's kernels works on slices, and how its elements are stored.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
#[cfg(target_arch = "x86_64")]
use fieldcurve_core::arch::Vpclmul;
use fieldcurve_core::arch::{
    CarrylessPairs, Cpu, DigitSimd, LookUps, Multiplier, ShuffleSimd, Simd,
};
#[cfg(target_arch = "x86_64")]
use fieldcurve_core::field::BinaryField;
use fieldcurve_core::field::{
    BinaryQuadratic, Extension, Field, LanePrime, LongLanePrime, Montgomery, PackedExtension,
    PrimeField, Quadratic, Reduction, WideLanePrime, WordField, WordPrime,
};
use fieldcurve_core::internals::{
    BitLanes, ByteLanes, ClassicalPrime, LongQuadratic, LoosePrime, MersenneQuadratic, Shape,
    ShortBinaryLanes, ShortPrimeLanes, WidePackedExtension,
};
#[cfg(target_arch = "x86_64")]
use fieldcurve_core::internals::{EagerLanePrime, UnevenLanePrime, WideQuintic};
use fieldcurve_core::{Limb, Mask};

use crate::interface::MAX_BUCKET_DIGITS;
use crate::memory::with_scratch;

pub(crate) trait ThreadSafe: Send + Sync + 'static {}
impl<T: Send + Sync + 'static> ThreadSafe for T {}

/// Which operations on slices are compiled for a kernel, beside sums, products and squares. The others
/// are made of those, by code that is compiled once.
pub(crate) enum Extras {
    None,
    /// Dot products, with one reduction.
    Dot,
    /// All of them, as a product costs less than a call.
    All,
}

impl Extras {
    pub(crate) const fn is_all(&self) -> bool {
        matches!(self, Self::All)
    }
}

/// A kernel whose elements lie in a slice as they are.
pub(crate) trait Sliced: Field<Element: Pod + ThreadSafe> + ThreadSafe {
    /// The kernel whose sums and selections serve this one: itself, or that of its coefficients.
    type Linear: Sliced<Mask = Self::Mask>;

    const EXTRAS: Extras = Extras::None;

    /// Whether its own inversion is used. Most lanes are better taken apart, to share one.
    const INVERTS: bool = Self::Mask::LANES == 1;

    /// Whether a single operation repays the call that `enter` makes.
    const ENTERS_FOR_ONE_OPERATION: bool = true;

    /// Whether it has its own loop for powers, as a call takes a good part of the time of a square.
    const FILLS_BUCKETS: bool = false;

    /// As [`Stored::SQUARES`].
    const SQUARES: bool = true;

    /// As [`Stored::CONJUGATES`].
    const CONJUGATES: bool = false;

    fn linear(&self) -> &Self::Linear;

    /// Writes the products of `a` and `b`, pair by pair.
    #[inline(always)]
    fn mul_slices(&self, a: &[Self::Element], b: &[Self::Element], products: &mut [Self::Element]) {
        for_each_element!(self => Self, field, products, a, b => field.mul(a, b));
    }

    /// Writes the sum of `a`, `BACKWARDS` or not, times each row of `entries`. The rows start a `stride`
    /// apart, and may overlap.
    #[inline(always)]
    fn mul_rows<const BACKWARDS: bool>(
        &self,
        a: &[Self::Element],
        (entries, stride): (&[Self::Element], usize),
        sums: &mut [Self::Element],
    ) {
        let n = a.len();
        for (k, sum) in sums.iter_mut().enumerate() {
            let row = &entries[k * stride..][..n];
            let factors = |j| (&a[if BACKWARDS { n - 1 - j } else { j }], &row[j]);
            *sum = self.sum_of_products::<{ usize::MAX }>(n, factors);
        }
    }

    /// As [`Arithmetic::invert_all`](crate::Arithmetic::invert_all).
    #[inline(always)]
    fn invert_all(&self, _elements: &[Self::Element], _inverses: &mut [Self::Element]) -> bool {
        false
    }

    /// As [`Stored::conjugated`].
    fn conjugated(&self, _a: &Self::Element) -> Self::Element {
        unreachable!("it has no such conjugate")
    }
}

macro_rules! its_own_sums {
    () => {
        type Linear = Self;

        #[inline(always)]
        fn linear(&self) -> &Self {
            self
        }
    };
}

impl<L: Limb + Pod + ThreadSafe> Sliced for WordPrime<L> {
    its_own_sums!();
    const FILLS_BUCKETS: bool = true;
    const EXTRAS: Extras = Extras::All;
}

impl<L: Limb + Pod + ThreadSafe> Sliced for ClassicalPrime<L> {
    its_own_sums!();
    const EXTRAS: Extras = Extras::All;
}

impl<C, R, const N: usize> Sliced for PrimeField<C, R, N>
where
    C: Multiplier<Limb = u64>,
    R: Reduction<u64, N> + ThreadSafe,
{
    its_own_sums!();
    const EXTRAS: Extras = Extras::Dot;
    const FILLS_BUCKETS: bool = N <= 4;
    const ENTERS_FOR_ONE_OPERATION: bool = false;
}

impl<C: Multiplier<Limb = u64>, const N: usize> Sliced for LongQuadratic<C, N> {
    type Linear = PrimeField<C, Montgomery<u64, N>, N>;

    const ENTERS_FOR_ONE_OPERATION: bool = false;
    const CONJUGATES: bool = true;

    #[inline(always)]
    fn linear(&self) -> &Self::Linear {
        self.base()
    }

    #[inline(always)]
    fn conjugated(&self, a: &Self::Element) -> Self::Element {
        self.conjugate(a)
    }
}

impl<S: Simd, const FULL: bool> Sliced for LanePrime<S, FULL> {
    its_own_sums!();
    const EXTRAS: Extras = Extras::All;
    const INVERTS: bool = true;

    #[inline(always)]
    fn mul_rows<const BACKWARDS: bool>(
        &self,
        a: &[Self::Element],
        rows: (&[Self::Element], usize),
        sums: &mut [Self::Element],
    ) {
        LanePrime::mul_rows::<BACKWARDS>(self, a, rows, sums);
    }
}

impl<S: DigitSimd, const D: usize> Sliced for WideLanePrime<S, D> {
    its_own_sums!();
    const EXTRAS: Extras = Extras::All;
}

#[cfg(target_arch = "x86_64")]
impl Sliced for UnevenLanePrime {
    its_own_sums!();
    const EXTRAS: Extras = Extras::All;
}

#[cfg(target_arch = "x86_64")]
impl<const BITS: u32> Sliced for EagerLanePrime<BITS> {
    its_own_sums!();
    const EXTRAS: Extras = Extras::All;
}

impl<S: DigitSimd, const D: usize> Sliced for LongLanePrime<S, D> {
    its_own_sums!();
    const SQUARES: bool = false;
    const EXTRAS: Extras = Extras::Dot;

    #[inline(always)]
    fn mul_slices(&self, a: &[Self::Element], b: &[Self::Element], products: &mut [Self::Element]) {
        LongLanePrime::mul_slices(self, a, b, products);
    }
}

impl<B: Sliced + WordField, const N: usize> Sliced for Extension<B, N> {
    type Linear = B::Linear;

    const INVERTS: bool = B::INVERTS;
    const FILLS_BUCKETS: bool = B::FILLS_BUCKETS && N <= MAX_BUCKET_DIGITS;

    #[inline(always)]
    fn linear(&self) -> &B::Linear {
        self.base().linear()
    }

    #[inline(always)]
    fn mul_slices(&self, a: &[Self::Element], b: &[Self::Element], products: &mut [Self::Element]) {
        if !self.mul_slices_in_halves(a, b, products) {
            for_each_element!(self => Self, field, products, a, b => field.mul(a, b));
        }
    }

    #[inline(always)]
    fn invert_all(&self, elements: &[Self::Element], inverses: &mut [Self::Element]) -> bool {
        if const { N == 4 && B::INVERTS && B::Mask::LANES > 1 } {
            return self.invert_quartics(elements, inverses);
        }
        false
    }
}

impl<B: Sliced> Sliced for Quadratic<B> {
    its_own_sums!();
}

impl<S: Simd, const N: usize, M: Shape<S> + ThreadSafe> Sliced for PackedExtension<S, N, M> {
    its_own_sums!();
    const SQUARES: bool = false;
    const FILLS_BUCKETS: bool = N <= MAX_BUCKET_DIGITS;
}

impl<S: ShuffleSimd, const N: usize, const V: usize> Sliced for WidePackedExtension<S, N, V> {
    its_own_sums!();
    const FILLS_BUCKETS: bool = N <= MAX_BUCKET_DIGITS;
}

impl<C: Cpu> Sliced for ShortBinaryLanes<C> {
    its_own_sums!();
    const EXTRAS: Extras = Extras::All;
    const INVERTS: bool = true;
}

impl<C: Cpu> Sliced for BitLanes<C> {
    its_own_sums!();
    const EXTRAS: Extras = Extras::All;
    const INVERTS: bool = true;
}

impl<C: LookUps> Sliced for ByteLanes<C> {
    its_own_sums!();
    const INVERTS: bool = true;
}

impl<C: Cpu> Sliced for ShortPrimeLanes<C> {
    its_own_sums!();
    const INVERTS: bool = true;
}

#[cfg(target_arch = "x86_64")]
impl<const N: usize> Sliced for BinaryField<Vpclmul, N, N> {
    its_own_sums!();
    const EXTRAS: Extras = Extras::Dot;
}

impl<C: CarrylessPairs> Sliced for BinaryQuadratic<C> {
    its_own_sums!();
    const CONJUGATES: bool = true;

    #[inline(always)]
    fn conjugated(&self, a: &Self::Element) -> Self::Element {
        self.conjugate(a)
    }
}

/// A typed field whose elements stand for a kernel's blocks. Curve code is compiled over it.
pub(crate) trait Stored: Field<Element: ThreadSafe> + ThreadSafe {
    /// The most bytes of a block.
    const CAPACITY: usize;

    /// As [`Sliced::ENTERS_FOR_ONE_OPERATION`].
    const ENTERS_FOR_ONE_OPERATION: bool = true;

    /// Whether its square is any cheaper than its product, and so worth compiling too.
    const SQUARES: bool = true;

    /// Whether the conjugate over a subfield of index 2 takes no product.
    const CONJUGATES: bool = false;

    /// The bytes need not be aligned.
    fn load(&self, block: &[u8]) -> Self::Element;

    /// The bytes need not be aligned.
    fn store(&self, a: &Self::Element, block: &mut [u8]);

    /// The element whose block of `size` bytes `map` writes, given that of `a` and zeros.
    fn mapped(
        &self,
        a: &Self::Element,
        size: usize,
        map: &dyn Fn(&[u8], &mut [u8]),
    ) -> Self::Element {
        let mut image = None;
        in_two_blocks(size, &mut |block, result| {
            self.store(a, block);
            map(block, result);
            image = Some(self.load(result));
        });
        image.expect("the body has run")
    }

    /// The conjugate of `a`, if the field [has that](Self::CONJUGATES).
    fn conjugated(&self, _a: &Self::Element) -> Self::Element {
        unreachable!("it has no such conjugate")
    }

    /// `a` times a factor that is given as an integer and as an element.
    #[inline(always)]
    fn times_word(&self, a: &Self::Element, (_, factor): (u32, &Self::Element)) -> Self::Element {
        self.mul(a, factor)
    }
}

impl<C: Multiplier<Limb = u64>, const N: usize> Stored for LoosePrime<C, N> {
    const CAPACITY: usize = size_of::<[u64; N]>();

    #[inline(always)]
    fn load(&self, block: &[u8]) -> [u64; N] {
        bytemuck::pod_read_unaligned(block)
    }

    #[inline(always)]
    fn store(&self, a: &[u64; N], block: &mut [u8]) {
        block.copy_from_slice(bytes_of(&self.reduced(a)));
    }

    #[inline(always)]
    fn times_word(&self, a: &[u64; N], (factor, _): (u32, &[u64; N])) -> [u64; N] {
        self.times_limb(a, factor.into())
    }
}

impl<C: Multiplier<Limb = u64>> Stored for MersenneQuadratic<C> {
    const CAPACITY: usize = size_of::<[u64; 4]>();

    fn load(&self, block: &[u8]) -> Self::Element {
        self.import(&bytemuck::pod_read_unaligned(block))
    }

    fn store(&self, a: &Self::Element, block: &mut [u8]) {
        block.copy_from_slice(bytes_of(&self.export(a)));
    }
}

#[cfg(target_arch = "x86_64")]
impl Stored for WideQuintic {
    const CAPACITY: usize = size_of::<[u64; 5]>();

    fn load(&self, block: &[u8]) -> Self::Element {
        self.import(&bytemuck::pod_read_unaligned(block))
    }

    fn store(&self, a: &Self::Element, block: &mut [u8]) {
        block.copy_from_slice(bytes_of(&self.export(a)));
    }
}

#[inline(never)]
fn in_two_blocks(size: usize, body: &mut dyn FnMut(&mut [u8], &mut [u8])) {
    with_scratch(2 * size, |scratch| {
        let (first, second) = scratch.split_at_mut(size);
        body(first, second);
    });
}

impl<F: Sliced> Stored for F {
    const CAPACITY: usize = size_of::<F::Element>();
    const ENTERS_FOR_ONE_OPERATION: bool = <F as Sliced>::ENTERS_FOR_ONE_OPERATION;
    const SQUARES: bool = <F as Sliced>::SQUARES;
    const CONJUGATES: bool = <F as Sliced>::CONJUGATES;

    #[inline(always)]
    fn load(&self, block: &[u8]) -> F::Element {
        bytemuck::pod_read_unaligned(block)
    }

    #[inline(always)]
    fn store(&self, a: &F::Element, block: &mut [u8]) {
        block.copy_from_slice(bytes_of(a));
    }

    #[inline(always)]
    fn mapped(&self, a: &F::Element, _size: usize, map: &dyn Fn(&[u8], &mut [u8])) -> F::Element {
        let mut image = Zeroable::zeroed();
        map(bytes_of(a), bytes_of_mut(&mut image));
        image
    }

    #[inline(always)]
    fn conjugated(&self, a: &F::Element) -> F::Element {
        Sliced::conjugated(self, a)
    }
}
