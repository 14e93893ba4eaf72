//! An extension of a 32-bit prime whose elements are at least one vector long.

use bytemuck::{cast_slice, cast_slice_mut};
use fieldcurve_core::Mask;
use fieldcurve_core::arch::Simd;
use fieldcurve_core::field::{Field, LanePrime, WordPrime};

use super::arithmetic::{Arithmetic, places};
use super::leaf::Leaf;
use super::storage::look_up;
use super::vector_words::VectorWords;
use super::with_scratch;

/// From this degree on, a modulus of a few terms is cheaper to reduce by term by term.
const LEAST_SPARSE_DEGREE: usize = 20;

pub(super) struct VectorExtension<S: Simd> {
    coefficients: VectorWords<S>,
    degree: usize,
    tail: Tail,
}

enum Tail {
    Binomial(u32),
    /// Lowest degree first.
    Linear([u32; 2]),
    /// z^n to z^(2n-2), reduced.
    Powers(Vec<u32>),
}

impl<S: Simd> VectorExtension<S> {
    /// The ring in which z^n is `tail`, if this is the kernel for that.
    pub(super) fn new(
        single: WordPrime<u32>,
        lanes: LanePrime<S, true>,
        tail: &[u32],
    ) -> Option<Self> {
        let (degree, terms) = (tail.len(), tail[1..].iter().filter(|&&term| term != 0).count());
        let lane_count = <LanePrime<S, true> as Field>::Mask::LANES;
        let is_linear = terms == 1 && tail[1] != 0 && degree > lane_count;
        let longest_sum = if terms == 0 || is_linear { degree } else { 2 * degree };
        let is_sparse = terms == 1 && !is_linear && degree >= LEAST_SPARSE_DEGREE;
        if degree < lane_count || longest_sum > LanePrime::<S, true>::MOST_TERMS || is_sparse {
            return None;
        }
        let times_z = |power: &Vec<u32>| {
            let shifted = [0].iter().chain(power);
            let reduced = |(low, term)| single.add(low, &single.mul(&power[degree - 1], term));
            Some(shifted.zip(tail).map(reduced).collect())
        };
        let powers = std::iter::successors(Some(tail.to_vec()), times_z).take(degree - 1);
        let tail = match terms {
            0 => Tail::Binomial(tail[0]),
            _ if is_linear => Tail::Linear([tail[0], tail[1]]),
            _ => Tail::Powers(powers.flatten().collect()),
        };
        Some(Self { coefficients: VectorWords { single: Leaf(single), lanes }, degree, tail })
    }
}

impl<S: Simd> Arithmetic for VectorExtension<S> {
    fn size(&self) -> usize {
        self.degree * size_of::<u32>()
    }

    fn add_assign(&self, a: &mut [u8], b: &[u8]) {
        self.coefficients.add_assign(a, b);
    }

    fn sub_assign(&self, a: &mut [u8], b: &[u8]) {
        self.coefficients.sub_assign(a, b);
    }

    fn mul(&self, a: &[u8], b: &[u8], products: &mut [u8]) {
        let (lanes, size) = (&self.coefficients.lanes, self.size());
        let room = if matches!(self.tail, Tail::Powers(_)) { 4 } else { 2 };
        with_scratch(room * size + size_of::<u32>(), |scratch| {
            enter!(lanes, {
                for at in places(a.len(), size) {
                    let operands = [cast_slice(&a[at.clone()]), cast_slice(&b[at.clone()])];
                    let (product, scratch) =
                        (cast_slice_mut(&mut products[at]), cast_slice_mut(scratch));
                    match &self.tail {
                        Tail::Binomial(w) => lanes.mul_binomial(*w, operands, product, scratch),
                        Tail::Linear(tail) => lanes.mul_trinomial(tail, operands, product, scratch),
                        Tail::Powers(powers) => lanes.mul_dense(powers, operands, product, scratch),
                    }
                }
            })
        });
    }

    fn square(&self, a: &[u8], squares: &mut [u8]) {
        self.mul(a, a, squares);
    }

    fn zero_lanes(&self, a: &[u8]) -> u32 {
        self.coefficients.zero_lanes(a)
    }

    fn look_up(&self, table: &[u8], index: usize, entry: &mut [u8]) {
        enter!(self.coefficients.lanes, look_up(table, index, entry));
    }
}
