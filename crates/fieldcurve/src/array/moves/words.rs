//! Moves of elements that are whole words.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fieldcurve_core::internals::prefetch;

use crate::array::Run;
use crate::support::with_known;

/// A gather asks for the element so many picks ahead, so that its misses of the cache overlap.
const AHEAD: usize = 12;
const CACHE_LINE: usize = 64;

/// A block is `rows` rows of `lanes` words, and an element is one column.
#[derive(Clone, Copy)]
pub(super) struct Words {
    pub(super) rows: usize,
    /// A power of 2.
    pub(super) lanes: usize,
}

impl Words {
    /// The place of an element's first word.
    #[inline(always)]
    fn top(self, index: usize) -> usize {
        (index & !(self.lanes - 1)) * self.rows + (index & (self.lanes - 1))
    }

    pub(super) fn copy<W: Pod>(self, from: &[W], source: Run<'_>, to: &mut [W], target: Run<'_>) {
        let Self { rows, lanes } = self;
        if !target.has_stride(1) {
            let sources = source.start..source.start + source.count;
            return match target.picks {
                Some(picks) => {
                    self.each(from, to, sources.zip(picks.iter().map(|&i| target.after(i))))
                }
                None => {
                    self.each(from, to, sources.zip((0..target.count).map(|i| target.after(i))))
                }
            };
        }
        if rows == 1 {
            return gather(from, source, &mut to[target.start..][..target.count]);
        }
        let one_by_one = |to: &mut [W], part: std::ops::Range<usize>| {
            let (source, targets) =
                (source.part(part.clone()), target.start + part.start..target.start + part.end);
            match source.picks {
                Some(picks) => {
                    let fetched = picks.iter().enumerate().map(|(place, &i)| {
                        picks
                            .get(place + AHEAD)
                            .inspect(|&&next| self.prefetch(from, source.after(next)));
                        source.after(i)
                    });
                    self.each(from, to, fetched.zip(targets))
                }
                None => {
                    self.each(from, to, (0..source.count).map(|i| source.after(i)).zip(targets))
                }
            }
        };
        let head = target.start.wrapping_neg() & (lanes - 1);
        let slides = source.has_stride(1)
            && (size_of::<W>() >= size_of::<u32>() || (source.start + head).is_multiple_of(lanes));
        if target.count < head + lanes || !(slides || source.has_stride(0)) {
            return one_by_one(to, 0..target.count);
        }
        let tail = head + ((target.count - head) & !(lanes - 1));
        one_by_one(to, 0..head);
        one_by_one(to, tail..target.count);
        let blocks = &mut to[(target.start + head) * rows..(target.start + tail) * rows];
        if source.stride == 1 {
            return self.slide(from, source.start + head, blocks);
        }
        let (first, others) = blocks.split_at_mut(rows * lanes);
        self.spread(from, source.part(0..1), first);
        crate::field::repeat(cast_slice(first), cast_slice_mut(others));
    }

    #[inline(always)]
    fn prefetch<W>(self, from: &[W], index: usize) {
        let words = &from[self.top(index)..][..(self.rows - 1) * self.lanes + 1];
        words.iter().step_by(CACHE_LINE / size_of::<W>()).chain(words.last()).for_each(prefetch);
    }

    /// Copies each element from the first index of a pair to the second.
    #[inline(always)]
    fn each<W: Pod>(self, from: &[W], to: &mut [W], pairs: impl Iterator<Item = (usize, usize)>) {
        let Self { rows, lanes } = self;
        if rows == 1 {
            return pairs.for_each(|(source, target)| to[target] = from[source]);
        }
        if lanes == 1 {
            // A call to copy four limbs takes several times as long as the copy.
            if const { size_of::<W>() == 8 } && rows == 4 {
                let (from, to) = (from.as_chunks::<4>().0, to.as_chunks_mut::<4>().0);
                return pairs.for_each(|(source, target)| to[target] = from[source]);
            }
            return pairs.for_each(|(source, target)| {
                to[target * rows..][..rows].copy_from_slice(&from[source * rows..][..rows])
            });
        }
        let length = (rows - 1) * lanes + 1;
        for (source, target) in pairs {
            let (from, to) =
                (&from[self.top(source)..][..length], &mut to[self.top(target)..][..length]);
            let mut place = 0;
            while place < length {
                to[place] = from[place];
                place += lanes;
            }
        }
    }

    /// Fills whole `blocks` with the elements from `start` on.
    ///
    /// The first lanes of a block come from one block and the others from the next. So the words are a blend
    /// of two streams. That is done in pieces of 32 bits, so shorter words must start at a whole block.
    fn slide<W: Pod>(self, from: &[W], start: usize, blocks: &mut [W]) {
        const PIECE: usize = 64;
        let (shift, first) = (start & (self.lanes - 1), &from[self.top(start)..]);
        if shift == 0 {
            return blocks.copy_from_slice(&first[..blocks.len()]);
        }
        let (halves, lanes) = (size_of::<W>().div_ceil(size_of::<u32>()), self.lanes);
        let mask: [u32; PIECE] = std::array::from_fn(|i| {
            u32::from(((i / halves) & (lanes - 1)) + shift < lanes).wrapping_neg()
        });
        let [first, second] = [first, &first[(self.rows - 1) * lanes..]].map(cast_slice::<_, u32>);
        for (index, to) in cast_slice_mut::<_, u32>(blocks).chunks_mut(PIECE).enumerate() {
            let [first, second] =
                [first, second].map(|stream| &stream[index * PIECE..][..to.len()]);
            for (((to, a), b), mask) in to.iter_mut().zip(first).zip(second).zip(&mask) {
                *to = b ^ mask & (a ^ b);
            }
        }
    }

    pub(super) fn spread<W: Pod>(self, from: &[W], source: Run<'_>, to: &mut [W]) {
        with_known!(self.lanes, [4, 8, 16, 32], lanes => {
            for (index, block) in to.chunks_exact_mut(self.rows * lanes).take(source.count).enumerate() {
                let column = &from[self.top(source.at(index))..];
                block.chunks_exact_mut(lanes).enumerate().for_each(|(row, to)| to.fill(column[row * lanes]));
            }
        });
    }

    pub(super) fn clear_from<W: Pod>(self, length: usize, to: &mut [W]) {
        let last = &mut to[(length & !(self.lanes - 1)) * self.rows..];
        last.chunks_mut(self.lanes)
            .for_each(|row| row[length & (self.lanes - 1)..].fill(W::zeroed()));
    }
}

/// For elements of one word.
fn gather<W: Pod>(from: &[W], source: Run<'_>, to: &mut [W]) {
    match (source.picks, source.stride) {
        _ if to.is_empty() => {}
        (Some(picks), _) => {
            to.iter_mut().zip(picks).for_each(|(to, &i)| *to = from[source.after(i)])
        }
        (None, 1) => to.copy_from_slice(&from[source.start..][..to.len()]),
        (None, 0) => to.fill(from[source.start]),
        (None, -1) => {
            to.iter_mut().zip(from[..=source.start].iter().rev()).for_each(|(to, word)| *to = *word)
        }
        (None, _) => to.iter_mut().enumerate().for_each(|(i, to)| *to = from[source.after(i)]),
    }
}
