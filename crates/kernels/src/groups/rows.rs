//! A point with its tables.

use std::sync::{Arc, OnceLock};

use fieldcurve_core::Scalar;
use fieldcurve_core::group::{self, Row, scalars_of};
use fieldcurve_core::internals::{Glv, OddMultiples, Split, mul_add_vartime};

use super::instance::{Instance, MaskOf, load};
use super::model::Model;
use crate::erased::Stored;
use crate::interface::{FixedBase, PointBlocks, RawPoint, Schedule};

/// With so many, a public scalar takes an addition for every twelve bits. They take less to make than the rows.
const ODD_MULTIPLES: usize = 512;

/// Each row has `N` multiples.
pub(super) struct Rows<G: Model, const N: usize> {
    instance: Arc<Instance<G>>,
    rows: Vec<Row<G::Affine, N>>,
    order_bits: usize,
    odd_multiples: OnceLock<Vec<G::Affine>>,
}

impl<G: Model, const N: usize> Rows<G, N> {
    pub(super) fn new(
        instance: Arc<Instance<G>>,
        base: &PointBlocks,
        bits: usize,
        order_bits: usize,
    ) -> Self {
        let count = Row::<G::Affine, N>::needed_for(bits);
        let mut rows = Vec::with_capacity(count);
        for row in Row::of_any_length(&instance.group, &load(&instance.group, base, 0)) {
            rows.push(row);
            if rows.len() == count {
                break;
            }
        }
        Self { instance, rows, order_bits, odd_multiples: OnceLock::new() }
    }

    fn table(&self) -> group::FixedBase<'_, G, N> {
        group::FixedBase::new(&self.instance.group, &self.rows).with_order_bits(self.order_bits)
    }

    fn odd_multiples(&self) -> Vec<G::Affine> {
        let (instance, mut sums) = (&*self.instance, Vec::with_capacity(ODD_MULTIPLES));
        let group = &instance.group;
        sums.push(group.to_projective(self.table().base()));
        let twice = instance.to_affine(&group.double_times(&sums[0], 1));
        for index in 1..ODD_MULTIPLES {
            sums.push(group.add_mixed_vartime(&sums[index - 1], &twice));
        }
        let (mut blocks, mut multiples) =
            (PointBlocks::of_size(instance.size, ODD_MULTIPLES), Vec::with_capacity(ODD_MULTIPLES));
        instance.replace(&mut blocks, &|_, index| sums[index].clone());
        for index in 0..ODD_MULTIPLES {
            multiples.push(load(group, &blocks, index));
        }
        multiples
    }
}

impl<G: Model, const N: usize> FixedBase for Rows<G, N> {
    fn mul(&self, products: &mut PointBlocks, scalars: &[Scalar<'_>], schedule: Schedule) {
        let (instance, table) = (&*self.instance, self.table());
        match schedule {
            Schedule::Affine if G::IS_WEIERSTRASS => {
                instance.group.mul_base_affine(products, &table, scalars)
            }
            _ => instance
                .replace(products, &|_, index| table.mul(scalars_of::<MaskOf<G>>(scalars, index))),
        }
    }

    fn mul_add_vartime(
        &self,
        beta: &[u8],
        u: Split<'_>,
        q: &RawPoint,
        v: Split<'_>,
    ) -> Option<RawPoint> {
        if const { Instance::<G>::LANES > 1 || G::HAS_LADDER } {
            return None;
        }
        let (instance, group) = (&*self.instance, &self.instance.group);
        let multiples = OddMultiples {
            entries: self.odd_multiples.get_or_init(|| self.odd_multiples()),
            stride: 1,
        };
        let map = Glv { beta: group.field().load(beta) };
        let sum =
            mul_add_vartime(group, G::glv(&map), (multiples, u), (&instance.load_point(q), v));
        Some(instance.raw_point(&instance.to_affine(&sum)))
    }
}
