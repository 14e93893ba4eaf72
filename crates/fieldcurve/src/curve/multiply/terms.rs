//! The terms of a sum of products, with what each method would take for them.

use std::borrow::Cow;
use std::ops::Range;

use fieldcurve_core::Scalar;
use fieldcurve_kernels::RawPoint;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::Multiplication;
use super::chain::{DOUBLING, TABLE_ENTRY};
use crate::curve::Curve;
use crate::curve::engine::{Coordinates, Table};
use crate::curve::frobenius::Splitter;

/// Wider windows save under a tenth of the additions, and their buckets leave the level 2 cache.
const WIDEST_IN_CACHE: f64 = 13.0;

/// So many terms are split by one task.
const SPLIT_AT_ONCE: usize = 512;

/// In mixed additions: one part of a scalar, with the image of its point.
const PART: f64 = 1.5;

/// In mixed additions: an affine one, alone and on lanes; and the inversions and running sums for one window of those.
const AFFINE_ADDITION: f64 = 0.7;
const ON_LANES: f64 = 0.3;
const AFFINE_WINDOW: f64 = 150.0;

/// How many terms there are, and the length of the longest scalar.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) count: usize,
    pub(super) bits: usize,
}

impl Size {
    /// In additions, for the window `w`.
    fn cost(self, method: Multiplication, w: f64) -> f64 {
        let (count, bits) = (self.count as f64, self.bits as f64);
        match method {
            Multiplication::Buckets if w > WIDEST_IN_CACHE => f64::INFINITY,
            Multiplication::Buckets => ((bits / w).floor() + 1.0) * (count + w.exp2()),
            _ => count * ((w - 1.0).exp2() * TABLE_ENTRY + bits / (w + 2.0)),
        }
    }

    pub(super) fn best_window(self, method: Multiplication) -> usize {
        method.best_window(|w| self.cost(method, w))
    }

    /// The faster method in projective coordinates, and its additions.
    pub(super) fn fastest(self) -> (Multiplication, f64) {
        let [few, many] = [Multiplication::Interleaved, Multiplication::Buckets]
            .map(|method| (method, self.cost(method, self.best_window(method) as f64)));
        if few.1 <= many.1 { few } else { many }
    }

    /// The best window for affine buckets, and their additions.
    pub(super) fn affine_window(self) -> (usize, usize) {
        let additions = |width: usize| (self.bits / width + 1) * (self.count + (3 << width) / 4);
        let windows = (2..=16).map(|width| (width, additions(width)));
        windows.min_by_key(|&(_, additions)| additions).expect("there are widths")
    }
}

/// Scalars of one length, each with its point.
pub(super) struct Terms<'a> {
    pub(super) points: Vec<Cow<'a, RawPoint>>,
    pub(super) is_negative: Vec<bool>,
    /// `stride` for each scalar.
    limbs: Vec<u64>,
    stride: usize,
    bits: usize,
}

impl<'a> Terms<'a> {
    pub(super) fn with_capacity(count: usize, max_bits: usize) -> Self {
        let (points, is_negative) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let stride = max_bits.div_ceil(64);
        Self { points, is_negative, limbs: Vec::with_capacity(count * stride), stride, bits: 0 }
    }

    pub(super) fn push(
        &mut self,
        point: Cow<'a, RawPoint>,
        is_negative: bool,
        magnitude: &BigUint,
    ) {
        self.points.push(point);
        self.is_negative.push(is_negative);
        self.limbs
            .extend(magnitude.iter_u64_digits().chain(std::iter::repeat(0)).take(self.stride));
        self.bits = self.bits.max(magnitude.bits() as usize);
    }

    /// The same for a `part` of a scalar that `is_negative` or not. The part is in two's complement, and fills the limbs.
    fn push_part(&mut self, point: RawPoint, is_negative: bool, part: Scalar<'_>) {
        let start = self.limbs.len();
        self.limbs.resize(start + self.stride, 0);
        let limbs = &mut self.limbs[start..];
        part.write_limbs(limbs);
        let is_below_zero = limbs[limbs.len() - 1] >> 63 != 0;
        if is_below_zero {
            let mut borrow = false;
            limbs.iter_mut().for_each(|limb| (*limb, borrow) = 0_u64.borrowing_sub(*limb, borrow));
        }
        self.points.push(Cow::Owned(point));
        self.is_negative.push(is_negative != is_below_zero);
    }

    pub(super) fn limbs(&self, index: usize) -> &[u64] {
        &self.limbs[index * self.stride..][..self.stride]
    }

    /// Lends `body` the points and the magnitudes of a `range`.
    pub(super) fn with_range<R>(
        &self,
        range: Range<usize>,
        body: impl FnOnce(&[&RawPoint], &[Scalar<'_>]) -> R,
    ) -> R {
        let points: Vec<_> = self.points[range.clone()].iter().map(|point| &**point).collect();
        // In reverse, so that each is big-endian.
        let limbs = self.limbs[range.start * self.stride..range.end * self.stride].iter().rev();
        let words: Vec<_> = limbs.map(|limb| limb.to_be()).collect();
        let scalar = |words| Scalar::from_be_bytes(bytemuck::cast_slice(words)).low_bits(self.bits);
        body(&points, &Vec::from_iter(words.rchunks(self.stride).map(scalar)))
    }

    pub(super) fn size(&self) -> Size {
        Size { count: self.points.len(), bits: self.bits }
    }
}

/// What a sum does with its terms.
pub(super) enum Plan<'a> {
    /// They share their doublings as they are.
    Whole,
    /// They share them after this has split their scalars.
    InParts(&'a Splitter),
    /// Each has a lane of a batch. Short parts leave too few doublings for sharing them to beat that.
    Batch,
}

/// Ranges of at most `length` that make up `count`.
pub(super) fn pieces(count: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(length).map(move |start| start..count.min(start + length))
}

impl Curve {
    /// A window takes about a dozen inversions, and an addition saves five products. An Edwards curve saves none, and
    /// only gains the lanes.
    pub(super) fn affine_buckets_pay(&self, count: usize) -> bool {
        let kernel = self.field().kernel();
        let gains = self.equation().model().edwards.is_none() || self.field().format().lanes >= 8;
        gains && !kernel.is_chosen() && count as f64 > 128.0 + 4.0 * kernel.inversion_cost()
    }

    /// In mixed additions, by the fastest method that shares doublings.
    fn cost_of_sum(&self, size: Size) -> f64 {
        let (width, affine) = size.affine_window();
        let each = if self.field().format().lanes >= 8 { ON_LANES } else { AFFINE_ADDITION };
        let additions = match self.affine_buckets_pay(size.count) {
            true => affine as f64 * each + (size.bits / width + 1) as f64 * AFFINE_WINDOW,
            false => size.fastest().1,
        };
        additions + size.bits as f64 * DOUBLING
    }

    /// The fastest way to a sum of this `size`.
    ///
    /// An endomorphism gives more terms with shorter scalars. That saves doublings among few terms, and among many the
    /// summing of the buckets for each window.
    pub(super) fn plan_for(&self, size: Size, are_members: bool) -> Plan<'_> {
        let splitter = self.any_splitter(size.bits, are_members);
        let mut best = (Plan::Whole, self.cost_of_sum(size));
        let Some(splitter) = splitter.filter(|splitter| !splitter.is_tau_adic()) else {
            return best.0;
        };
        let parts = Size { count: size.count * splitter.degree(), bits: splitter.part_bits - 1 };
        let in_parts = self.cost_of_sum(parts) + PART * parts.count as f64;
        if in_parts < best.1 {
            best = (Plan::InParts(splitter), in_parts);
        }
        let lanes = self.equation().engine(size.count).lanes();
        let each = parts.bits as f64 * DOUBLING + (size.bits / 4) as f64;
        let is_faster =
            lanes >= 8 && size.count.next_multiple_of(lanes) as f64 * each * ON_LANES < best.1;
        if is_faster { Plan::Batch } else { best.0 }
    }

    /// The same sum with its scalars in parts.
    pub(super) fn split<'a>(&self, terms: &Terms<'_>, splitter: &Splitter) -> Terms<'a> {
        let count = terms.points.len();
        if count <= SPLIT_AT_ONCE {
            return self.parts_of(terms, 0..count, splitter);
        }
        let ranges: Vec<_> = pieces(count, SPLIT_AT_ONCE).collect();
        let each: Vec<_> =
            ranges.into_par_iter().map(|range| self.parts_of(terms, range, splitter)).collect();
        let joined = each.into_iter().reduce(|mut all, piece| {
            all.points.extend(piece.points);
            all.is_negative.extend(piece.is_negative);
            all.limbs.extend(piece.limbs);
            all
        });
        joined.expect("there are pieces")
    }

    /// Those of a `range` of the `terms`.
    #[inline(never)]
    fn parts_of<'a>(
        &self,
        terms: &Terms<'_>,
        range: Range<usize>,
        splitter: &Splitter,
    ) -> Terms<'a> {
        let (count, signs) = (range.len(), &terms.is_negative[range.clone()]);
        terms.with_range(range, |points, scalars| {
            let mut images =
                Table::new(self.equation(), Coordinates::Projective, Some(&splitter.map), points);
            for power in 1..splitter.degree() {
                images.push_images(&Vec::from_iter((power - 1) * count..power * count));
            }
            splitter.with_parts(scalars, 0, |split| {
                let mut parts = Terms::with_capacity(split.parts.len(), split.parts[0].bits());
                for (entry, &part) in split.parts.iter().enumerate() {
                    parts.push_part(images.get(entry), signs[entry % count], part);
                }
                Terms { bits: split.bits - 1, ..parts }
            })
        })
    }
}
