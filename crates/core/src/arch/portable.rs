//! The primitives in plain integer arithmetic: the twin that each tuned kernel is held against.

use core::marker::PhantomData;

use super::Cpu;
use super::primitives::{CarrylessOps, CpuOps, MultiplierOps};
use crate::limb::{Limb, NativeLimb, Unsigned};
use crate::mask::Bit;
use crate::unroll::short_loop;

/// Any processor, working in limbs of type `L`.
#[derive(Clone, Copy, Debug)]
pub struct Portable<L = NativeLimb>(PhantomData<L>);

impl<L: Limb> Portable<L> {
    /// There is nothing to detect.
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl<L: Limb> Default for Portable<L> {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: Limb> Cpu for Portable<L> {
    const NAME: &'static str = "portable";
}

impl<L: Limb> CpuOps for Portable<L> {
    type Limb = L;

    #[inline]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

impl<L: Limb> MultiplierOps for Portable<L> {}

impl<L: Limb> CarrylessOps for Portable<L> {
    type Word = L;
    type Product = L::Double;
    type Mask = Bit;

    #[inline(always)]
    fn word(self, limb: L) -> L {
        limb
    }

    #[inline(always)]
    fn limb(self, word: L, _lane: usize) -> L {
        word
    }

    #[inline(always)]
    fn xor(self, a: L, b: L) -> L {
        a ^ b
    }

    #[inline(always)]
    fn or(self, a: L, b: L) -> L {
        a | b
    }

    #[inline(always)]
    fn is_zero(self, a: L) -> Bit {
        Bit::new(a == L::ZERO)
    }

    #[inline(always)]
    fn select(self, bit: Bit, if_set: L, if_clear: L) -> L {
        L::select(bit, if_set, if_clear)
    }

    #[inline(always)]
    fn zero_product(self) -> L::Double {
        L::Double::ZERO
    }

    #[inline(always)]
    fn xor_products(self, a: L::Double, b: L::Double) -> L::Double {
        a ^ b
    }

    #[inline(always)]
    fn low(self, product: L::Double) -> L {
        L::split(product).0
    }

    #[inline(always)]
    fn high(self, product: L::Double) -> L {
        L::split(product).1
    }

    /// Integer products with holes. Each operand is split into the bits at positions i modulo 4,
    /// so a column of an integer product has three spare bits above it, and carries stay out of
    /// the next column while it sums at most 15 terms. A 64-bit limb would bring 16, so its top
    /// four bits are multiplied apart. Cost: 16 integer products for 32 bits, 20 for 64.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn mul(self, a: L, b: L) -> L::Double {
        let comb = L::truncate(0x1111_1111_1111_1111);
        let a_top = a & L::truncate(0xf << 60);
        let a_rest = a ^ a_top;
        let mut product = L::Double::ZERO;
        short_loop!(residue in 0..4 => {
            let mut columns = L::Double::ZERO;
            short_loop!(i in 0..4 => {
                columns =
                    columns ^ (a_rest & comb << i).mul_wide(b & comb << ((4 + residue - i) % 4));
            });
            let top = a_top.mul_wide(b & comb << residue);
            product = product ^ top ^ (columns & L::join(comb, comb) << residue);
        });
        product
    }

    /// Squaring puts a zero between each two bits.
    #[inline]
    fn square(self, a: L) -> L::Double {
        let spread = |mut half: L| {
            let steps = [
                (16, 0x0000_ffff_0000_ffff),
                (8, 0x00ff_00ff_00ff_00ff),
                (4, 0x0f0f_0f0f_0f0f_0f0f),
                (2, 0x3333_3333_3333_3333),
                (1, 0x5555_5555_5555_5555),
            ];
            short_loop!(i in 0..5 => {
                let (shift, kept) = steps[i];
                half = (half | half << shift) & L::truncate(kept);
            });
            half
        };
        let half = L::BITS / 2;
        L::join(spread(a << half >> half), spread(a >> half))
    }

    /// One shift for each term of `public`.
    #[inline]
    fn mul_by_public(self, a: L, public: L) -> L::Double {
        let mut product = L::Double::ZERO;
        let mut terms = public.to_u64();
        while terms != 0 {
            product = product ^ L::join(a, L::ZERO) << terms.trailing_zeros() as usize;
            terms &= terms - 1;
        }
        product
    }
}

impl<L: Limb> super::FoldingOps for Portable<L> {}
