//! The pieces that the methods build their tables and chains from.

use fieldcurve_core::internals::{Instruction, Term};

use crate::curve::engine::Table;
use fieldcurve_kernels::RawPoint;

/// What the cost models count in: a mixed addition takes about so many products.
pub(super) const PRODUCTS_IN_AN_ADDITION: f64 = 11.0;
/// In additions.
pub(super) const DOUBLING: f64 = 0.7;
/// In additions: a projective sum, and its share of the way back to affine coordinates.
pub(super) const TABLE_ENTRY: f64 = 1.8;

/// The indices in a table of some multiples of one point.
pub(super) type Row = Vec<usize>;

pub(super) fn add(entry: usize) -> Instruction {
    Instruction::Add { entry, negated: false }
}

/// The instruction that adds `digit` times a point, given its multiples 1, 2, 3 and so on.
pub(super) fn add_multiple(multiples: &[usize], digit: i32) -> Instruction {
    Instruction::Add { entry: multiples[digit.unsigned_abs() as usize - 1], negated: digit < 0 }
}

/// The position of `term` and the instruction that adds it, given the multiples 1, 3, 5 and so on.
pub(super) fn odd_term(multiples: &[usize], term: Term, negated: bool) -> (usize, Instruction) {
    let entry = multiples[term.digit.unsigned_abs() as usize / 2];
    (term.position, Instruction::Add { entry, negated: negated != (term.digit < 0) })
}

/// A chain in the making: instructions, each with the sum that it works on.
#[derive(Default)]
pub(super) struct Program {
    list: Vec<(usize, Instruction)>,
    sums: usize,
}

impl Program {
    pub(super) fn push(&mut self, sum: usize, instruction: Instruction) {
        self.list.push((sum, instruction));
        self.sums = self.sums.max(sum + 1);
        if let Instruction::AddSum(other) = instruction {
            self.sums = self.sums.max(other + 1);
        }
    }

    /// Horner's rule on `sum`: each of the `terms` is added, and then `shift`ed by its position.
    pub(super) fn horner(
        &mut self,
        sum: usize,
        shift: fn(usize) -> Instruction,
        terms: impl IntoIterator<Item = (usize, Instruction)>,
    ) {
        self.push_sorted(sum, shift, terms.into_iter().collect());
    }

    /// It is compiled once, with its sort.
    #[inline(never)]
    fn push_sorted(
        &mut self,
        sum: usize,
        shift: fn(usize) -> Instruction,
        mut terms: Vec<(usize, Instruction)>,
    ) {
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
    pub(super) fn evaluate(self, table: &Table) -> RawPoint {
        table.evaluate(self.sums.max(1), &mut self.list.into_iter())
    }

    /// Adds all the sums to the table.
    pub(super) fn tabulate(self, table: &mut Table) -> Row {
        table.push_chain(self.sums, &mut self.list.into_iter()).collect()
    }
}

/// For each of the `bases`, its multiples 1 to `count`: one doubling, and additions.
pub(super) fn consecutive_multiples(table: &mut Table, bases: &[usize], count: usize) -> Vec<Row> {
    let mut program = Program::default();
    for (index, &base) in bases.iter().enumerate() {
        for (sum, multiple) in (index * count..).zip(1..=count) {
            if multiple > 1 {
                program.push(sum, Instruction::AddSum(sum - 1));
            }
            program.push(sum, if multiple == 2 { Instruction::Double(1) } else { add(base) });
        }
    }
    program.tabulate(table).chunks(count).map(Row::from).collect()
}

/// For each of the `bases`, its odd multiples below 2^`width`, for one inversion in all.
pub(super) fn odd_multiples(table: &mut Table, bases: &[usize], width: usize) -> Vec<Row> {
    let (mut program, count) = (Program::default(), 1 << (width - 1));
    for (index, &base) in bases.iter().enumerate() {
        // The last sum holds the double until it takes its own turn.
        let (first, last) = (index * count, index * count + count - 1);
        program.push(first, add(base));
        if count > 1 {
            program.push(last, add(base));
            program.push(last, Instruction::Double(1));
        }
        for sum in first + 1..=last {
            if sum < last {
                program.push(sum, Instruction::AddSum(last));
            }
            program.push(sum, Instruction::AddSum(sum - 1));
        }
    }
    program.tabulate(table).chunks(count).map(Row::from).collect()
}

/// The same by Lim and Hwang's rounds: 2P; 3P and 4P; 5P, 7P and 8P; and so on.
///
/// Cost, from width 2: w I + (5*2^(w-1) + 2w - 10) M + (2^(w-1) + 2w - 3) S.
pub(super) fn odd_multiples_in_rounds(table: &mut Table, base: usize, width: usize) -> Row {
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
pub(super) fn shifts(table: &mut Table, base: usize, width: usize, count: usize) -> Row {
    let mut program = Program::default();
    program.push(0, add(base));
    for sum in 1..count {
        program.push(sum, Instruction::AddSum(sum - 1));
        program.push(sum, Instruction::Double(width));
    }
    program.tabulate(table)
}
