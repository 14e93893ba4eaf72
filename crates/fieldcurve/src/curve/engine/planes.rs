//! Many affine points as planes of coordinates, and the group law on whole planes.
//!
//! The sums share one inversion, and are made of operations on slices. So this code is compiled once, and has the
//! lanes of every field.

use fieldcurve_core::internals::memcheck::revealed;
use fieldcurve_kernels::{Blocks, Buffer, Form, PointBlocks, RawPoint};

use crate::array::{Mover, Run};
use crate::curve::equation::Equation;
use crate::curve::model::{Model, whole};
use crate::field::{Format, Masks};

/// The spare lanes of its last block hold any elements.
pub(in crate::curve) struct Planes {
    pub(in crate::curve) x: Buffer,
    pub(in crate::curve) y: Buffer,
    /// The lanes that hold the identity, whatever their coordinates.
    pub(in crate::curve) identities: Masks,
    pub(in crate::curve) length: usize,
}

/// The law of a curve's model, on planes in a format of its field.
#[derive(Clone, Copy)]
pub(in crate::curve) struct Law<'a> {
    pub(in crate::curve) format: Format<'a>,
    model: &'a Model,
}

impl<'a> Law<'a> {
    pub(in crate::curve) fn new(equation: &'a Equation, format: Format<'a>) -> Self {
        Self { format, model: equation.model() }
    }

    /// Room for so many points, none of which is the identity.
    pub(in crate::curve) fn room(self, length: usize) -> Planes {
        let [x, y] = [(); 2].map(|()| Buffer::zeroed(self.format.bytes_for(length)));
        Planes { x, y, identities: Masks::none(length), length }
    }

    pub(in crate::curve) fn packed<'p>(
        self,
        points: impl ExactSizeIterator<Item = &'p RawPoint>,
    ) -> Planes {
        let mut planes = self.room(points.len());
        for (index, point) in points.enumerate() {
            let Some([x, y]) = point.coordinates() else {
                planes.identities.mark(index, true);
                continue;
            };
            self.format.set(&mut planes.x, index, &Buffer::copy_of(x));
            self.format.set(&mut planes.y, index, &Buffer::copy_of(y));
        }
        planes
    }

    /// From the `pieces` that an engine with this `layout` gives, spare lanes and all, in constant time.
    pub(in crate::curve) fn of_blocks(self, layout: Blocks<'_>, pieces: &[PointBlocks]) -> Planes {
        let blocks: Vec<_> = pieces
            .iter()
            .flat_map(|piece| (0..piece.count()).map(|index| piece.get(index)))
            .collect();
        let mut planes = self.room(blocks.len() * layout.lanes);
        for (first, (coordinates, identities)) in (0..).step_by(layout.lanes).zip(blocks) {
            let [x, y] = coordinates.map(Buffer::copy_of);
            for lane in 0..layout.lanes {
                self.format.set(&mut planes.x, first + lane, &layout.get(&x, lane));
                self.format.set(&mut planes.y, first + lane, &layout.get(&y, lane));
                planes.identities.mark(first + lane, identities >> lane & 1 != 0);
            }
        }
        planes
    }

    /// Each shows whether it is the identity.
    pub(in crate::curve) fn unpacked(self, planes: &Planes) -> impl Iterator<Item = RawPoint> {
        (0..planes.length).map(move |index| match revealed(planes.identities.has(index)) {
            true => RawPoint::default(),
            false => RawPoint::new(
                &self.format.get(&planes.x, index),
                &self.format.get(&planes.y, index),
            ),
        })
    }

    /// Writes the points of a `run` of the `source` to the places from the `first` on, which held no identity.
    pub(in crate::curve) fn copy(
        self,
        source: &Planes,
        run: Run<'_>,
        planes: &mut Planes,
        first: usize,
    ) {
        self.copy_coordinates(source, run, planes, first);
        (0..run.count)
            .for_each(|i| planes.identities.mark(first + i, source.identities.has(run.at(i))));
    }

    /// The same for a `source` with no identity.
    pub(in crate::curve) fn copy_coordinates(
        self,
        source: &Planes,
        run: Run<'_>,
        planes: &mut Planes,
        first: usize,
    ) {
        let (mover, places) = (Mover::new(*self.format), Run::contiguous(first, run.count));
        mover.copy(&source.x, run, &mut planes.x, places);
        mover.copy(&source.y, run, &mut planes.y, places);
    }

    pub(in crate::curve) fn picked(self, source: &Planes, run: Run<'_>) -> Planes {
        let mut planes = self.room(run.count);
        self.copy(source, run, &mut planes, 0);
        planes
    }

    pub(in crate::curve) fn negated(self, p: &Planes) -> Planes {
        let (f, [a1, _, a3, ..]) = (self.format, &self.model.coefficients);
        let (x, y) = match self.model.form {
            Form::Edwards => (f.negated(&p.x), p.y.clone()),
            _ if a1.is_zero() => (p.x.clone(), f.negated(&f.raised(p.y.clone(), a3))),
            _ => (p.x.clone(), f.sums(&p.y, &p.x)),
        };
        Planes { x, y, identities: p.identities.clone(), length: p.length }
    }

    /// The sum of all, in constant time unless they are public.
    pub(in crate::curve) fn total(self, mut planes: Planes, is_public: bool) -> Planes {
        while planes.length > 1 {
            let half = planes.length.div_ceil(2);
            let mut upper = self.room(half);
            self.copy(&planes, Run::contiguous(half, planes.length - half), &mut upper, 0);
            upper.identities.mark(half - 1, planes.length % 2 == 1);
            planes = self.add(&self.picked(&planes, Run::contiguous(0, half)), &upper, is_public);
        }
        planes
    }

    /// The sums place by place, which are right for all points. It takes constant time unless they are public.
    pub(in crate::curve) fn add(self, p: &Planes, q: &Planes, is_public: bool) -> Planes {
        let ([mut x, mut y], cancelled) = match self.model.form {
            Form::Edwards => self.by_edwards(p, q),
            _ => self.by_lines(p, q, is_public),
        };
        let either = p.identities.or(&q.identities);
        if !is_public || either.any_vartime() {
            for (identities, other) in [(&p.identities, q), (&q.identities, p)] {
                identities.assign(*self.format, &mut x, &other.x);
                identities.assign(*self.format, &mut y, &other.y);
            }
        }
        let identities = cancelled.without(&either).or(&p.identities.and(&q.identities));
        Planes { x, y, identities, length: p.length }
    }

    /// The sums of finite points, and the lanes where they cancel. Cost: 5M + S each, and S for a tangent.
    fn by_lines(self, p: &Planes, q: &Planes, is_public: bool) -> ([Buffer; 2], Masks) {
        let (f, [a1, a2, a3, a4, _]) = (self.format, &self.model.coefficients);
        let (mut rise, run) = (f.differences(&q.y, &p.y), f.differences(&q.x, &p.x));
        let are_level = f.zero_lanes(&run);
        let (inverses, cancelled) = if is_public && !are_level.any_vartime() {
            (f.unit_inverses(&run), are_level)
        } else {
            // Where x is the same, this run is the tangent's, or zero for a point and its negative.
            let mut tangent_run = f.raised(f.sums(&p.y, &q.y), a3);
            let mut tangent_rise = f.values(&[a4.clone(), a2 + a2, whole(f.field, 3)], &p.x);
            if !a1.is_zero() {
                f.arithmetic.add_assign(&mut tangent_run, &p.x);
                f.arithmetic.sub_assign(&mut tangent_rise, &p.y);
            }
            are_level.assign(*f, &mut rise, &tangent_rise);
            f.inverses(f.selected(&are_level, &tangent_run, run))
        };
        (self.sums_on_lines([&p.x, &p.y], &q.x, &f.products(&rise, &inverses)), cancelled)
    }

    /// P + Q on a Weierstrass model, given the x of Q and the `slopes` of the lines. Its a1 is 0 or 1.
    pub(in crate::curve) fn sums_on_lines(
        self,
        [x, y]: [&[u8]; 2],
        other_x: &[u8],
        slopes: &[u8],
    ) -> [Buffer; 2] {
        let (f, [a1, a2, a3, ..]) = (self.format, &self.model.coefficients);
        let mut sum_x = f.raised(f.squares(slopes), &-a2);
        f.arithmetic.sub_assign(&mut sum_x, x);
        f.arithmetic.sub_assign(&mut sum_x, other_x);
        if !a1.is_zero() {
            f.arithmetic.add_assign(&mut sum_x, slopes);
        }
        let mut sum_y = f.raised(f.products(slopes, &f.differences(x, &sum_x)), &-a3);
        f.arithmetic.sub_assign(&mut sum_y, y);
        if !a1.is_zero() {
            f.arithmetic.sub_assign(&mut sum_y, &sum_x);
        }
        [sum_x, sum_y]
    }

    /// With t = d x x' y y', the sum is (x y' + y x')/(1 + t) and (y y' - a x x')/(1 - t). Cost: 12M + S each.
    fn by_edwards(self, p: &Planes, q: &Planes) -> ([Buffer; 2], Masks) {
        let (f, [.., a, d], one) = (self.format, &self.model.coefficients, self.format.field.one());
        let (xx, yy) = (f.products(&p.x, &q.x), f.products(&p.y, &q.y));
        let (both, t) = (f.sums(&xx, &yy), f.scaled(&f.products(&xx, &yy), d));
        let for_x = f.differences(&f.products(&f.sums(&p.x, &p.y), &f.sums(&q.x, &q.y)), &both);
        let for_y = if a.is_one() { f.differences(&yy, &xx) } else { both };
        // Only a lane with no point can have a zero here.
        let (scale, _) = f.inverses(f.raised(f.negated(&f.squares(&t)), &one));
        let offset = f.products(&t, &scale);
        let y = f.products(&for_y, &f.sums(&scale, &offset));
        let cancelled = f.zero_lanes(&f.raised(y.clone(), &-one));
        ([f.products(&for_x, &f.differences(&scale, &offset)), y], cancelled)
    }
}
