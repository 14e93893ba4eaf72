//! A curve on its kernels, behind an interface of plain integers.

use std::sync::OnceLock;

use fieldcurve_core::curve::batch::{self, Slot};
use fieldcurve_core::curve::{Affine, Curve, FixedBase, Row};
use fieldcurve_core::field::{Encoding, Field};
use fieldcurve_core::{Mask, Scalar};
use num_bigint::BigUint;

use super::{Coordinates, CurveDefinition, KernelInfo, Operands, Operation, Workload, workload};

/// The coarse operations of a curve. Coordinates are below the field's order, and those to be
/// multiplied lie on the curve. `None` is the point at infinity.
pub(crate) trait Engine: Send + Sync {
    fn contains(&self, point: &Coordinates) -> bool;

    /// How many points share their inversions at most.
    fn batch_capacity(&self) -> usize;

    /// Each point times its scalar, on this thread.
    fn mul(&self, scalars: &[BigUint], points: &[&Coordinates]) -> Vec<Option<Coordinates>>;

    /// The generator times each scalar, on this thread.
    fn mul_generator(&self, scalars: &[BigUint]) -> Vec<Option<Coordinates>>;

    fn workload(&self, operation: Operation, operands: &[Operands]) -> Box<dyn Workload + '_>;
}

pub(super) trait ThreadSafe: Send + Sync + 'static {}
impl<T: Send + Sync + 'static> ThreadSafe for T {}

/// A curve that an [`Engine`] can hold.
pub(super) trait Kernel:
    Curve<Field: Encoding<Element: ThreadSafe> + ThreadSafe> + ThreadSafe
{
}
impl<C: Curve<Field: Encoding<Element: ThreadSafe> + ThreadSafe> + ThreadSafe> Kernel for C {}

type MaskOf<C> = <<C as Curve>::Field as Field>::Mask;

/// The working space of a batch stays within half of a small level 2 cache.
const BATCH_BYTES: usize = 256 << 10;

/// One curve on two kernels: the fastest for one point, and the fastest for many.
pub(super) struct Kernels<S: Kernel, L: Kernel> {
    pub(super) single: Tabled<S>,
    pub(super) lanes: Tabled<L>,
    definition: CurveDefinition,
}

impl<S: Kernel, L: Kernel> Kernels<S, L> {
    /// The fewest multiples of the generator that are faster together than one by one. A step of
    /// a batch costs an inversion: two full vectors pay for one in an extension, and fields
    /// without lanes have inversions of about 250 products.
    const SMALLEST_BATCH: usize = if Tabled::<L>::LANES > 1 { 2 * Tabled::<L>::LANES } else { 96 };

    /// Whether `count` general points are faster together. Without lanes they gain less than the
    /// generator does, and nothing over the ladder of a binary curve.
    fn pays_to_batch(&self, count: usize) -> bool {
        match Tabled::<L>::LANES {
            1 => {
                !self.definition.field.definition().is_binary() && count >= 2 * Self::SMALLEST_BATCH
            }
            _ => count >= Self::SMALLEST_BATCH,
        }
    }

    pub(super) fn new(single: S, lanes: L, definition: &CurveDefinition) -> Self {
        Self {
            single: Tabled::new(single, definition),
            lanes: Tabled::new(lanes, definition),
            definition: definition.clone(),
        }
    }

    pub(super) fn into_choice(
        self,
        variant: &'static str,
        instructions: &'static str,
    ) -> (Box<dyn Engine>, KernelInfo) {
        (Box::new(self), KernelInfo { variant, instructions, lanes: Tabled::<L>::LANES })
    }

    /// The length of the equal pieces that `count` points are cut into.
    pub(super) fn piece_length(&self, count: usize) -> usize {
        let pieces = count.div_ceil(self.batch_capacity()).max(1);
        count.div_ceil(pieces).max(1).next_multiple_of(Tabled::<L>::LANES)
    }
}

impl<S: Kernel, L: Kernel> Engine for Kernels<S, L> {
    fn contains(&self, (x, y): &Coordinates) -> bool {
        let curve = &self.single.curve;
        curve.point(decode(curve.field(), x), decode(curve.field(), y)).1.all_vartime()
    }

    fn batch_capacity(&self) -> usize {
        (BATCH_BYTES / size_of::<Slot<L::Field>>()).max(1) * Tabled::<L>::LANES
    }

    fn mul(&self, scalars: &[BigUint], points: &[&Coordinates]) -> Vec<Option<Coordinates>> {
        let bytes = ScalarBytes::new(scalars);
        let scalars = bytes.scalars();
        if !self.pays_to_batch(scalars.len()) {
            let Tabled { curve, .. } = &self.single;
            let product = |(&point, scalar)| {
                let product = curve.mul(&self.single.pack(&[point]), &[scalar]);
                self.single.unpack(&curve.to_affine(&product), 0)
            };
            return points.iter().zip(scalars).map(product).collect();
        }
        let length = self.piece_length(scalars.len());
        let piece = |(points, scalars): (_, &[_])| {
            let mut slots = self.lanes.slots(points);
            batch::mul(&self.lanes.curve, &mut slots, scalars);
            self.lanes.unpack_slots(&slots, scalars.len())
        };
        points.chunks(length).zip(scalars.chunks(length)).flat_map(piece).collect()
    }

    fn mul_generator(&self, scalars: &[BigUint]) -> Vec<Option<Coordinates>> {
        let bytes = ScalarBytes::new(scalars);
        let scalars = bytes.scalars();
        if scalars.len() < Self::SMALLEST_BATCH {
            let product = |scalar| {
                let product = self.single.generator().mul(&[scalar]);
                self.single.unpack(&self.single.curve.to_affine(&product), 0)
            };
            return scalars.into_iter().map(product).collect();
        }
        let piece = |scalars: &[_]| {
            let mut slots = self.lanes.empty_slots(scalars.len());
            self.lanes.generator().mul_batch(&mut slots, scalars);
            self.lanes.unpack_slots(&slots, scalars.len())
        };
        scalars.chunks(self.piece_length(scalars.len())).flat_map(piece).collect()
    }

    fn workload(&self, operation: Operation, operands: &[Operands]) -> Box<dyn Workload + '_> {
        workload::new(self, operation, operands)
    }
}

/// A curve on one kernel, with its generator's table, which is built when it is first wanted.
pub(super) struct Tabled<C: Kernel> {
    pub(super) curve: C,
    generator: Coordinates,
    generator_bits: usize,
    rows: OnceLock<Vec<Row<C::Field>>>,
}

impl<C: Kernel> Tabled<C> {
    const LANES: usize = MaskOf::<C>::LANES;

    fn new(curve: C, definition: &CurveDefinition) -> Self {
        Self {
            curve,
            generator: definition.generator.clone(),
            generator_bits: definition.subgroup_order.bits() as usize,
            rows: OnceLock::new(),
        }
    }

    pub(super) fn generator(&self) -> FixedBase<'_, C> {
        let rows = self.rows.get_or_init(|| {
            let generator = self.pack(&vec![&self.generator; Self::LANES]);
            let count = Row::<C::Field>::needed_for(self.generator_bits);
            Row::table(&self.curve, &generator).take(count).collect()
        });
        FixedBase::new(&self.curve, rows)
    }

    /// One point in each lane. Spare lanes repeat the first.
    pub(super) fn pack(&self, points: &[&Coordinates]) -> Affine<C::Field> {
        let field = self.curve.field();
        let coordinate = |of: fn(&Coordinates) -> &BigUint| {
            let mut elements = points.iter().map(|point| decode(field, of(point))).enumerate();
            let (_, first) = elements.next().expect("a vector holds at least one point");
            elements.fold(first, |vector, (lane, element)| {
                field.select(Mask::from_fn(|i| i == lane), &element, &vector)
            })
        };
        self.curve.point(coordinate(|point| &point.0), coordinate(|point| &point.1)).0
    }

    pub(super) fn unpack(&self, points: &Affine<C::Field>, lane: usize) -> Option<Coordinates> {
        let integer = |element| encode(self.curve.field(), element, lane);
        (!points.is_infinity().lane_vartime(lane))
            .then(|| (integer(points.x()), integer(points.y())))
    }

    pub(super) fn slots(&self, points: &[&Coordinates]) -> Vec<Slot<C::Field>> {
        let slot = |points| Slot::new(self.curve.field(), self.pack(points));
        points.chunks(Self::LANES).map(slot).collect()
    }

    pub(super) fn empty_slots(&self, points: usize) -> Vec<Slot<C::Field>> {
        let field = self.curve.field();
        vec![Slot::new(field, Affine::infinity(field)); points.div_ceil(Self::LANES)]
    }

    pub(super) fn unpack_slots(
        &self,
        slots: &[Slot<C::Field>],
        count: usize,
    ) -> Vec<Option<Coordinates>> {
        (0..count).map(|i| self.unpack(slots[i / Self::LANES].point(), i % Self::LANES)).collect()
    }
}

/// The storage that [`Scalar`]s borrow.
pub(super) struct ScalarBytes(Vec<(Vec<u8>, usize)>);

impl ScalarBytes {
    pub(super) fn new<'a>(integers: impl IntoIterator<Item = &'a BigUint>) -> Self {
        Self(integers.into_iter().map(|k| (be_bytes(k), k.bits() as usize)).collect())
    }

    pub(super) fn scalars(&self) -> Vec<Scalar<'_>> {
        self.0.iter().map(|(bytes, bits)| Scalar::from_be_bytes(bytes).low_bits(*bits)).collect()
    }
}

/// Big-endian bytes, padded to whole words. `BigUint::to_bytes_be` takes ten times as long.
fn be_bytes(integer: &BigUint) -> Vec<u8> {
    let words: Vec<_> = integer.iter_u64_digits().rev().map(u64::to_be_bytes).collect();
    words.into_flattened()
}

/// The element with this integer, which is below the field's order, in every lane.
pub(super) fn decode<F: Encoding>(field: &F, integer: &BigUint) -> F::Element {
    field.decode_vartime(&be_bytes(integer)).expect("the integer is below the field's order")
}

pub(super) fn encode<F: Encoding>(field: &F, element: &F::Element, lane: usize) -> BigUint {
    let mut bytes = vec![0; field.byte_length()];
    field.encode(element, lane, &mut bytes);
    BigUint::from_bytes_be(&bytes)
}
