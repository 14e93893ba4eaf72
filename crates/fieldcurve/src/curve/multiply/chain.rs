//! The pieces that the methods build their tables and chains from.

use fieldcurve_core::internals::{Step, Term};

use crate::curve::engine::{Bare, Chain, Table};

/// What the cost models count in: a mixed addition takes about so many products.
pub(super) const PRODUCTS_IN_AN_ADDITION: f64 = 11.0;
/// In additions.
pub(super) const DOUBLING: f64 = 0.7;
/// In additions: a projective sum, and its share of the way back to affine coordinates.
pub(super) const TABLE_ENTRY: f64 = 1.8;

/// The indices in a table of some multiples of one point.
pub(super) type Row = Vec<usize>;

pub(super) fn add(entry: usize) -> Step {
    Step::Add { entry, negated: false }
}

/// The step that adds `digit` times a point, given its multiples 1, 2, 3 and so on.
pub(super) fn add_multiple(multiples: &[usize], digit: i32) -> Step {
    Step::Add { entry: multiples[digit.unsigned_abs() as usize - 1], negated: digit < 0 }
}

/// The position of `term` and the step that adds it, given the multiples 1, 3, 5 and so on.
pub(super) fn odd_term(multiples: &[usize], term: Term, negated: bool) -> (usize, Step) {
    let entry = multiples[term.digit.unsigned_abs() as usize / 2];
    (term.position, Step::Add { entry, negated: negated != (term.digit < 0) })
}

/// Steps in the making.
#[derive(Default)]
pub(super) struct Steps {
    list: Vec<(usize, Step)>,
    sums: usize,
}

impl Steps {
    pub(super) fn push(&mut self, sum: usize, step: Step) {
        self.list.push((sum, step));
        self.sums = self.sums.max(sum + 1);
        if let Step::AddSum(other) = step {
            self.sums = self.sums.max(other + 1);
        }
    }

    /// Horner's rule on `sum`: each of the `terms` is added, and then `shift`ed by its position.
    pub(super) fn horner(
        &mut self,
        sum: usize,
        shift: fn(usize) -> Step,
        terms: impl IntoIterator<Item = (usize, Step)>,
    ) {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_by_key(|&(position, _)| position);
        while let Some((position, addition)) = terms.pop() {
            self.push(sum, addition);
            match position - terms.last().map_or(0, |&(next, _)| next) {
                0 => {}
                gap => self.push(sum, shift(gap)),
            }
        }
    }

    /// The first sum.
    pub(super) fn evaluate(self, table: &dyn Table) -> Bare {
        table.evaluate(Chain { sums: self.sums.max(1), steps: &mut self.list.into_iter() })
    }

    /// Adds all the sums to the table.
    pub(super) fn tabulate(self, table: &mut dyn Table) -> Row {
        table.push_chain(Chain { sums: self.sums, steps: &mut self.list.into_iter() }).collect()
    }
}

/// For each of the `bases`, its multiples 1 to `count`: one doubling, and additions.
pub(super) fn consecutive_multiples(
    table: &mut dyn Table,
    bases: &[usize],
    count: usize,
) -> Vec<Row> {
    let mut steps = Steps::default();
    for (index, &base) in bases.iter().enumerate() {
        for (sum, multiple) in (index * count..).zip(1..=count) {
            if multiple > 1 {
                steps.push(sum, Step::AddSum(sum - 1));
            }
            steps.push(sum, if multiple == 2 { Step::Double(1) } else { add(base) });
        }
    }
    steps.tabulate(table).chunks(count).map(Row::from).collect()
}

/// For each of the `bases`, its odd multiples below 2^`width`, for one inversion in all.
pub(super) fn odd_multiples(table: &mut dyn Table, bases: &[usize], width: usize) -> Vec<Row> {
    let (mut steps, count) = (Steps::default(), 1 << (width - 1));
    for (index, &base) in bases.iter().enumerate() {
        // The last sum holds the double until it takes its own turn.
        let (first, last) = (index * count, index * count + count - 1);
        steps.push(first, add(base));
        if count > 1 {
            steps.push(last, add(base));
            steps.push(last, Step::Double(1));
        }
        for sum in first + 1..=last {
            if sum < last {
                steps.push(sum, Step::AddSum(last));
            }
            steps.push(sum, Step::AddSum(sum - 1));
        }
    }
    steps.tabulate(table).chunks(count).map(Row::from).collect()
}

/// The same by Lim and Hwang's rounds: 2P; 3P and 4P; 5P, 7P and 8P; and so on.
///
/// Cost, from width 2: w I + (5*2^(w-1) + 2w - 10) M + (2^(w-1) + 2w - 3) S.
pub(super) fn odd_multiples_in_rounds(table: &mut dyn Table, base: usize, width: usize) -> Row {
    let (mut odd, mut power) = (vec![base], base);
    for round in (1..=width).filter(|_| width > 1) {
        let mut pairs: Vec<_> =
            odd.iter().filter(|_| round > 1).map(|&entry| [entry, power]).collect();
        let count = pairs.len();
        pairs.extend((round < width).then_some([power, power]));
        let sums = table.push_sums(&pairs);
        odd.extend(sums.clone().take(count));
        power = sums.end - 1;
    }
    odd
}

/// 2^(j * `width`) times `base`, for each j below `count`.
pub(super) fn shifts(table: &mut dyn Table, base: usize, width: usize, count: usize) -> Row {
    let mut steps = Steps::default();
    steps.push(0, add(base));
    for sum in 1..count {
        steps.push(sum, Step::AddSum(sum - 1));
        steps.push(sum, Step::Double(width));
    }
    steps.tabulate(table)
}
