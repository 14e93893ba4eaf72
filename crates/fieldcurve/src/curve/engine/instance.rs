//! The curve code compiled for one type of field.

use std::sync::Arc;

use fieldcurve_core::Mask;
use fieldcurve_core::curve::{Affine, Curve, MontgomeryLadder};
use fieldcurve_core::field::Field;
use fieldcurve_core::internals::memcheck::revealed;
use fieldcurve_core::internals::{Coordinates, Frobenius, Twist};

use super::{
    Bare, Engine, FrobeniusMap, Ladder, MontgomeryForm, ScalarBytes, Table, table, workload,
};
use crate::kernel::{Buffer, Port};
use crate::workload::{Operation, Staged};

pub(super) trait ThreadSafe: Send + Sync + 'static {}
impl<T: Send + Sync + 'static> ThreadSafe for T {}

/// A curve that an engine can hold.
pub(super) trait Compiled:
    Curve<Field: Field<Element: ThreadSafe> + ThreadSafe> + ThreadSafe
{
}
impl<C: Curve<Field: Field<Element: ThreadSafe> + ThreadSafe> + ThreadSafe> Compiled for C {}

pub(super) struct Instance<C: Compiled> {
    pub(super) curve: C,
    pub(super) port: Port<C::Field>,
}

impl<C: Compiled> Instance<C> {
    pub(super) const LANES: usize = <C::Field as Field>::Mask::LANES;

    /// One point in each lane, and infinity in the spare ones.
    pub(super) fn pack(&self, points: &[&Bare]) -> Affine<C::Field> {
        let point = |lane: usize| points.get(lane)?.coordinates();
        if const { Self::LANES == 1 } {
            return point(0).map_or_else(
                || Affine::infinity(self.curve.field()),
                |[x, y]| Affine::new((self.port.load(x), self.port.load(y)), Mask::NONE),
            );
        }
        let blocks = self.port.blocks();
        let vector = |axis: usize| {
            self.port.load(&Buffer::filled(blocks.size, |block| {
                for (lane, point) in (0..points.len()).filter_map(|lane| Some((lane, point(lane)?)))
                {
                    blocks.set(block, lane, &Buffer::copy_of(point[axis]));
                }
            }))
        };
        Affine::new((vector(0), vector(1)), Mask::from_fn(|lane| point(lane).is_none()))
    }

    pub(super) fn unpack(
        &self,
        points: &Affine<C::Field>,
    ) -> impl Iterator<Item = Bare> + use<'_, C> {
        // A `Bare` shows by its length whether it is infinity. No key has that product.
        let (blocks, infinity) = (self.port.blocks(), revealed(points.is_infinity()));
        let [x, y] = [points.x(), points.y()].map(|vector| self.port.store(vector));
        (0..Self::LANES).map(move |lane| match infinity.lane_vartime(lane) {
            true => Bare::default(),
            false => Bare::new(&blocks.get(&x, lane), &blocks.get(&y, lane)),
        })
    }

    pub(super) fn first_lane(&self, points: &Affine<C::Field>) -> Bare {
        self.unpack(points).next().expect("there is a lane")
    }

    /// Lends `body` the `map` on this type of field.
    pub(super) fn with_frobenius<R>(
        &self,
        map: &FrobeniusMap,
        body: impl FnOnce(&Frobenius<'_, C::Field>) -> R,
    ) -> R {
        let (port, field) = (&self.port, self.curve.field());
        let conjugate = |axis: usize, a: &<C::Field as Field>::Element| match map.squarings() {
            _ if const { Self::LANES > 1 } => {
                port.mapped(a, |a, image| map.on_blocks()[axis].apply(a, image))
            }
            Some(count) => (1..count).fold(field.square(a), |a, _| field.square(&a)),
            None => (field.swapped(a).filter(|_| map.is_swap()))
                .unwrap_or_else(|| port.mapped(a, |a, image| map.write_conjugate(a, image))),
        };
        let twist = match Self::LANES {
            1 => map.twist(|constant| port.splat(constant)),
            _ => Twist::None,
        };
        body(&Frobenius { conjugate: &conjugate, twist })
    }
}

impl<C: Compiled> Engine for Instance<C> {
    fn contains(&self, x: &[u8], y: &[u8]) -> bool {
        self.curve.point(self.port.load(x), self.port.load(y)).1.all_vartime()
    }

    fn negate(&self, p: &Bare) -> Bare {
        self.first_lane(&self.curve.negate_affine(&self.pack(&[p])))
    }

    fn add(&self, p: &Bare, q: &Bare) -> Bare {
        self.first_lane(&self.curve.add_affine(&self.pack(&[p]), &self.pack(&[q])))
    }

    fn montgomery_ladder(self: Arc<Self>, form: &MontgomeryForm) -> Ladder {
        let [a2, e, s] =
            [&form.a2, &form.e, &form.s].map(|constant| self.port.load(&constant.value));
        let ladder = MontgomeryLadder::new(self.port.field.clone(), &a2, e, s);
        Box::new(move |p, k| self.first_lane(&ladder.mul(&self.pack(&[p]), &[k])))
    }

    fn table(
        self: Arc<Self>,
        coordinates: Coordinates,
        map: Option<Arc<FrobeniusMap>>,
    ) -> Box<dyn Table> {
        Box::new(table::Entries { instance: self, coordinates, map, points: Vec::new() })
    }

    fn workload(
        self: Arc<Self>,
        operation: Operation,
        generator: &Bare,
        points: &[[&Bare; 2]],
        scalars: ScalarBytes,
    ) -> Box<dyn Staged<Bare>> {
        workload::new(self, operation, generator, points, scalars)
    }
}
