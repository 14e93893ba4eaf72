//! Transforms of the columns of a matrix, whose rows are whole blocks. Every lane is busy in every layer.
//!
//! The rows are first put in digit-reversed order. Runs of them whose length is a power of 2 are then joined by
//! butterflies, depth first. Each odd radix r joins r runs, by twiddles and a product with an r x r matrix.

use fieldcurve_kernels::{Buffer, Butterflies};

use super::Geometric;
use super::butterflies::with_butterflies;
use super::source::Source;
use crate::array::{Array, AsView, Mover, Places, Run};
use crate::field::{Element, Format};
use crate::matrix::Gemm;
use crate::support::error::Error;
use crate::support::primes;
use crate::support::threads::{Context, Tasks};

/// Rows of so many bytes in all are finished within the second cache.
pub(super) const LEAF_BYTES: usize = 256 << 10;

/// Where a layer is fast, one task may take so many bytes. Going depth first, it uses every cache.
const LONG_LEAF_BYTES: usize = 4 << 20;

/// The input is asked for so many bytes ahead, as no processor foresees the order of its rows.
const BYTES_AHEAD: usize = 8 << 10;

/// A pass over longer runs goes in tasks of so many bytes from each run.
const PIECE_BYTES: usize = 16 << 10;

/// Small primes are joined into radices up to this, as a row of a matrix costs less than a pass.
const MAX_JOINED_RADIX: usize = 27;

/// Its tables are in the format of the twiddles, whose blocks make up a row.
pub(super) struct Columns {
    /// The row of the input that each place starts with.
    pub(super) sources: Vec<usize>,
    /// The greatest power of 2 in the length.
    run: usize,
    twiddles: Buffer,
    /// From the shortest runs up.
    stages: Vec<OddStage>,
    /// The factors of the rows of the input, and of the result, unless they are all 1.
    before: Option<Array>,
    after: Option<Array>,
}

struct OddStage {
    /// The powers of the root whose order is the length of the joined runs.
    powers: Array,
    matrix: Vec<Array>,
}

/// About the time of one layer on a byte.
pub(super) fn nanoseconds(format: Format<'_>) -> f64 {
    if format.butterflies().is_some() { 0.01 } else { 0.06 }
}

fn quarters(rows: &mut [u8]) -> [&mut [u8]; 4] {
    let (low, high) = rows.split_at_mut(rows.len() / 2);
    let ((a, b), (c, d)) = (low.split_at_mut(low.len() / 2), high.split_at_mut(high.len() / 2));
    [a, b, c, d]
}

/// Cuts each of the `runs`, which have one length, into pieces. This has the first of each, then the second.
fn side_by_side<'a>(
    runs: impl Iterator<Item = &'a mut [u8]>,
    piece: usize,
) -> impl Iterator<Item = Vec<&'a mut [u8]>> {
    let mut runs: Vec<_> = runs.map(|run| run.chunks_mut(piece)).collect();
    std::iter::from_fn(move || runs.iter_mut().map(Iterator::next).collect())
}

impl Columns {
    pub(super) fn new(
        format: Format<'_>,
        sum: &Geometric,
        context: Context<'_>,
    ) -> Result<Self, Error> {
        let Geometric { length, root, before, after, factor } = sum;
        let (run, power) = (1 << length.trailing_zeros(), |order: usize| sum.root_of_order(order));
        let powers = |base: &Element, count: usize| context.powers(base, count);
        let in_format = |array: &Array, places: Vec<usize>| {
            context.copy_as(&array.select(Places::Listed(places))?, format)
        };

        let mut sources: Vec<usize> = vec![0];
        while sources.len() < run {
            sources = sources.iter().flat_map(|&source| [source, source + sources.len()]).collect();
        }
        let twiddles = in_format(
            &powers(&power(run), run / 2)?,
            sources[..run / 2].iter().map(|source| source / 2).collect(),
        )?;
        let twiddles = with_butterflies(format, |code| code.twiddles(&twiddles.blocks, run / 2));

        let mut stages = Vec::new();
        for radix in odd_radices(length / run) {
            sources = (0..radix)
                .flat_map(|digit| sources.iter().map(move |source| digit + radix * source))
                .collect();
            let roots = powers(&power(radix), radix)?;
            let matrix =
                (0..radix).map(|i| in_format(&roots, (0..radix).map(|j| i * j % radix).collect()));
            let powers =
                context.copy_as(&powers(&power(sources.len()), sources.len())?.view(), format)?;
            stages.push(OddStage { powers, matrix: matrix.collect::<Result<_, _>>()? });
        }

        let one = root.field().one();
        let factors = |ratio: &Element, first: &Element| {
            let build =
                || context.copy_as(&context.scale(&powers(ratio, *length)?, first)?.view(), format);
            (!ratio.is_one() || !first.is_one()).then(build).transpose()
        };
        let (first, last) = if after.is_one() { (factor, &one) } else { (&one, factor) };
        Ok(Self {
            sources,
            run,
            twiddles,
            stages,
            before: factors(before, first)?,
            after: factors(after, last)?,
        })
    }

    pub(super) fn length(&self) -> usize {
        self.sources.len()
    }

    /// Writes the transform of the rows of a `source`. With none, the `rows` are the input, in the order of `sources`.
    pub(super) fn write(
        &self,
        format: Format<'_>,
        source: Option<Source<'_>>,
        rows: &mut [u8],
        context: Context<'_>,
    ) -> Result<(), Error> {
        let (width, pass) = (rows.len() / self.length(), rows.len() as f64 * nanoseconds(format));
        let most = if format.butterflies().is_some() { LONG_LEAF_BYTES } else { LEAF_BYTES };
        let share = rows.len() / (4 * context.threads_for(pass * f64::from(self.run.ilog2() + 2)));
        let mut leaf = self.run;
        while leaf >= 4 && leaf * width > share.clamp(LEAF_BYTES, most) {
            leaf /= 4;
        }
        let leaves = Tasks::polynomial(rows.chunks_mut(leaf * width).enumerate());
        context.run_for(pass * f64::from(leaf.ilog2() + 2), leaves, &|(index, rows), _| {
            let node = index % (self.run / leaf);
            let (first, ahead) = ((index - node) * leaf, BYTES_AHEAD / width);
            let spare = Buffer::zeroed(self.before.as_ref().map_or(0, |_| format.size + width));
            with_butterflies(format, |code| {
                Descent { plan: self, format, code, source, first, ahead, spare }
                    .join(node, leaf, rows);
            });
            Ok(())
        })?;
        let piece = (PIECE_BYTES / format.size).max(1) * format.size;
        while leaf < self.run {
            leaf *= 4;
            let nodes = rows.chunks_mut(leaf * width).zip((0..self.run / leaf).cycle());
            let pieces = nodes.flat_map(|(rows, node)| {
                side_by_side(quarters(rows).into_iter(), piece).map(move |rows| (node, rows))
            });
            context.run_for(
                2.0 * pass,
                Tasks::polynomial(pieces.collect::<Vec<_>>().into_iter()),
                &|(node, rows), _| {
                    with_butterflies(format, |code| {
                        code.join_four(
                            &self.twiddles,
                            node,
                            rows.try_into().expect("there are four"),
                        )
                    });
                    Ok(())
                },
            )?;
        }
        self.stages.iter().try_for_each(|stage| stage.join(format, width, rows, context))?;
        let Some(after) = &self.after else { return Ok(()) };
        let count = (PIECE_BYTES / width).max(1);
        context.run_for(
            2.0 * pass,
            Tasks::polynomial(rows.chunks_mut(count * width).enumerate()),
            &|(index, rows), _| {
                scale_rows(
                    format,
                    (after, Run::contiguous(index * count, rows.len() / width)),
                    &Buffer::copy_of(rows),
                    rows,
                );
                Ok(())
            },
        )
    }
}

/// The butterflies of one run, depth first. Each row is fetched just before its first.
struct Descent<'a> {
    plan: &'a Columns,
    format: Format<'a>,
    code: &'a dyn Butterflies,
    source: Option<Source<'a>>,
    /// The place of the run's first row.
    first: usize,
    /// How many places ahead the source is asked for.
    ahead: usize,
    /// Room for a factor and a row, if the input is scaled.
    spare: Buffer,
}

impl Descent<'_> {
    /// All the butterflies below and at a `node` of so many rows.
    fn join(&mut self, node: usize, count: usize, rows: &mut [u8]) {
        let (twiddles, place) = (&self.plan.twiddles, self.first + node * count);
        if count == 1 {
            return self.fetch(place, rows);
        }
        if count.ilog2() % 2 == 1 {
            let (low, high) = rows.split_at_mut(rows.len() / 2);
            self.join(2 * node, count / 2, low);
            self.join(2 * node + 1, count / 2, high);
            return self.code.join_two(twiddles, node, [low, high]);
        }
        let mut quarters = quarters(rows);
        match (count, &self.source, &self.plan.before) {
            (4, None, None) => {}
            (4, Some(source), None) if source.is_aligned() => {
                let four =
                    |first: usize| std::array::from_fn(|i| source.blocks_of(self.index(first + i)));
                let sources = [four(place), four(place + self.ahead)];
                return self.code.join_four_from(twiddles, node, sources, quarters);
            }
            _ => (4 * node..)
                .zip(&mut quarters)
                .for_each(|(child, rows)| self.join(child, count / 4, rows)),
        }
        self.code.join_four(twiddles, node, quarters);
    }

    /// The row of the input that a `place` starts with, or past the end any row.
    fn index(&self, place: usize) -> usize {
        self.plan.sources.get(place).copied().unwrap_or(0)
    }

    /// Writes the `row` that a `place` starts with, times its factor.
    fn fetch(&mut self, place: usize, row: &mut [u8]) {
        let index = self.index(place);
        self.source.iter().for_each(|source| source.prefetch(self.index(place + self.ahead)));
        let Some(before) = &self.plan.before else {
            return self.source.iter().for_each(|source| source.copy(index, row));
        };
        let (factor, plain) = self.spare.split_at_mut(self.format.size);
        Mover::new(*self.format).spread(&before.blocks, Run::contiguous(index, 1), factor);
        match &self.source {
            Some(source) if source.is_aligned() => {
                return self.format.arithmetic.scale(factor, source.blocks_of(index), row);
            }
            Some(source) => source.copy(index, plain),
            None => plain.copy_from_slice(row),
        }
        self.format.arithmetic.scale(factor, plain, row);
    }
}

impl OddStage {
    /// Row k of run c takes the twiddle to the power c*k. Then the runs are a matrix, with a row for each.
    fn join(
        &self,
        format: Format<'_>,
        width: usize,
        rows: &mut [u8],
        context: Context<'_>,
    ) -> Result<(), Error> {
        let (radix, gemm) = (self.matrix.len(), Gemm::new(format.field));
        let (run, count) = (self.powers.len() / radix * width, (PIECE_BYTES / width).max(1));
        let matrix: Vec<_> = self.matrix.iter().map(|row| &**row.blocks).collect();
        let time = (rows.len() * (radix / 4 + 4)) as f64 * nanoseconds(format);
        let groups = rows
            .chunks_mut(radix * run)
            .flat_map(|group| side_by_side(group.chunks_mut(run), count * width).enumerate());
        context.run_for(
            time,
            Tasks::polynomial(groups.collect::<Vec<_>>().into_iter()),
            &|(index, mut pieces), patience| {
                let (bytes, mut twiddled) =
                    (pieces[0].len(), Buffer::zeroed(radix * pieces[0].len()));
                for (c, (piece, twiddled)) in
                    pieces.iter_mut().zip(twiddled.chunks_mut(bytes)).enumerate()
                {
                    match c {
                        0 => twiddled.copy_from_slice(piece),
                        _ => scale_rows(
                            format,
                            (&self.powers, Run::new(c * index * count, c as isize, bytes / width)),
                            piece,
                            twiddled,
                        ),
                    }
                    piece.fill(0);
                }
                gemm.add(
                    &matrix,
                    &twiddled.chunks(bytes).collect::<Vec<_>>(),
                    &mut pieces,
                    Context::default().with_patience(patience),
                )
            },
        )
    }
}

/// Writes each of the `rows` times its own of the `factors` that a `run` names.
fn scale_rows(
    format: Format<'_>,
    (factors, run): (&Array, Run<'_>),
    rows: &[u8],
    products: &mut [u8],
) {
    let spread = Buffer::filled(run.count * format.size, |to| {
        Mover::new(*format).spread(&factors.blocks, run, to)
    });
    let width = rows.len() / run.count;
    for (factor, (row, product)) in
        spread.chunks(format.size).zip(rows.chunks(width).zip(products.chunks_mut(width)))
    {
        format.arithmetic.scale(factor, row, product);
    }
}

/// The primes of a `length`, each as often as it divides it, from the least up.
pub(super) fn prime_factors(length: usize) -> impl DoubleEndedIterator<Item = usize> {
    primes::prime_factors(length as u64).into_iter().map(|prime| prime as usize)
}

fn odd_radices(length: usize) -> Vec<usize> {
    let mut radices: Vec<usize> = Vec::new();
    for prime in prime_factors(length).rev() {
        match radices.last_mut() {
            Some(radix) if *radix * prime <= MAX_JOINED_RADIX => *radix *= prime,
            _ => radices.push(prime),
        }
    }
    radices
}
