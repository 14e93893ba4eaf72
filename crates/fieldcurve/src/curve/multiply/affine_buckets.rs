//! Pippenger's buckets in affine coordinates. The points of every bucket are added pair by pair, all for one inversion,
//! until one is left in each. Cost: 6 products for an addition, on lanes, where a mixed one takes 11.

use fieldcurve_kernels::RawPoint;

use crate::array::Run;
use crate::curve::engine::{Law, Planes};

/// The planes of so many pairs stay in the second cache, and repay their inversion.
const PAIRS_AT_A_TIME: usize = 1024;

/// Buckets with about so many points are summed to the end before the next, so that their sums stay in that cache.
const POINTS_IN_A_GROUP: usize = 8192;

/// The indices of some points, bucket by bucket.
struct Buckets {
    indices: Vec<usize>,
    /// Where each bucket starts, and where the last one ends.
    starts: Vec<usize>,
}

impl Buckets {
    /// So many buckets, by a counting sort of `entries`: each a bucket with an index.
    fn new(count: usize, entries: &[(usize, usize)]) -> Self {
        let mut starts = vec![0; count + 2];
        entries.iter().for_each(|&(bucket, _)| starts[bucket + 2] += 1);
        (2..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let mut indices = vec![0; entries.len()];
        for &(bucket, index) in entries {
            indices[starts[bucket + 1]] = index;
            starts[bucket + 1] += 1;
        }
        starts.pop();
        Self { indices, starts }
    }

    fn each(&self) -> impl Iterator<Item = &[usize]> {
        self.starts.array_windows().map(|&[start, end]| &self.indices[start..end])
    }

    /// Some of the buckets from the `first` on, with [`POINTS_IN_A_GROUP`] or more unless they are the last.
    fn group(&self, first: usize) -> Self {
        let (starts, offset) = (&self.starts[first..], self.starts[first]);
        let count = starts
            .partition_point(|&start| start < offset + POINTS_IN_A_GROUP)
            .min(starts.len() - 1);
        let starts = starts[..=count].iter().map(|start| start - offset).collect();
        Self { indices: self.indices[offset..self.starts[first + count]].to_vec(), starts }
    }

    /// Adds the `points` of each bucket in pairs. The indices then refer to the result.
    fn halve<'a>(&mut self, law: Law<'a>, points: &Planes, copy: Copier<'a>) -> Planes {
        let count: usize = self.each().map(|bucket| bucket.len() / 2).sum();
        let (mut sides, mut singles) = ([(); 2].map(|()| Vec::with_capacity(count)), Vec::new());
        let mut next =
            Self { indices: Vec::with_capacity(self.indices.len() - count), starts: vec![0] };
        for bucket in self.each() {
            let (pairs, single) = bucket.as_chunks();
            next.indices.extend(sides[0].len()..sides[0].len() + pairs.len());
            next.indices.extend(single.iter().map(|_| count + singles.len()));
            next.starts.push(next.indices.len());
            for &[left, right] in pairs {
                sides[0].push(left);
                sides[1].push(right);
            }
            singles.extend(single);
        }
        let mut sums = law.room(count + singles.len());
        for first in (0..count).step_by(PAIRS_AT_A_TIME) {
            let range = first..count.min(first + PAIRS_AT_A_TIME);
            let [p, q] = sides.each_ref().map(|side| {
                let mut picked = law.room(range.len());
                copy(law, points, Run::listed(&side[range.clone()]), &mut picked, 0);
                picked
            });
            let piece = law.add(&p, &q, true);
            copier(&piece)(law, &piece, Run::contiguous(0, range.len()), &mut sums, first);
        }
        copy(law, points, Run::listed(&singles), &mut sums, count);
        *self = next;
        sums
    }

    /// The sum of the `points` of each bucket that is not empty, and each such bucket with the index of its sum.
    fn sums(&self, law: Law<'_>, points: &Planes) -> (Planes, Vec<(usize, usize)>) {
        let filled = self.each().enumerate().filter(|(_, own)| !own.is_empty());
        let filled: Vec<_> = filled.map(|(bucket, _)| bucket).zip(0..).collect();
        let (mut all, copy) = (law.room(filled.len()), copier(points));
        let (mut first, mut place) = (0, 0);
        while first + 1 < self.starts.len() {
            let mut group = self.group(first);
            let mut sums = group.halve(law, points, copy);
            while group.each().any(|bucket| bucket.len() > 1) {
                sums = group.halve(law, &sums, copier(&sums));
            }
            law.copy(&sums, Run::listed(&group.indices), &mut all, place);
            (first, place) = (first + group.starts.len() - 1, place + group.indices.len());
        }
        (all, filled)
    }
}

type Copier<'a> = fn(Law<'a>, &Planes, Run<'_>, &mut Planes, usize);

/// The fastest way to copy some of the `points`.
fn copier<'a>(points: &Planes) -> Copier<'a> {
    if points.identities.any_vartime() { Law::copy } else { Law::copy_coordinates }
}

/// The `points` and then their negatives.
pub(super) fn with_negatives(law: Law<'_>, points: &Planes) -> Planes {
    let (mut both, all) = (law.room(2 * points.length), Run::contiguous(0, points.length));
    law.copy(points, all, &mut both, 0);
    law.copy(&law.negated(points), all, &mut both, points.length);
    both
}

/// For `entries` that are each a digit up to 2^`bits` with the index of one of the `points`, the sum of their products is
/// that of some fewer points times short digits. These are those, for the low half of the bits and for the high half.
///
/// The buckets are laid out as a matrix, and its columns and its rows are summed as they were.
pub(super) fn gathered(
    law: Law<'_>,
    points: &Planes,
    (entries, bits): (&[(usize, usize)], usize),
) -> [Vec<(usize, RawPoint)>; 2] {
    let (columns, rows) = (1 << (bits / 2), (1 << bits.div_ceil(2)) + 1);
    let (buckets, filled) = Buckets::new((1 << bits) + 1, entries).sums(law, points);
    let lines = filled
        .iter()
        .flat_map(|&(digit, index)| [(digit % columns, index), (columns + digit / columns, index)]);
    let (sums, filled) =
        Buckets::new(columns + rows, &lines.collect::<Vec<_>>()).sums(law, &buckets);
    let (sums, mut halves): (Vec<_>, [Vec<_>; 2]) =
        (law.unpacked(&sums).collect(), Default::default());
    for (line, index) in filled {
        let (half, digit) = line.checked_sub(columns).map_or((0, line), |row| (1, row));
        halves[half].push((digit, sums[index].clone()));
    }
    halves
}
