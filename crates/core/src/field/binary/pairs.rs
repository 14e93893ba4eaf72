//! A binary field in two lanes, on a processor that multiplies two limbs as fast as one.

use super::BinaryField;
use super::reduction::Columns;
use crate::arch::{Carryless, CarrylessOps, Cpu, CpuOps, PairOps, WithPairOps};
use crate::field::pairs::{Pairs, WithPairs};
use crate::limb::Unsigned;
use crate::mask::{Bit, LaneMask, Mask};

/// A word is the low limb of each lane, and the high limb means nothing.
#[derive(Clone, Copy)]
pub(super) struct TwoLanes<P>(pub(super) P);

impl<P: PairOps> Cpu for TwoLanes<P> {
    const NAME: &'static str = "two lanes";
}

impl<P: PairOps> CpuOps for TwoLanes<P> {
    type Limb = u64;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.enter(body)
    }
}

impl<P: PairOps> CarrylessOps for TwoLanes<P> {
    type Word = P::Pair;
    type Product = P::Pair;
    type Mask = LaneMask<2>;

    #[inline(always)]
    fn word(self, limb: u64) -> P::Pair {
        self.0.twice([limb; 2])
    }

    #[inline(always)]
    fn limb(self, word: P::Pair, lane: usize) -> u64 {
        self.0.unpair(word)[lane][0]
    }

    #[inline(always)]
    fn xor(self, a: P::Pair, b: P::Pair) -> P::Pair {
        self.0.xor(a, b)
    }

    #[inline(always)]
    fn or(self, a: P::Pair, b: P::Pair) -> P::Pair {
        self.0.blend(a, a, b)
    }

    #[inline(always)]
    fn is_zero(self, a: P::Pair) -> LaneMask<2> {
        LaneMask::from_fn(|lane| self.limb(a, lane) == 0)
    }

    #[inline(always)]
    fn select(self, mask: LaneMask<2>, if_set: P::Pair, if_clear: P::Pair) -> P::Pair {
        let lane = |lane: u32| [u64::mask(Bit::new(mask.to_bits() >> lane & 1 != 0)); 2];
        self.0.blend(self.0.pair([lane(0), lane(1)]), if_set, if_clear)
    }

    #[inline(always)]
    fn zero_product(self) -> P::Pair {
        self.word(0)
    }

    #[inline(always)]
    fn xor_products(self, a: P::Pair, b: P::Pair) -> P::Pair {
        self.0.xor(a, b)
    }

    #[inline(always)]
    fn low(self, product: P::Pair) -> P::Pair {
        product
    }

    #[inline(always)]
    fn high(self, product: P::Pair) -> P::Pair {
        self.0.high_limbs(product, product)
    }

    #[inline(always)]
    fn mul(self, a: P::Pair, b: P::Pair) -> P::Pair {
        self.0.mul_low(a, b)
    }

    #[inline(always)]
    fn shifted(self, a: P::Pair, bits: u8) -> [P::Pair; 2] {
        self.0.shifted(a, bits)
    }
}

/// Does `work` in the pairs of `field`.
pub(super) struct InPairs<'a, C: Carryless, const N: usize, const T: usize, W> {
    pub(super) field: &'a BinaryField<C, N, T>,
    pub(super) work: W,
}

impl<C, const N: usize, const T: usize, W> WithPairOps for InPairs<'_, C, N, T, W>
where
    C: Carryless,
    W: WithPairs<[C::Word; N]>,
{
    type Output = W::Output;

    fn run<P: PairOps>(self, cpu: P) -> W::Output {
        let BinaryField { cpu: single, degree, tail_limbs, shifts, has_terms, tail, reciprocal } =
            *self.field;
        let cpu = TwoLanes(cpu);
        let twice = |words: [C::Word; T]| words.map(|word| cpu.word(single.limb(word, 0).to_u64()));
        let (tail, reciprocal) = (twice(tail), twice(reciprocal));
        let field = BinaryField { cpu, degree, tail_limbs, shifts, has_terms, tail, reciprocal };
        self.work.run(&BinaryPairs { single, field })
    }
}

struct BinaryPairs<C, P: PairOps, const N: usize, const T: usize> {
    single: C,
    field: BinaryField<TwoLanes<P>, N, T>,
}

impl<C: Carryless, P: PairOps, const N: usize, const T: usize> Pairs<[C::Word; N]>
    for BinaryPairs<C, P, N, T>
{
    type Pair = [P::Pair; N];
    type Field = BinaryField<TwoLanes<P>, N, T>;

    #[inline(always)]
    fn field(&self) -> &Self::Field {
        &self.field
    }

    #[inline(always)]
    fn pair(&self, lanes: [&[C::Word; N]; 2]) -> Self::Pair {
        let limb = |word| [self.single.limb(word, 0).to_u64(), 0];
        core::array::from_fn(|i| self.field.cpu.0.pair(lanes.map(|lane| limb(lane[i]))))
    }

    fn unpair(&self, a: &Self::Pair) -> [[C::Word; N]; 2] {
        let word = |limb| self.single.word(C::Limb::truncate(limb));
        [0, 1].map(|lane| a.map(|pair| word(self.field.cpu.limb(pair, lane))))
    }

    #[inline(always)]
    fn lanes<const I: usize, const J: usize>(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        let mut mixed = *a;
        for (word, &other) in mixed.iter_mut().zip(b) {
            *word = self.field.cpu.0.lanes::<I, J>(*word, other);
        }
        mixed
    }

    #[inline(always)]
    fn select(&self, bit: Bit, if_set: &Self::Pair, if_clear: &Self::Pair) -> Self::Pair {
        let cpu = self.field.cpu.0;
        let (mask, mut chosen) = (cpu.twice([u64::mask(bit); 2]), *if_clear);
        for (word, &other) in chosen.iter_mut().zip(if_set) {
            *word = cpu.blend(mask, other, *word);
        }
        chosen
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.field.reduce(Columns::product(self.field.cpu, a, b))
    }

    #[inline(always)]
    fn square(&self, a: &Self::Pair) -> Self::Pair {
        self.field.reduce(Columns::square(self.field.cpu, a))
    }

    #[inline(always)]
    fn mul_add_square(&self, a: &Self::Pair, b: &Self::Pair, c: &Self::Pair) -> Self::Pair {
        let mut columns = Columns::square(self.field.cpu, c);
        columns.add_product(a, b);
        self.field.reduce(columns)
    }
}
