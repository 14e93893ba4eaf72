//! Lim and Hwang: ten fields of about 160 bits, their inversions, and curves over them.

use fieldcurve::internals::Operation;
use fieldcurve::{Curve, FiniteField, Method, Multiplication, Strategy};

use super::figures::{Claim, Figures, NONE, Unit, geometric_mean, span};
use super::{Clock, Findings, row};
use crate::Error;
use crate::table::figure;
use crate::trial::{Subject, Trial};

/// The degree, 0 for GF(2^162), and the bits of the paper's scalars; its A, S, M and I; and its
/// doubling, addition and kP, affine and then projective.
const ROWS: [(usize, u64, [f64; 4], [f64; 6]); 11] = [
    (0, 162, [0.119, 0.558, 3.917, 54.92], [63.8, 64.2, 12147.0, 16.8, 34.9, 3978.0]),
    (13, 168, [0.343, 1.517, 2.042, 15.79], [25.8, 22.9, 5034.0, 16.7, 23.2, 3528.0]),
    (12, 168, [0.326, 1.364, 1.816, 13.94], [22.9, 20.4, 4530.0, 15.0, 20.9, 3206.0]),
    (11, 160, [0.310, 1.966, 2.530, 20.54], [32.1, 29.1, 5991.0, 20.2, 27.8, 4104.0]),
    (10, 160, [0.290, 1.647, 2.100, 17.14], [27.0, 24.3, 5075.0, 17.0, 22.0, 3446.0]),
    (7, 168, [0.158, 1.131, 1.426, 12.25], [19.2, 17.4, 3780.0, 11.6, 16.0, 2457.0]),
    (6, 168, [0.142, 0.917, 1.119, 9.595], [15.3, 13.8, 3016.0, 9.52, 13.0, 1997.0]),
    (5, 160, [0.174, 0.787, 0.956, 7.311], [12.5, 10.9, 2341.0, 8.53, 11.6, 1693.0]),
    (3, 171, [0.235, 1.042, 1.264, 9.723], [16.6, 14.7, 3316.0, 11.2, 15.0, 2397.0]),
    (2, 178, [0.157, 0.857, 1.004, 19.83], [25.3, 23.7, 5285.0, 9.15, 12.3, 2070.0]),
    (1, 160, [0.151, 0.885, 1.012, 43.25], [49.2, 47.4, 9137.0, 9.04, 12.1, 1983.0]),
];

/// The degree, and the paper's IE, IP and IM.
const INVERSIONS: [(usize, [f64; 3]); 8] = [
    (13, [28.71, 15.82, 15.54]),
    (12, [24.96, 14.28, 13.79]),
    (11, [32.44, 20.25, 22.44]),
    (10, [27.64, 16.79, 19.18]),
    (7, [35.90, 21.79, 12.13]),
    (6, [29.16, 17.54, 9.48]),
    (5, [25.10, 15.02, 7.20]),
    (3, [38.64, 26.14, 9.69]),
];
const EUCLID: [Method; 3] = [Method::EuclidIe, Method::EuclidIp, Method::EuclidIm];

/// The degree, and the paper's kP by windows and by Frobenius expansion.
const SUBFIELD_CURVES: [(usize, [f64; 2]); 3] =
    [(13, [3528.0, 1360.0]), (11, [4104.0, 1600.0]), (7, [2457.0, 1170.0])];

fn field(degree: usize) -> Result<FiniteField, Error> {
    Ok(FiniteField::new(&format!("oef-{degree}"))?)
}

fn label(degree: usize) -> String {
    if degree == 0 { "GF(2^162)".to_owned() } else { format!("n = {degree}") }
}

fn windows() -> Strategy {
    Strategy::new(Multiplication::SlidingWindow).window(4)
}

pub(super) fn run(clock: &mut Clock<'_>) -> Result<Findings, Error> {
    let subject = |&(degree, bits, ..): &(usize, u64, _, _)| {
        let curve = match degree {
            0 => Curve::read(r#"{"field": "GF(2^162)", "a": [1, 0, 0, 0, "z+1"]}"#.as_bytes())?,
            _ => Curve::named(&format!("lim-hwang-{degree}"))?,
        };
        Subject::with_scalars_of(&curve, bits)
    };
    let subjects = ROWS.iter().map(subject).collect::<Result<Vec<_>, _>>()?;
    let (fields, products) = (field_operations(clock, &subjects)?, products(clock)?);
    let (inversion_counts, inversions) = (inversion_counts()?, inversion_times(clock)?);
    let (curves, ladder) = (curve_operations(clock, &subjects)?, ladder_and_windows()?);
    let (frobenius, powering) = (frobenius(clock)?, powering(clock, &subjects)?);

    let [lazy, karatsuba] = [("each product", "each coefficient"), ("accumulated", "Karatsuba")]
        .map(|(without, with)| products.ratios(without, with));
    let paying: Vec<_> = INVERSIONS
        .iter()
        .zip(&karatsuba)
        .filter(|(_, gain)| **gain > 1.0)
        .map(|(row, _)| row.0)
        .collect();
    let costs = ladder.rows.iter().filter_map(|row| row.ours[3]).collect::<Vec<_>>();
    let claims = vec![
        Claim {
            claim: "Reducing once for each coefficient is the largest single gain.",
            holds: geometric_mean(&lazy) > geometric_mean(&karatsuba).max(1.0),
            evidence: format!(
                "it makes a product {} times as fast, and Karatsuba {}",
                span(&lazy),
                span(&karatsuba)
            ),
        },
        Claim {
            claim: "Karatsuba pays only at small degrees.",
            holds: paying.iter().max().is_some_and(|&highest| highest <= 7),
            evidence: paying
                .iter()
                .max()
                .map_or("it pays at no degree from 3 to 13".into(), |highest| {
                    format!("the highest degree at which it pays is {highest}")
                }),
        },
        Claim::at_least(
            "IM is 2 to 4 times faster than IE for n = 3 to 7.",
            2.0,
            "IE over IM",
            &inversions.ratios("IE", "IM")[4..],
        ),
        Claim::at_least(
            "Projective coordinates always beat affine ones.",
            1.0,
            "affine kP over projective",
            &curves.ratios("kP, affine", "kP"),
        ),
        Claim {
            claim: "The ladder and the signed window cost about the same at 160 bits.",
            holds: (0.9..=1.1).contains(&(costs[0] / costs[1])),
            evidence: format!(
                "the ladder's cost over the window's is {}, inversions apart",
                figure(costs[0] / costs[1])
            ),
        },
        Claim::at_least(
            "Frobenius expansion is 2 to 3 times faster on subfield curves.",
            2.0,
            "kP by windows over kP by expansion",
            &frobenius.ratios("windows", "expansion"),
        ),
        Claim::at_least(
            "kP is over 5 times faster than modular powering of like security.",
            5.0,
            "a power over the fastest kP",
            &powering.ratios("power", "fastest kP"),
        ),
    ];
    Ok((
        vec![fields, products, inversion_counts, inversions, curves, ladder, frobenius, powering],
        claims,
    ))
}

fn field_operations(clock: &mut Clock<'_>, subjects: &[Subject]) -> Result<Figures, Error> {
    let operations = [
        (Operation::Add, 32),
        (Operation::Square, 32),
        (Operation::Mul, 32),
        (Operation::Invert, 4),
    ];
    let trials = subjects
        .iter()
        .map(|subject| row(operations, |(operation, count)| subject.operation(operation, count)));
    let mut table =
        Figures::new("Field operations, by our default methods", Unit::Ns, &["A", "S", "M", "I"])
            .and(Unit::Ratio, &["I/M"]);
    let with_ratio = |[a, s, m, i]: [f64; 4]| [a, s, m, i, i / m];
    for ((degree, _, paper, _), ours) in ROWS.into_iter().zip(clock.times(0.15, trials)?) {
        table.row(label(degree), &with_ratio(paper), &with_ratio(ours));
    }
    Ok(table)
}

/// Each pair of methods runs through the same code, and differs in one thing.
fn products(clock: &mut Clock<'_>) -> Result<Figures, Error> {
    let methods = [
        Method::Barrett,
        Method::IncompleteReduction,
        Method::Accumulate,
        Method::KaratsubaByCoefficients,
    ];
    let trials = INVERSIONS.iter().map(|&(degree, _)| {
        let field = field(degree)?;
        row(methods, |method| Ok(Trial::in_field(&field.with(method)?, Operation::Mul, 16)))
    });
    let mut table = Figures::new(
        "A product: with Barrett's reduction for each product or each coefficient; and accumulated, or by Karatsuba",
        Unit::Ns,
        &["each product", "each coefficient", "accumulated", "Karatsuba"],
    );
    for ((degree, _), ours) in INVERSIONS.into_iter().zip(clock.times(0.1, trials)?) {
        table.row(label(degree), &[], &ours);
    }
    Ok(table)
}

fn inversion_counts() -> Result<Figures, Error> {
    let columns = ["IE, M", "IE, I", "IP, M", "IP, I", "IM, M", "IM, I"];
    let mut table =
        Figures::new("Inversion: products and inversions in GF(p)", Unit::Count, &columns);
    for (degree, _) in INVERSIONS {
        let mut ours = Vec::new();
        for method in EUCLID {
            let field = field(degree)?.with_vartime(method)?;
            let (field, counter) = field.counting(field.prime_field())?;
            let mean = Trial::in_field(&field, Operation::Invert, 1).count(&counter)?;
            ours.extend([mean.products + mean.squarings, mean.inversions]);
        }
        let n = degree as f64;
        let euclid = 2.0 * n * n + n - 4.0;
        table.row(
            label(degree),
            &[euclid, 2.0 * n - 1.0, euclid, n + 1.0, 3.0 * n * n - n - 7.0, 1.0],
            &ours,
        );
    }
    Ok(table)
}

fn inversion_times(clock: &mut Clock<'_>) -> Result<Figures, Error> {
    let trials = INVERSIONS.iter().map(|&(degree, _)| {
        let field = field(degree)?;
        let field = if degree >= 10 { field.with_vartime(Method::InverseTable)? } else { field };
        row(EUCLID, |method| {
            Ok(Trial::in_field(&field.with_vartime(method)?, Operation::Invert, 8))
        })
    });
    let mut table = Figures::new(
        "Inversion, with a table for GF(p) from n = 10",
        Unit::Ns,
        &["IE", "IP", "IM"],
    );
    for ((degree, paper), ours) in INVERSIONS.into_iter().zip(clock.times(0.15, trials)?) {
        table.row(label(degree), &paper, &ours);
    }
    Ok(table)
}

fn curve_operations(clock: &mut Clock<'_>, subjects: &[Subject]) -> Result<Figures, Error> {
    let trials = subjects.iter().map(|subject| {
        let trials = [
            subject.operation(Operation::PointDoubleAffine, 4)?,
            subject.operation(Operation::PointAddAffineVartime, 4)?,
            subject.general(windows().affine(), 2)?,
            subject.operation(Operation::PointDoubleMixed, 16)?,
            subject.operation(Operation::PointAddMixed, 16)?,
            subject.general(windows(), 2)?,
        ];
        Ok(trials.map(Some))
    });
    let mut table = Figures::new(
        "Curves, affine and projective, with signed windows of 4 bits",
        Unit::Ns,
        &["double, affine", "add, affine", "kP, affine", "double", "add", "kP"],
    );
    for ((degree, .., paper), ours) in ROWS.into_iter().zip(clock.times(0.4, trials)?) {
        table.row(label(degree), &paper, &ours);
    }
    Ok(table)
}

fn ladder_and_windows() -> Result<Figures, Error> {
    // A curve in Montgomery's form that is also isomorphic to one with a = -3
    let field = field(1)?;
    let curve = |a: i32| {
        Curve::new(&field, &[0, a, 0, 1, 0].map(|c| field.element(c).expect("GF(p) takes any")))
    };
    let curve =
        (3..).filter_map(|a| curve(a).ok()).find(|curve| curve.kernel().form.ends_with("-3"));
    let (counted, counter) = field.counting(&field)?;
    let subject =
        Subject::with_scalars_of(&curve.expect("a quarter of them are"), 160)?.over(&counted)?;

    let mut table = Figures::new(
        "The cost of kP at 160 bits. Ours includes the way back to affine x and y",
        Unit::Count,
        &["I", "M", "S", "M + 0.8 S"],
    );
    let rows = [
        ("ladder", Multiplication::Ladder.into(), [NONE, 954.0, 636.0, 1463.0]),
        ("windows", windows(), [4.0, 871.0, 718.0, 1445.0]),
    ];
    for (label, strategy, paper) in rows {
        let mean = subject.general(strategy, 32)?.count(&counter)?;
        table.row(
            label,
            &paper,
            &[mean.inversions, mean.products, mean.squarings, mean.products + 0.8 * mean.squarings],
        );
    }
    Ok(table)
}

fn frobenius(clock: &mut Clock<'_>) -> Result<Figures, Error> {
    let trials = SUBFIELD_CURVES.iter().map(|(degree, _)| {
        let subject = Subject::new(&Curve::named(&format!("lim-hwang-subfield-{degree}"))?)?;
        row([windows(), Multiplication::Frobenius.into()], |strategy| subject.general(strategy, 4))
    });
    let mut table = Figures::new(
        "kP on subfield curves, with and without Frobenius expansion",
        Unit::Ns,
        &["windows", "expansion"],
    );
    for ((degree, paper), ours) in SUBFIELD_CURVES.into_iter().zip(clock.times(0.1, trials)?) {
        table.row(label(degree), &paper, &ours);
    }
    Ok(table)
}

fn powering(clock: &mut Clock<'_>, subjects: &[Subject]) -> Result<Figures, Error> {
    let power = Trial::powers(&FiniteField::new("GF(2^1024-105)")?, None, 1);
    let trials = subjects[1..].iter().map(|subject| subject.general(windows(), 2));
    let times =
        clock.times(0.1, [power].into_iter().chain(trials).map(|trial| Ok([Some(trial?)])))?;
    let mut table = Figures::new(
        "A full power in our own prime field, beside kP",
        Unit::Ns,
        &["power", "fastest kP"],
    );
    table.row(
        "1,024 bits",
        &[NONE, 1693.0],
        &[times[0][0], times[1..].iter().map(|[time]| *time).fold(NONE, f64::min)],
    );
    Ok(table)
}
