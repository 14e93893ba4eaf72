//! Avanzi and Mihailescu: powers in extensions of any word-sized prime.

use fieldcurve::internals::{Backend, Operation};
use fieldcurve::{FiniteField, Method, Powering};

use super::figures::{Claim, Figures, NONE, Unit, span};
use super::{Clock, Findings, row};
use crate::Error;
use crate::trial::Trial;

/// The degree; the paper's S/M and F/M; its windows for Algorithms 1 and 2; and its costs.
type Costs = (usize, [f64; 2], [usize; 2], [f64; 6]);

const COSTS: [Costs; 7] = [
    (4, [0.83, 0.42], [1, 4], [169.0, 145.0, 88.0, NONE, 91.0, 70.0]),
    (6, [0.76, 0.25], [2, 4], [241.0, 197.0, 115.0, NONE, 112.0, 80.0]),
    (8, [0.80, 0.24], [2, 5], [332.0, 269.0, 146.0, NONE, 137.0, 96.0]),
    (16, [0.68, 0.15], [3, 5], [603.0, 459.0, 264.0, NONE, 213.0, 143.0]),
    (32, [0.57, 0.12], [4, 6], [1095.0, 778.0, 501.0, NONE, 335.0, 224.0]),
    (64, [0.63, 0.06], [5, 7], [2314.0, 1634.0, 984.0, NONE, 576.0, 384.0]),
    (128, [0.65, 0.04], [6, 7], [4710.0, 3278.0, 1943.0, NONE, 986.0, 668.0]),
];
const METHODS: [Powering; 6] = [
    Powering::SquareAndMultiply,
    Powering::SlidingWindow,
    Powering::Lenstra,
    Powering::Yao,
    Powering::BabyGiant,
    Powering::FrobeniusHeavy,
];
const NAMES: [&str; 6] = ["binary", "sliding", "Lenstra", "Yao", "baby-giant", "Frobenius-heavy"];

/// The degree; the c of our prime 2^(32*degree) - c; and the paper's times with its two primes, and
/// with GMP 4.0 in C and in assembly.
const SIZES: [(usize, u32, [f64; 4]); 6] = [
    (4, 159, [110.0, NONE, 500.0, NONE]),
    (6, 237, [370.0, NONE, 1750.0, NONE]),
    (8, 189, [520.0, NONE, 3500.0, NONE]),
    (16, 569, [2800.0, 2100.0, 22e3, 7e3]),
    (32, 105, [13200.0, 9400.0, 160e3, 45e3]),
    (64, 1557, [68200.0, 49400.0, 1158e3, 340e3]),
];

fn paff(size: &str, degree: usize) -> Result<FiniteField, Error> {
    Ok(FiniteField::new(&format!("paff-{size}-{degree}"))?)
}

pub(super) fn run(clock: &mut Clock<'_>) -> Result<Findings, Error> {
    let (costs, methods) = (costs()?, method_times(clock)?);
    let (reductions, sizes) = (reductions(clock)?, sizes(clock)?);

    let heavy = |table: &Figures, rival| table.ratios(rival, "Frobenius-heavy");
    let by_count: Vec<_> = NAMES[..5].iter().flat_map(|rival| heavy(&costs, rival)).collect();
    let by_time = heavy(&methods, "baby-giant");
    let (with_binomial, when_dense) = by_time.split_at(3);
    let best =
        |row: usize| reductions.rows[row].ours.iter().flatten().copied().fold(NONE, f64::min);
    let claims = vec![
        Claim {
            claim: "The Frobenius-heavy method is the cheapest with a binomial, and baby and giant windows with a dense matrix.",
            holds: by_count.iter().chain(with_binomial).all(|&ratio| ratio > 1.0)
                && when_dense[0] < 1.0,
            evidence: format!(
                "the others cost {} times as much; baby-giant takes {} times as long, and {} with a dense matrix",
                span(&by_count),
                span(with_binomial),
                span(when_dense)
            ),
        },
        Claim::at_least(
            "Yao's method is about 20% faster than Lenstra's, from 500 to 2,000 bits.",
            1.2,
            "Lenstra's time over Yao's",
            &methods.ratios("Lenstra", "Yao")[..3],
        ),
        Claim::at_least(
            "Any word-sized prime is nearly as fast as a special one.",
            0.8,
            "the special prime's best product over the general one's",
            &[best(1) / best(0), best(3) / best(2)],
        ),
        Claim::at_least(
            "These fields power 10 to 20 times faster than prime fields of equal size.",
            10.0,
            "from 512 bits, our own prime field over the large p's extension",
            &sizes.ratios("prime field", "large p")[3..],
        ),
    ];
    Ok((vec![costs, methods, reductions, sizes], claims))
}

fn costs() -> Result<Figures, Error> {
    let mut table = Figures::new(
        "A full power in GF(4086122041^m): counted, in M, with the paper's weights and windows",
        Unit::Count,
        &NAMES,
    );
    for (degree, [squaring, map], [baby_giant, heavy], paper) in COSTS {
        let field = paff("large", degree)?;
        let (field, counter) = field.counting(&field)?;
        let mut ours = Vec::new();
        for (method, window) in
            METHODS.into_iter().zip([None, None, None, None, Some(baby_giant), Some(heavy)])
        {
            let mean =
                Trial::powers(&field, Some((method, window)), 128 / degree)?.count(&counter)?;
            ours.push((mean.products + squaring * mean.squarings + map * mean.maps).round());
        }
        table.row(format!("m = {degree}"), &paper, &ours);
    }
    Ok(table)
}

fn method_times(clock: &mut Clock<'_>) -> Result<Figures, Error> {
    let rows = [
        ("m = 16", "paff-large-16"),
        ("m = 32", "paff-large-32"),
        ("m = 64", "paff-large-64"),
        ("m = 32, dense", "GF(4086122041)[z]/((z+1)^32-19)"),
    ];
    let trials = rows.iter().map(|(_, notation)| {
        let field = FiniteField::new(notation)?;
        row(METHODS, |method| Trial::powers(&field, Some((method, None)), 1))
    });
    let mut table = Figures::new(
        "The same, timed, with our windows. The last modulus is (z+1)^32-19",
        Unit::Ns,
        &NAMES,
    );
    for ((label, _), ours) in rows.iter().zip(clock.times(0.5, trials)?) {
        table.row(label, &[], &ours);
    }
    Ok(table)
}

/// Without vectors, which only Montgomery's reduction has.
fn reductions(clock: &mut Clock<'_>) -> Result<Figures, Error> {
    let rows = ["GF(4086122041)", "GF(2^32-5)", "GF(4086122041^5)", "GF((2^32-5)^5)"];
    let trials = rows.iter().map(|notation| {
        let field = FiniteField::on(notation, Backend::Portable)?;
        let field = field.with(Method::Accumulate).unwrap_or(field);
        let methods =
            [Method::Barrett, Method::IncompleteReduction, Method::Montgomery, Method::Folding];
        Ok(methods
            .map(|method| Some(Trial::in_field(&field.with(method).ok()?, Operation::Mul, 64))))
    });
    let mut table = Figures::new(
        "A product by each reduction, on the portable kernels",
        Unit::Ns,
        &["Barrett", "incomplete", "Montgomery", "folding"],
    );
    for (label, ours) in rows.iter().zip(clock.times(0.15, trials)?) {
        table.row(label, &[], &ours);
    }
    Ok(table)
}

fn sizes(clock: &mut Clock<'_>) -> Result<Figures, Error> {
    let trials = SIZES.iter().map(|&(degree, c, _)| {
        let prime =
            FiniteField::new(&format!("GF(2^{}-{c})", 32 * degree))?.with(Method::Montgomery)?;
        row([paff("large", degree)?, paff("small", degree)?, prime], |field| {
            Trial::powers(&field, None, 1)
        })
    });
    let mut table = Figures::new(
        "A full power. The paper's prime field is GMP 4.0 in C, and ours is our own",
        Unit::Ns,
        &["large p", "small p", "prime field", "GMP in assembly"],
    );
    for ((degree, _, paper), [large, small, prime]) in SIZES.iter().zip(clock.times(0.35, trials)?)
    {
        table.row(format!("{} bits", 32 * degree), paper, &[large, small, prime, NONE]);
    }
    Ok(table)
}
