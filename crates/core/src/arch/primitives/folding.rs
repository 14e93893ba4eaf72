//! Integers of `N` limbs modulo B^N - c, where B is the range of a limb and c is below half of that.

use super::MultiplierOps;
use crate::limb::Unsigned;
use crate::mask::Bit;

/// A carry out of the limbs is worth `c`, and is folded back in. Any limbs are an operand, and `N` is at least 3.
pub trait FoldingOps: MultiplierOps {
    /// A second carry leaves less than `c`, so the lowest limb has room for it.
    #[inline(always)]
    fn add_folded<const N: usize>(
        self,
        mut a: [Self::Limb; N],
        b: &[Self::Limb; N],
        c: Self::Limb,
    ) -> [Self::Limb; N] {
        let first = self.add_assign(&mut a, b);
        let second = self.add_assign(&mut a, &worth::<_, N>(first, c));
        a[0] = a[0].add_carry(worth::<_, N>(second, c)[0], false).0;
        a
    }

    #[inline(always)]
    fn sub_folded<const N: usize>(
        self,
        mut a: [Self::Limb; N],
        b: &[Self::Limb; N],
        c: Self::Limb,
    ) -> [Self::Limb; N] {
        let first = self.sub_assign(&mut a, b);
        let second = self.sub_assign(&mut a, &worth::<_, N>(first, c));
        a[0] = a[0].sub_borrow(worth::<_, N>(second, c)[0], false).0;
        a
    }

    /// Folds in a `top` limb below half of the range. If that carries, only the two lowest limbs are left, with room.
    #[inline(always)]
    fn fold_limb<const N: usize>(
        self,
        (mut low, top): ([Self::Limb; N], Self::Limb),
        c: Self::Limb,
    ) -> [Self::Limb; N] {
        let mut term = [Self::Limb::ZERO; N];
        (term[0], term[1]) = self.mul_wide(top, c);
        let carry = self.add_assign(&mut low, &term);
        self.add_assign(&mut low[..2], &worth::<_, 2>(carry, c));
        low
    }

    /// Folds in the high half of a product.
    #[inline(always)]
    fn fold<const N: usize>(
        self,
        [mut low, high]: [[Self::Limb; N]; 2],
        c: Self::Limb,
    ) -> [Self::Limb; N] {
        let top = self.add_row::<N>(&mut low, c, &high);
        self.fold_limb((low, top), c)
    }
}

/// What a `carry` is worth, in limbs.
#[inline(always)]
fn worth<L: Unsigned, const N: usize>(carry: bool, c: L) -> [L; N] {
    let mut limbs = [L::ZERO; N];
    limbs[0] = c & L::mask(Bit::new(carry));
    limbs
}
