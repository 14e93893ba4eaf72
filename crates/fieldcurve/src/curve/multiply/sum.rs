//! Sums of products: two for a verification, or millions.

use std::borrow::Cow;
use std::ops::Range;

use fieldcurve_core::internals::{Instruction, booth_digit_vartime, signed_windows_vartime};
use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use rayon::prelude::*;

use super::chain::{self, Program, add, odd_term};
use super::terms::{Plan, Terms, pieces};
use super::{Multiplication, Strategy, affine_buckets};
use crate::array::{AsView, Run};
use crate::curve::engine::{Coordinates, Law, Planes, Table};
use crate::curve::{Curve, Point};
use crate::support::error::Error;
use fieldcurve_core::Scalar;
use fieldcurve_kernels::{RawPoint, scrubbed_batch};

/// So many points share their doublings, which keeps their tables in the level 2 cache.
const INTERLEAVED_AT_ONCE: usize = 128;

/// One product, or the two of a verification, must not start the global pool: a forked process would
/// wait for its threads for ever.
const MAX_TERMS_WITHOUT_THREADS: usize = 2;

/// So many points are added up by one task.
const SUMMED_AT_ONCE: usize = 4096;

impl Curve {
    /// The sum of each point times its scalar, on all cores if they are many.
    ///
    /// A few, such as the two of a signature's verification, share their doublings, by Straus's
    /// method. Many are sorted into Pippenger's buckets, whose affine additions share inversions and fill lanes.
    /// An endomorphism shortens the scalars where that pays. Time and memory are in proportion to their number.
    ///
    /// ```
    /// let curve = fieldcurve::Curve::named("secp256k1")?;
    /// let (g, q) = (curve.generator().unwrap(), curve.random_points(1).next().unwrap());
    /// let sum = curve.msm_vartime(&[(2.into(), g.clone()), ((-1).into(), q.clone())])?;
    /// assert_eq!(sum, &g + &g - q);
    /// # Ok::<(), fieldcurve::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a point belongs to another curve.
    pub fn msm_vartime(&self, jobs: &[(BigInt, Point)]) -> Result<Point, Error> {
        self.public_msm(&mut jobs.iter().map(|(k, point)| (k, point)), None)
    }

    /// As [`msm_vartime`](Self::msm_vartime), for bases and scalars in two slices.
    ///
    /// ```
    /// let curve = fieldcurve::Curve::named("secp256k1")?;
    /// let bases: Vec<_> = curve.random_points(1).take(2).collect();
    /// let sum = curve.sum_of_products_vartime(&bases, &[3.into(), (-1).into()])?;
    /// assert_eq!(sum, 3 * &bases[0] - &bases[1]);
    /// # Ok::<(), fieldcurve::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the lengths differ, or a point belongs to another curve.
    pub fn sum_of_products_vartime(
        &self,
        bases: &[Point],
        scalars: &[BigInt],
    ) -> Result<Point, Error> {
        if bases.len() != scalars.len() {
            let (bases, scalars) = (bases.len(), scalars.len());
            return Err(Error::Mismatch(format!("there are {bases} bases and {scalars} scalars")));
        }
        self.public_msm(&mut scalars.iter().zip(bases), None)
    }

    /// As [`msm_vartime`](Self::msm_vartime), by a given method. One that is not for sums takes
    /// each product by itself.
    ///
    /// # Errors
    ///
    /// Also as [`MultipleTable::new`](super::MultipleTable::new).
    pub fn msm_by_vartime(
        &self,
        jobs: &[(BigInt, Point)],
        how: impl Into<Strategy>,
    ) -> Result<Point, Error> {
        let strategy = how.into();
        self.check_strategy(strategy)?;
        if matches!(strategy.method, Multiplication::Interleaved | Multiplication::Buckets) {
            return self.public_msm(&mut jobs.iter().map(|(k, point)| (k, point)), Some(strategy));
        }
        let products =
            jobs.par_iter().map(|(k, point)| self.lift(point)?.mul_by_vartime(k, strategy));
        products.try_reduce(|| self.infinity(), |p, q| Ok(p + q))
    }

    /// The sum of the `points`, on all cores and in lanes if they are many.
    ///
    /// # Errors
    ///
    /// If a point belongs to another curve.
    pub fn sum_vartime(&self, points: &[Point]) -> Result<Point, Error> {
        let law = Law::new(self.equation(), self.field().format());
        let total = |points: &[Point]| -> Result<Point, Error> {
            let raw = points.iter().map(|point| self.raw(point)).collect::<Result<Vec<_>, _>>()?;
            let total = law.total(law.packed(raw.iter().map(|point| &**point)), true);
            let are_members = points.iter().all(|point| self.knows_as_member(point));
            Ok(self
                .wrap(law.unpacked(&total).next().unwrap_or_default())
                .member_if(are_members && !points.is_empty()))
        };
        if points.len() <= SUMMED_AT_ONCE {
            return total(points);
        }
        let totals: Result<Vec<_>, _> = points.par_chunks(SUMMED_AT_ONCE).map(total).collect();
        self.sum_vartime(&totals?)
    }

    /// The sum of each point times its big-endian scalar, as for a Pedersen commitment. The time depends on the scalars'
    /// lengths and on whether the sum is the identity, and not on their values: a scalar of zero does not show.
    ///
    /// It takes each product by itself, on lanes and on all cores, and wipes its working space.
    ///
    /// ```
    /// let curve = fieldcurve::Curve::named("jubjub")?;
    /// let [g, h] = [b"g", b"h"].map(|label| curve.hash_to_curve(label, b"my commitments").unwrap());
    /// assert_eq!(curve.msm(&[(&[0], &g), (&[2], &h)])?, &h + &h);
    /// # Ok::<(), fieldcurve::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a point belongs to another curve.
    pub fn msm(&self, jobs: &[(&[u8], &Point)]) -> Result<Point, Error> {
        let (law, engine) =
            (Law::new(self.equation(), self.field().format()), self.equation().engine(jobs.len()));
        let total = |jobs: &[(&[u8], &Point)]| {
            let points =
                jobs.iter().map(|(_, point)| self.raw(point)).collect::<Result<Vec<_>, _>>()?;
            let points: Vec<_> = points.iter().map(|point| &**point).collect();
            let scalars: Vec<_> = jobs.iter().map(|(k, _)| Scalar::from_be_bytes(k)).collect();
            let products = || {
                law.of_blocks(
                    engine.layout(),
                    &engine.mul_to_blocks(&points, &scalars, self.order_bits(false)),
                )
            };
            Ok(scrubbed_batch(|| law.total(products(), false)))
        };
        let totals: Vec<Planes> = match jobs.len() {
            0 => return Ok(self.infinity()),
            1..=MAX_TERMS_WITHOUT_THREADS => vec![total(jobs)?],
            count => {
                let share = count.div_ceil(rayon::current_num_threads()).min(engine.capacity());
                jobs.par_chunks(share.next_multiple_of(engine.lanes()))
                    .map(total)
                    .collect::<Result<_, Error>>()?
            }
        };
        let sum = self.wrap(scrubbed_batch(|| {
            let mut all = law.room(totals.len());
            (0..)
                .zip(&totals)
                .for_each(|(place, total)| law.copy(total, Run::contiguous(0, 1), &mut all, place));
            law.unpacked(&law.total(all, false)).next().expect("there is one")
        }));
        Ok(sum.member_if(jobs.iter().all(|(_, point)| self.knows_as_member(point))))
    }

    /// The same for integers, as in [`Point::mul_padded`].
    ///
    /// # Errors
    ///
    /// If a point belongs to another curve.
    pub fn msm_padded(&self, jobs: &[(BigInt, Point)]) -> Result<Point, Error> {
        let term = |(k, point): &(BigInt, Point)| {
            (point.padded(k), if k.is_negative() { -point } else { point.clone() })
        };
        let terms: Vec<_> = jobs.iter().map(term).collect();
        self.msm(&terms.iter().map(|(k, point)| (&k[..], point)).collect::<Vec<_>>())
    }

    /// The integers of an array over its [`scalar_field`](Self::scalar_field), as scalars.
    ///
    /// # Errors
    ///
    /// If the array is over any other field.
    pub fn scalars(&self, array: &impl AsView) -> Result<Vec<BigInt>, Error> {
        let view = array.view();
        match self.scalar_field() == Some(view.field()) {
            true => Ok(view.iter().map(|k| k.to_integer().into()).collect()),
            false => Err(Error::Mismatch(format!(
                "a scalar is an integer or an element of the curve's scalar_field, which {} is not",
                view.field()
            ))),
        }
    }

    fn public_msm(
        &self,
        jobs: &mut dyn ExactSizeIterator<Item = (&BigInt, &Point)>,
        strategy: Option<Strategy>,
    ) -> Result<Point, Error> {
        let max_bits = self.scalar_bits(false).next_multiple_of(64);
        let (mut terms, mut apart) = (Terms::with_capacity(jobs.len(), max_bits), Vec::new());
        let mut are_members = self.subgroup_order().is_some();
        for (k, point) in jobs {
            are_members &= self.knows_as_member(point);
            let (raw, magnitude) = (self.raw(point)?, self.reduced(k, false));
            if self.is_too_long_to_share(&magnitude) {
                apart.push((k.clone(), point.clone()));
            } else {
                terms.push(raw, k.is_negative(), &magnitude);
            }
        }
        let sum = match strategy {
            Some(strategy) => self.sum(&terms, strategy),
            None => match self.plan_for(terms.size(), are_members) {
                Plan::Whole => self.fastest_sum(&terms),
                Plan::InParts(splitter) => self.fastest_sum(&self.split(&terms, splitter)),
                Plan::Batch => self.by_a_batch(&terms, are_members),
            },
        };
        let sum = self.wrap(sum).member_if(are_members);
        Ok(match apart.is_empty() {
            true => sum,
            false => self.mul_batch_vartime(&apart)?.iter().fold(sum, |sum, product| sum + product),
        })
    }

    fn fastest_sum(&self, terms: &Terms<'_>) -> RawPoint {
        match self.affine_buckets_pay(terms.points.len()) {
            true => self.by_affine_buckets(terms),
            false => self.sum(terms, terms.size().fastest().0.into()),
        }
    }

    fn by_a_batch(&self, terms: &Terms<'_>, are_members: bool) -> RawPoint {
        let products = terms.with_range(0..terms.points.len(), |points, scalars| {
            self.mul_untabled((points, are_members), scalars)
        });
        let additions = terms
            .is_negative
            .iter()
            .enumerate()
            .map(|(entry, &negated)| (0, Instruction::Add { entry, negated }));
        self.table_of(&mut products.iter(), Coordinates::Projective).evaluate(1, &mut { additions })
    }

    fn by_affine_buckets(&self, terms: &Terms<'_>) -> RawPoint {
        let (law, count) = (Law::new(self.equation(), self.field().format()), terms.points.len());
        let points = affine_buckets::with_negatives(
            law,
            &law.packed(terms.points.iter().map(|point| &**point)),
        );
        let (width, _) = terms.size().affine_window();
        let window = |position: usize| {
            let mut entries = Vec::with_capacity(count);
            for index in 0..count {
                let digit = booth_digit_vartime(terms.limbs(index), position, width);
                let is_negated = (digit < 0) != terms.is_negative[index];
                if digit != 0 {
                    entries.push((
                        digit.unsigned_abs() as usize,
                        index + count * usize::from(is_negated),
                    ));
                }
            }
            let halves = affine_buckets::gathered(law, &points, (&entries, width - 1));
            [position, position + (width - 1) / 2].into_iter().zip(halves).map(
                |(position, lines)| {
                    let table = self.table_of(
                        &mut lines.iter().map(|(_, point)| point),
                        Coordinates::Projective,
                    );
                    let additions =
                        lines.iter().enumerate().map(|(entry, &(digit, _))| (digit, add(entry)));
                    (
                        position,
                        by_buckets(&table, lines.last().map_or(0, |&(top, _)| top), additions),
                    )
                },
            )
        };
        let windows = (0..terms.size().bits / width + 1)
            .into_par_iter()
            .flat_map_iter(|index| window(index * width));
        self.joined(&windows.collect::<Vec<_>>(), Coordinates::Projective)
    }

    fn table_of(
        &self,
        points: &mut dyn Iterator<Item = &RawPoint>,
        coordinates: Coordinates,
    ) -> Table {
        Table::new(self.equation(), coordinates, None, &points.collect::<Vec<_>>())
    }

    /// The sum of the `parts`, each times 2 to its power.
    fn joined(&self, parts: &[(usize, RawPoint)], coordinates: Coordinates) -> RawPoint {
        let mut program = Program::default();
        let additions =
            parts.iter().enumerate().map(|(entry, (position, _))| (*position, add(entry)));
        program.horner(0, Instruction::Double, additions);
        program.evaluate(&self.table_of(&mut parts.iter().map(|(_, part)| part), coordinates))
    }

    pub(super) fn sum_of_one(&self, point: &RawPoint, k: &BigUint, strategy: Strategy) -> RawPoint {
        let mut terms = Terms::with_capacity(1, k.bits() as usize);
        terms.push(Cow::Borrowed(point), false, k);
        self.sum(&terms, strategy)
    }

    fn sum(&self, terms: &Terms<'_>, strategy: Strategy) -> RawPoint {
        let width = strategy.window.unwrap_or_else(|| terms.size().best_window(strategy.method));
        let of_terms = |range: Range<usize>| {
            self.table_of(
                &mut terms.points[range].iter().map(|point| &**point),
                strategy.coordinates(),
            )
        };
        let count = terms.points.len();

        // Each part, with the power of 2 that it stands at
        let parts: Vec<(usize, RawPoint)> = if strategy.method == Multiplication::Buckets {
            let (table, windows) = (of_terms(0..count), terms.size().bits / width + 1);
            let part =
                |(position, range)| (position, buckets(&table, terms, range, (position, width)));
            let tasks = |length| {
                (0..windows)
                    .flat_map(move |j| pieces(count, length).map(move |range| (j * width, range)))
            };
            if count <= MAX_TERMS_WITHOUT_THREADS {
                tasks(count.max(1)).map(part).collect()
            } else {
                let shares = rayon::current_num_threads().div_ceil(windows);
                let tasks: Vec<_> = tasks(count.div_ceil(shares).max(1 << width)).collect();
                tasks.into_par_iter().map(part).collect()
            }
        } else {
            let part = |range: Range<usize>| {
                (0, interleaved(&mut of_terms(range.clone()), terms, range, width))
            };
            if count <= INTERLEAVED_AT_ONCE {
                return part(0..count).1;
            }
            pieces(count, INTERLEAVED_AT_ONCE)
                .collect::<Vec<_>>()
                .into_par_iter()
                .map(part)
                .collect()
        };
        self.joined(&parts, strategy.coordinates())
    }
}

/// The sum of a `range` of the terms, whose points are the table's entries.
fn interleaved(
    table: &mut Table,
    terms: &Terms<'_>,
    range: Range<usize>,
    width: usize,
) -> RawPoint {
    let rows = chain::odd_multiples(table, &(0..range.len()).collect::<Vec<_>>(), width);
    let mut additions = Vec::new();
    for (index, row) in range.zip(&rows) {
        for term in signed_windows_vartime(terms.limbs(index), width) {
            additions.push(odd_term(row, term, terms.is_negative[index]));
        }
    }
    let mut program = Program::default();
    program.horner(0, Instruction::Double, additions);
    program.evaluate(table)
}

/// The sum of a `range` of the table's points, each times its scalar's digit at `position`.
fn buckets(
    table: &Table,
    terms: &Terms<'_>,
    range: Range<usize>,
    (position, width): (usize, usize),
) -> RawPoint {
    let additions = range.map(|entry| {
        let digit = booth_digit_vartime(terms.limbs(entry), position, width);
        (
            digit.unsigned_abs() as usize,
            Instruction::Add { entry, negated: (digit < 0) != terms.is_negative[entry] },
        )
    });
    by_buckets(table, 1 << (width - 1), additions)
}

/// The sum of some `additions` from a table, each as many times as its digit says, which is at most `top`.
///
/// Bucket d gathers those with the digit d. From the top down each bucket joins the one below and the total, so it
/// ends there d times.
fn by_buckets(
    table: &Table,
    top: usize,
    additions: impl Iterator<Item = (usize, Instruction)>,
) -> RawPoint {
    const TOTAL: usize = 0;
    let collecting = (1..=top)
        .rev()
        .flat_map(|d| [(d, Instruction::AddSum(d + 1)), (TOTAL, Instruction::AddSum(d))]);
    table.evaluate(top + 2, &mut additions.filter(|&(digit, _)| digit != 0).chain(collecting))
}
