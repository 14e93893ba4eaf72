//! Binary polynomials whose length is known only at run time.

use crate::arch::Carryless;
use crate::limb::Unsigned;

/// Adds `a * b` to `sum`, as far as that reaches.
pub fn add_product<C: Carryless>(cpu: C, a: &[C::Limb], b: &[C::Limb], sum: &mut [C::Limb]) {
    enter!(cpu, {
        let mut carry = cpu.word(C::Limb::ZERO);
        for (k, limb) in sum.iter_mut().enumerate().take(a.len() + b.len()) {
            let (start, end) = ((k + 1).saturating_sub(b.len()), a.len().min(k + 1));
            let mut column = cpu.zero_product();
            for (&a, &b) in a[start..end].iter().zip(b[k + 1 - end..k + 1 - start].iter().rev()) {
                column = cpu.xor_products(column, cpu.mul(cpu.word(a), cpu.word(b)));
            }
            *limb = *limb ^ cpu.limb(cpu.xor(cpu.low(column), carry), 0);
            carry = cpu.high(column);
        }
    });
}

/// As [`add_product`], in a time that depends on `public`: its zero limbs are free.
pub fn add_multiple<C: Carryless>(cpu: C, a: &[C::Limb], public: &[C::Limb], sum: &mut [C::Limb]) {
    enter!(cpu, {
        let factors = public.iter().enumerate().take(sum.len());
        for (j, &factor) in factors.filter(|&(_, &factor)| factor != C::Limb::ZERO) {
            let mut carry = cpu.word(C::Limb::ZERO);
            for (limb, &a) in sum[j..].iter_mut().zip(a) {
                let product = cpu.mul_by_public(cpu.word(a), cpu.word(factor));
                *limb = *limb ^ cpu.limb(cpu.xor(cpu.low(product), carry), 0);
                carry = cpu.high(product);
            }
            if let Some(limb) = sum.get_mut(j + a.len()) {
                *limb = *limb ^ cpu.limb(carry, 0);
            }
        }
    });
}

/// Writes `a * a` to twice as many limbs.
pub fn square<C: Carryless>(cpu: C, a: &[C::Limb], square: &mut [C::Limb]) {
    enter!(cpu, {
        for (pair, &limb) in square.as_chunks_mut().0.iter_mut().zip(a) {
            let product = cpu.square(cpu.word(limb));
            *pair = [cpu.limb(cpu.low(product), 0), cpu.limb(cpu.high(product), 0)];
        }
    });
}
