//! Scalar multiplication, by whichever method is fastest.

mod affine_buckets;
mod chain;
mod frobenius;
mod strategy;
mod sum;
mod table;
mod terms;
mod windows;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fieldcurve_core::Scalar;
use fieldcurve_core::field::Field as _;
use fieldcurve_core::internals::Split;
use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use rayon::prelude::*;
use zeroize::Zeroizing;

pub use self::strategy::{Multiplication, Strategy};
pub use self::table::MultipleTable;
use super::endomorphism::Endomorphism;
use super::engine::{ScalarBytes, SignedTable};
use super::frobenius::Splitter;
use super::{Curve, Point};
use crate::support::error::Error;
use crate::support::integers::write_be;
use fieldcurve_kernels::Form;
use fieldcurve_kernels::RawPoint;
use fieldcurve_kernels::{scrubbed, scrubbed_batch};

/// A long batch has at least so many pieces for each thread.
const PIECES_FOR_A_THREAD: usize = 8;

/// A piece of a batch holds at most so many times the points that share their inversions.
const MAX_ROUNDS: usize = 32;

/// A signed table costs about as much as this many multiplications without it.
const USES_FOR_A_TABLE: usize = 8;

/// Points, and whether they are all known to lie in the subgroup.
type Bases<'a> = (&'a [&'a RawPoint], bool);

/// The generator's signed tables, each built once it is worth it.
#[derive(Default)]
pub(super) struct GeneratorTables {
    uses: AtomicUsize,
    single: OnceLock<SignedTable>,
    lanes: OnceLock<SignedTable>,
}

impl Point {
    /// This point times a big-endian integer, in a time that depends only on its length, and on
    /// whether the product is infinity. Its working space is wiped.
    ///
    /// ```
    /// let generator = fieldcurve::Curve::named("P-256")?.generator().unwrap();
    /// assert_eq!(generator.mul(&[0, 2]), &generator + &generator);
    /// # Ok::<(), fieldcurve::Error>(())
    /// ```
    #[must_use]
    pub fn mul(&self, scalar: &[u8]) -> Self {
        let scalar = Scalar::from_be_bytes(scalar);
        let is_member = self.is_known_member();
        self.curve
            .wrap(scrubbed(|| self.curve.mul_constant_time((&self.raw, is_member), scalar)))
            .member_if(is_member)
    }

    /// As [`mul`](Self::mul), for an integer that is padded to the length of the curve's order. Its sign
    /// is public, and so is the number of its words, as for any `BigInt`.
    #[must_use]
    pub fn mul_padded(&self, k: &BigInt) -> Self {
        let product = self.mul(&self.padded(k));
        if k.is_negative() { -product } else { product }
    }

    /// The absolute value of a scalar for this point.
    fn padded(&self, k: &BigInt) -> Zeroizing<Vec<u8>> {
        let bits =
            self.curve.scalar_bits(self.is_known_member() || self.curve.is_generator(&self.raw));
        let mut bytes = Zeroizing::new(vec![0; bits.max(k.bits() as usize).div_ceil(8)]);
        write_be(k.magnitude(), &mut bytes);
        bytes
    }

    /// This point times any integer, by the fastest method for it.
    #[must_use]
    pub fn mul_vartime(&self, scalar: &BigInt) -> Self {
        let is_member = self.is_known_member();
        self.curve
            .wrap(self.curve.mul_piece(&[(scalar, &self.raw)], is_member).swap_remove(0))
            .member_if(is_member)
    }

    /// This point times any integer, by a given method.
    ///
    /// # Errors
    ///
    /// As [`MultipleTable::new`].
    pub fn mul_by_vartime(&self, scalar: &BigInt, how: impl Into<Strategy>) -> Result<Self, Error> {
        Ok(MultipleTable::new(self, how)?.mul_vartime(scalar))
    }

    /// By the general method, which takes nothing from the curve's orders or endomorphism.
    pub(crate) fn mul_unreduced(&self, k: &BigUint) -> Self {
        let engine = self.curve.equation().engine(1);
        self.curve.wrap(engine.mul(&[&self.raw], &ScalarBytes::new([k]).scalars()).swap_remove(0))
    }
}

impl Curve {
    /// Each point times its big-endian scalar, in order, on all cores. As for [`Point::mul`], the time
    /// depends on the scalars' lengths, and not on their values, and the working space is wiped.
    ///
    /// The points share their inversions and fill vector lanes where that pays. It runs in the
    /// current `rayon` pool, whose size `RAYON_NUM_THREADS` limits.
    ///
    /// ```
    /// let curve = fieldcurve::Curve::named("smart-oef")?;
    /// let p = curve.random_points(1).next().unwrap();
    /// assert_eq!(curve.mul_batch(&[(&[0, 2], &p), (&[1], &p)])?, [&p + &p, p]);
    /// # Ok::<(), fieldcurve::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a point belongs to another curve.
    pub fn mul_batch(&self, jobs: &[(&[u8], &Point)]) -> Result<Vec<Point>, Error> {
        self.in_pieces(
            jobs,
            |&(_, point)| point,
            |jobs, points, are_members| {
                // Scalars of other lengths would slow each other down.
                let kind = |&i: &usize| (self.is_generator(points[i]), jobs[i].0.len().div_ceil(8));
                let mut order: Vec<_> = (0..jobs.len()).map(|i| (kind(&i), i)).collect();
                order.sort_unstable();
                let mut products = vec![RawPoint::default(); jobs.len()];
                for alike in order.chunk_by(|a, b| a.0 == b.0) {
                    let (points, scalars): (Vec<_>, Vec<_>) = alike
                        .iter()
                        .map(|&(_, i)| (points[i], Scalar::from_be_bytes(jobs[i].0)))
                        .unzip();
                    let multiply = || self.mul_alike((&points, are_members), &scalars);
                    let found = match self.equation().engine(points.len()).lanes() {
                        1 => scrubbed(multiply),
                        _ => scrubbed_batch(multiply),
                    };
                    for (&(_, i), product) in alike.iter().zip(found) {
                        products[i] = product;
                    }
                }
                products
            },
        )
    }

    /// As [`mul_batch`](Self::mul_batch), for integers as in [`Point::mul_padded`].
    ///
    /// # Errors
    ///
    /// If a point belongs to another curve.
    pub fn mul_batch_padded(&self, jobs: &[(BigInt, Point)]) -> Result<Vec<Point>, Error> {
        let scalars: Vec<_> = jobs.iter().map(|(k, point)| point.padded(k)).collect();
        let padded: Vec<_> = scalars.iter().zip(jobs).map(|(k, (_, p))| (&k[..], p)).collect();
        let signed = |(product, (k, _)): (Point, &(BigInt, _))| match k.is_negative() {
            true => -product,
            false => product,
        };
        Ok(self.mul_batch(&padded)?.into_iter().zip(jobs).map(signed).collect())
    }

    /// As [`mul_batch`](Self::mul_batch) for any integers, by the fastest method for them.
    ///
    /// # Errors
    ///
    /// If a point belongs to another curve.
    pub fn mul_batch_vartime(&self, jobs: &[(BigInt, Point)]) -> Result<Vec<Point>, Error> {
        self.in_pieces(
            jobs,
            |(_, point)| point,
            |jobs, points, are_members| {
                self.mul_piece(
                    &jobs.iter().zip(points).map(|((k, _), &p)| (k, p)).collect::<Vec<_>>(),
                    are_members,
                )
            },
        )
    }

    /// Shares out `jobs` among the threads, and gives `piece` some of them with their points, and whether those are
    /// all known to lie in the subgroup.
    fn in_pieces<J: Sync>(
        &self,
        jobs: &[J],
        point: impl Fn(&J) -> &Point + Sync,
        piece: impl Fn(&[J], &[&RawPoint], bool) -> Vec<RawPoint> + Sync,
    ) -> Result<Vec<Point>, Error> {
        let engine = self.equation().engine(jobs.len());
        let (capacity, threads) = (engine.capacity(), rayon::current_num_threads());
        // Long pieces use their working space again, and a few for each thread keep none waiting.
        let rounds = (jobs.len() / (capacity * threads * PIECES_FOR_A_THREAD)).clamp(1, MAX_ROUNDS);
        let pieces = jobs.len().div_ceil(capacity * rounds).next_multiple_of(threads);
        let length = jobs.len().div_ceil(pieces.max(1)).max(capacity / 4).max(1);
        let products = jobs.par_chunks(length.next_multiple_of(engine.lanes())).map(|jobs| {
            let points =
                jobs.iter().map(|job| self.raw(point(job))).collect::<Result<Vec<_>, _>>()?;
            let are_members = jobs.iter().all(|job| self.knows_as_member(point(job)));
            Ok((
                piece(jobs, &points.iter().map(|point| &**point).collect::<Vec<_>>(), are_members),
                are_members,
            ))
        });
        let products: Vec<_> = products.collect::<Result<_, Error>>()?;
        let wrapped = |(piece, are_members): (Vec<_>, _)| {
            piece.into_iter().map(move |raw| self.wrap(raw).member_if(are_members))
        };
        Ok(products.into_iter().flat_map(wrapped).collect())
    }

    /// For a public point, which may be known to lie in the subgroup.
    pub(super) fn mul_constant_time(
        &self,
        (point, is_member): (&RawPoint, bool),
        k: Scalar<'_>,
    ) -> RawPoint {
        self.mul_alike((&[point], is_member), &[k]).swap_remove(0)
    }

    /// In constant time, for public points of which all or none are the generator.
    fn mul_alike(&self, (points, are_members): Bases<'_>, scalars: &[Scalar<'_>]) -> Vec<RawPoint> {
        match self.is_generator(points[0]).then(|| self.generator_table(points.len())).flatten() {
            Some(table) => table.mul(scalars),
            None => self.mul_untabled((points, are_members), scalars),
        }
    }

    fn mul_untabled(
        &self,
        (points, are_members): Bases<'_>,
        scalars: &[Scalar<'_>],
    ) -> Vec<RawPoint> {
        let (engine, bits) =
            (self.equation().engine(points.len()), scalars.iter().map(Scalar::bits).max());
        let (splitter, order_bits) = (
            bits.and_then(|bits| self.any_splitter(bits, are_members)),
            self.order_bits(are_members),
        );
        match splitter.filter(|splitter| engine.lanes() == 1 || !splitter.is_tau_adic()) {
            Some(splitter) => engine.mul_split(splitter, points, scalars, order_bits),
            None => engine.mul_members(points, scalars, order_bits),
        }
    }

    /// The length of the subgroup's order, for points that are known to be members or where all are; and else 0. Operations that
    /// are counted keep to the complete formulas.
    pub(super) fn order_bits(&self, are_members: bool) -> usize {
        let order = self.subgroup_order().filter(|&r| are_members || self.order() == Some(r));
        order.filter(|_| !self.field().kernel().is_chosen()).map_or(0, |r| r.bits() as usize)
    }

    /// By the Frobenius map, which serves all points, or else by an endomorphism of the subgroup.
    pub(super) fn any_splitter(&self, bits: usize, are_members: bool) -> Option<&Splitter> {
        let are_members = self.order_bits(are_members) > 0;
        self.splitter(bits, are_members).or_else(|| {
            Some(&are_members.then(|| self.endomorphism())??.splitter)
                .filter(|splitter| splitter.takes(bits))
        })
    }

    /// `u * p + v * q`, if `p` is the generator, and its table is the fastest way to that. The scalars are below
    /// its order.
    pub(super) fn mul_add_vartime(
        &self,
        [(u, p), (v, q)]: [(&[u8], &RawPoint); 2],
    ) -> Option<RawPoint> {
        let is_general =
            self.equation().model().form != Form::Binary && self.subfield_at_hand().is_none();
        let table = (is_general && self.is_generator(p)).then(|| self.generator_table(1))??;
        let [u, v] = [u, v].map(|k| [Scalar::from_be_bytes(k)]);
        let Some(Endomorphism { splitter, factors: [beta, _], .. }) = self.glv_map() else {
            return table.rows.mul_add_vartime(
                &self.field().kernel().one(),
                Split::whole(&u),
                q,
                Split::whole(&v),
            );
        };
        splitter.with_parts(&u, 0, |u| {
            splitter.with_parts(&v, 0, |v| table.rows.mul_add_vartime(&beta.value, u, q, v))
        })
    }

    /// The endomorphism (x, y) -> (beta*x, y), if the curve has that and every point is a multiple of its generator.
    fn glv_map(&self) -> Option<&Endomorphism> {
        let is_glv = |psi: &&Endomorphism| psi.splitter.degree() == 2 && psi.factors[1].is_one();
        (self.order() == self.subgroup_order()).then(|| self.endomorphism())?.filter(is_glv)
    }

    /// One thread's share of a batch.
    fn mul_piece(&self, jobs: &[(&BigInt, &RawPoint)], are_members: bool) -> Vec<RawPoint> {
        let is_generator: Vec<_> = jobs.iter().map(|(_, point)| self.is_generator(point)).collect();
        let table = self.generator_table(is_generator.iter().filter(|&&is| is).count());

        let mut products = vec![RawPoint::default(); jobs.len()];
        let [mut tabled, mut general]: [(Vec<usize>, Vec<BigUint>); 2] = Default::default();
        for (index, &(k, point)) in jobs.iter().enumerate() {
            let magnitude = self.reduced(k, are_members || is_generator[index]);
            if self.is_too_long_to_share(&magnitude) {
                products[index] =
                    self.mul_general((&[point], are_members), &[magnitude]).swap_remove(0);
            } else if table.is_some() && is_generator[index] {
                tabled.extend([(index, magnitude)]);
            } else {
                general.extend([(index, magnitude)]);
            }
        }
        let points: Vec<_> = general.0.iter().map(|&index| jobs[index].1).collect();
        let from_table = table.map(|table| table.mul(&ScalarBytes::new(&tabled.1).scalars()));
        let shared = self
            .mul_general((&points, are_members), &general.1)
            .into_iter()
            .chain(from_table.into_iter().flatten());
        for (&index, product) in general.0.iter().chain(&tabled.0).zip(shared) {
            products[index] = product;
        }
        jobs.iter().zip(products).map(|((k, _), product)| self.with_sign(k, product)).collect()
    }

    /// With no order to reduce it by, one long scalar would lengthen all those beside it.
    fn is_too_long_to_share(&self, magnitude: &BigUint) -> bool {
        magnitude.bits() as usize > self.scalar_bits(false).next_multiple_of(64)
    }

    fn mul_general(&self, (points, are_members): Bases<'_>, scalars: &[BigUint]) -> Vec<RawPoint> {
        let engine = self.equation().engine(points.len());
        let bits = scalars.iter().map(BigUint::bits).max().unwrap_or(0) as usize;
        let is_alone = engine.lanes() == 1 && bits > 0;
        let Some(method) =
            is_alone.then(|| self.fastest_chain(points.len(), bits, are_members)).flatten()
        else {
            return self.mul_untabled((points, are_members), &ScalarBytes::new(scalars).scalars());
        };
        let product = |(point, k)| method.tabulate(self, point).mul(k);
        points.iter().copied().zip(scalars).map(product).collect()
    }

    /// The method for each of `count` points, unless the engine's own is faster. Signed windows
    /// lose to a ladder, to a field that is compiled in, and to points that share inversions.
    fn fastest_chain(&self, count: usize, bits: usize, are_members: bool) -> Option<Strategy> {
        let (equation, is_indirect) = (self.equation(), self.equation().engine(1).is_indirect());
        let by_frobenius = (is_indirect
            || self.any_splitter(bits, are_members).is_none_or(Splitter::is_tau_adic))
        .then(|| self.subfield_at_hand()?.fastest(self, bits))
        .flatten();
        let by_windows = is_indirect && equation.model().form != Form::Binary && count < 8;
        by_frobenius.or(by_windows.then_some(Multiplication::Interleaved.into()))
    }

    fn is_generator(&self, point: &RawPoint) -> bool {
        self.0.group.generator.as_ref().is_some_and(|generator| self.are_equal(point, generator))
    }

    /// A multiple of the order of a member of the subgroup, or of every point, if one is known.
    fn period(&self, is_member: bool) -> Option<&BigUint> {
        self.subgroup_order().filter(|_| is_member).or(self.order())
    }

    /// The bits of a scalar that is reduced, or that of any point's order.
    fn scalar_bits(&self, is_member: bool) -> usize {
        self.period(is_member).map_or(self.field().order().bits() + 1, BigUint::bits) as usize
    }

    /// The absolute value of `k`, modulo the point's period if that is known.
    fn reduced(&self, k: &BigInt, is_member: bool) -> BigUint {
        self.period(is_member)
            .filter(|&period| k.magnitude() >= period)
            .map_or_else(|| k.magnitude().clone(), |period| k.magnitude() % period)
    }

    /// `k` times a point, given |k| times it.
    fn with_sign(&self, k: &BigInt, product: RawPoint) -> RawPoint {
        if k.is_negative() { self.equation().law().negate(&product) } else { product }
    }

    /// The fastest table for `count` more multiples of the generator, if one has paid off by now.
    fn generator_table(&self, count: usize) -> Option<&SignedTable> {
        let (tables, generator) =
            (&self.0.tables, self.0.group.generator.as_ref().filter(|_| count > 0)?);
        let uses = tables.uses.fetch_add(count, Ordering::Relaxed).saturating_add(count);
        let engine = self.equation().engine(count);
        // A table in lanes takes as long as one for each lane, and saves less.
        let (table, engine) = match engine.lanes() {
            lanes @ 2.. if uses >= 8 * lanes * USES_FOR_A_TABLE => (&tables.lanes, engine),
            _ if uses >= USES_FOR_A_TABLE => (&tables.single, self.equation().engine(1)),
            _ => return None,
        };
        Some(table.get_or_init(|| {
            engine.signed_table(
                generator,
                self.scalar_bits(true).next_multiple_of(8),
                self.order_bits(true),
            )
        }))
    }

    /// The remainder of `k` by the curve's order, with the sign of `k`; or `k` if the order is not known.
    pub fn reduce_scalar_vartime(&self, k: BigInt) -> BigInt {
        BigInt::from_biguint(k.sign(), self.reduced(&k, false))
    }
}
