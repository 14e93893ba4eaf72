//! The multiplications in a group, compiled for one model over one type of field.
//!
//! All that does not need the type, such as packing points and choosing a schedule, is left to the
//! caller. Loops run over indices, as each adapter of an iterator would be compiled for each instance.

#![allow(clippy::needless_range_loop)]

use std::sync::Arc;

use fieldcurve_core::field::Field;
use fieldcurve_core::group::{CurveGroup, scalars_of};
use fieldcurve_core::internals::{
    AffineLaw, Fraction, Frobenius, Interpreter, Split, Sum, Twist, abscissa_of_multiple,
    divide_all, mul_split,
};
use fieldcurve_core::{Mask, Scalar};

use super::model::Model;
use super::rows::Rows;
use super::wiped::Wiped;
use crate::erased::Stored;
use crate::interface::{
    Chain, FixedBase, FrobeniusMap, GroupKernel, Inlining, Kernel, PointBlocks, RawPoint, Schedule,
};

type Element<G> = <<G as CurveGroup>::Field as Field>::Element;
pub(super) type MaskOf<G> = <<G as CurveGroup>::Field as Field>::Mask;

type Map<'a, G> = Option<&'a Frobenius<'a, <G as CurveGroup>::Field>>;

pub(crate) struct Instance<G> {
    pub(super) group: G,
    inlining: Inlining,
    /// The bytes of a block of coordinates.
    pub(super) size: usize,
}

pub(super) fn load<G: Model>(group: &G, points: &PointBlocks, index: usize) -> G::Affine {
    let (field, ([x, y], identities)) = (group.field(), points.get(index));
    group.with_coordinates([field.load(x), field.load(y)], Mask::from_bits(identities))
}

pub(super) fn store<G: Model>(group: &G, p: &G::Affine, points: &mut PointBlocks, index: usize) {
    let (([x, y], is_identity), (blocks, identities)) =
        (group.coordinates(p), points.get_mut(index));
    let [x_block, y_block] = blocks;
    group.field().store(&x, x_block);
    group.field().store(&y, y_block);
    *identities = is_identity.to_bits();
}

impl<G: Model> Instance<G> {
    pub(super) const LANES: usize = MaskOf::<G>::LANES;

    pub(crate) fn new(group: G, kernel: &Kernel, inlining: Inlining) -> Self {
        Self { group, inlining, size: kernel.blocks_for::<MaskOf<G>>().size }
    }

    pub(super) fn load_point(&self, p: &RawPoint) -> G::Affine {
        let (group, field) = (&self.group, self.group.field());
        match p.coordinates() {
            Some([x, y]) => group.with_coordinates([field.load(x), field.load(y)], Mask::NONE),
            None => group.affine_identity(),
        }
    }

    pub(super) fn raw_point(&self, p: &G::Affine) -> RawPoint {
        let mut block = PointBlocks::of_size(self.size, 1);
        store(&self.group, p, &mut block, 0);
        block.point(0)
    }

    #[inline(never)]
    pub(super) fn to_affine(&self, p: &G::Projective) -> G::Affine {
        self.group.to_affine(p)
    }

    /// Replaces each block of `points` by its `product`, with one inversion for all.
    pub(super) fn replace(
        &self,
        points: &mut PointBlocks,
        product: &dyn Fn(&PointBlocks, usize) -> G::Projective,
    ) {
        let (group, count) = (&self.group, points.count());
        if count == 1 {
            return store(group, &self.to_affine(&product(points, 0)), points, 0);
        }
        let (mut products, mut inverses) =
            (Wiped::with_capacity(count), Wiped::with_capacity(count));
        for index in 0..count {
            products.push(product(points, index));
            inverses.push(Fraction::reciprocal(group.field(), group.denominator(&products[index])));
        }
        divide_all(group.field(), &mut inverses);
        for index in 0..count {
            store(
                group,
                &group.divided(&products[index], inverses[index].quotient()),
                points,
                index,
            );
        }
    }

    /// The q-th power of the coordinate on `axis`.
    fn conjugate(&self, map: &FrobeniusMap, axis: usize, a: &Element<G>) -> Element<G> {
        let field = self.group.field();
        if const { Self::LANES > 1 } {
            return field.mapped(a, self.size, &|a, image| map.on_blocks()[axis].apply(a, image));
        }
        if map.is_linear() {
            return a.clone();
        }
        if const { G::Field::CONJUGATES } && map.is_involution() {
            return field.conjugated(a);
        }
        field.mapped(a, self.size, &|a, image| map.write_conjugate(a, image))
    }

    /// Lends `body` the `map` on this type of point.
    fn with_map(&self, map: Option<&FrobeniusMap>, body: &mut dyn FnMut(Map<'_, G>)) {
        if const { !G::IS_WEIERSTRASS } {
            return body(None);
        }
        let (field, Some(map)) = (self.group.field(), map) else { return body(None) };
        let twist = match map.twist() {
            // The maps on blocks take on its factors.
            _ if const { Self::LANES > 1 } => Twist::None,
            Twist::None => Twist::None,
            Twist::Scale(for_x, for_y) => Twist::Scale(field.load(for_x), field.load(for_y)),
            Twist::Shear(s) => Twist::Shear(field.load(s)),
        };
        let conjugate = &|axis, a: &Element<G>| self.conjugate(map, axis, a);
        body(Some(&Frobenius {
            conjugate,
            squarings: map.squarings().filter(|_| Self::LANES == 1),
            twist,
        }));
    }

    pub(super) fn run_chain(
        &self,
        table: &PointBlocks,
        map: Option<&FrobeniusMap>,
        chain: Chain<'_>,
        affine_law: Option<&dyn AffineLaw<G>>,
    ) -> PointBlocks {
        let (group, mut sums) = (&self.group, Vec::with_capacity(chain.sums));
        for _ in 0..chain.sums {
            sums.push(Sum::Empty);
        }
        self.with_map(map, &mut |map| {
            let (table, map) = (&|entry| load(group, table, entry), map.and_then(G::frobenius));
            let interpreter =
                Interpreter { group, affine_law, table, map, is_secret: chain.is_secret };
            for (target, instruction) in &mut *chain.instructions {
                interpreter.run_vartime(&mut sums, target, instruction);
            }
        });

        let (sums, mut inverses) = (&sums[..chain.results], Wiped::with_capacity(chain.results));
        for sum in sums {
            if let Sum::Projective(p) = sum {
                inverses.push(Fraction::reciprocal(group.field(), group.denominator(p)));
            }
        }
        divide_all(group.field(), &mut inverses);
        let (mut results, mut divided) = (PointBlocks::of_size(self.size, sums.len()), 0);
        for index in 0..sums.len() {
            match &sums[index] {
                Sum::Empty => {}
                Sum::Affine(p) => store(group, p, &mut results, index),
                Sum::Projective(p) => {
                    store(
                        group,
                        &group.divided(p, inverses[divided].quotient()),
                        &mut results,
                        index,
                    );
                    divided += 1;
                }
            }
        }
        results
    }
}

impl<G: Model> GroupKernel for Instance<G> {
    fn inlining(&self) -> Inlining {
        self.inlining
    }

    fn lanes(&self) -> usize {
        Self::LANES
    }

    fn is_paired(&self) -> bool {
        self.group.is_paired()
    }

    fn slot_size(&self) -> usize {
        G::SLOT_SIZE
    }

    fn mul(
        &self,
        points: &mut PointBlocks,
        scalars: Split<'_>,
        map: Option<&FrobeniusMap>,
        schedule: Schedule,
    ) {
        let group = &self.group;
        if !G::IS_WEIERSTRASS || schedule == Schedule::Projective {
            self.replace(points, &|points, index| {
                group
                    .mul(&load(group, points, index), scalars_of::<MaskOf<G>>(scalars.parts, index))
            });
        } else if const { G::IS_WEIERSTRASS } {
            self.with_map(map, &mut |psi| match schedule {
                Schedule::Affine => group.mul_affine(points, scalars, psi.and_then(G::frobenius)),
                _ => self.replace(points, &|points, index| {
                    let (p, scalars) = (load(group, points, index), (scalars, index));
                    if const { Self::LANES == 1 && G::HAS_LADDER }
                        && let Some(product) =
                            psi.and_then(|psi| group.mul_member(psi, &p, scalars))
                    {
                        return product;
                    }
                    mul_split(group, psi.and_then(G::frobenius), &p, scalars)
                }),
            });
        }
    }

    /// Reading a longer row pays where an entry is short and an addition is long.
    fn fixed_base(
        self: Arc<Self>,
        base: &PointBlocks,
        bits: usize,
        order_bits: usize,
    ) -> Box<dyn FixedBase> {
        if const { Self::LANES == 1 && !G::HAS_LADDER } {
            Box::new(Rows::<G, 32>::new(self, base, bits, order_bits))
        } else {
            Box::new(Rows::<G, 16>::new(self, base, bits, order_bits))
        }
    }

    fn run_vartime(
        &self,
        table: &PointBlocks,
        map: Option<&FrobeniusMap>,
        chain: Chain<'_>,
    ) -> PointBlocks {
        if const { Self::LANES > 1 } {
            unreachable!("a chain runs on one lane")
        } else {
            self.run_chain(table, map, chain, None)
        }
    }

    fn write_abscissa(
        &self,
        (word, factor): (u32, &[u8]),
        u: &[u8],
        k: Scalar<'_>,
        product: &mut [u8],
    ) {
        if const { Self::LANES > 1 || G::IS_WEIERSTRASS } {
            unreachable!("only an Edwards curve has this ladder, on one lane")
        } else {
            let field = self.group.field();
            let factor = (word, &field.load(factor));
            let abscissa = abscissa_of_multiple(
                field,
                #[inline(always)]
                |a| field.times_word(a, factor),
                &field.load(u),
                k,
            );
            field.store(&abscissa, product);
        }
    }
}
