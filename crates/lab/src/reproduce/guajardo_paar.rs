//! Guajardo and Paar: a curve over GF((2^16)^11), with direct doublings.

use fieldcurve::internals::Operation;
use fieldcurve::{Curve, FiniteField, Method, Multiplication, Strategy};

use super::figures::{Claim, Figures, NONE, Unit, least, span};
use super::{Clock, Findings, row};
use crate::Error;
use crate::table::figure;
use crate::trial::{Subject, Trial};

/// The paper's arithmetic, and our default.
const ARITHMETICS: [&str; 2] = ["log tables", "carry-less"];

const KARATSUBA: Method = Method::KaratsubaByHalves { block: 3 };

/// k; the paper's S, A, M and break-even for 2^k P; and its time for that and for k doublings.
const DOUBLINGS: [(u32, [f64; 4], [f64; 2]); 3] = [
    (2, [6.0, 10.0, 9.0, 5.0], [NONE, NONE]),
    (3, [7.0, 17.0, 14.0, 4.0], [905.0, 1035.0]),
    (4, [15.0, 20.0, 19.0, 3.67], [1141.0, 1389.0]),
];

/// With a scalar 2^k, these are k doublings.
fn directly_and_repeatedly() -> [Strategy; 2] {
    [
        Strategy::new(Multiplication::DirectDoubling).window(1),
        Strategy::new(Multiplication::Binary).affine(),
    ]
}

pub(super) fn run(clock: &mut Clock<'_>) -> Result<Findings, Error> {
    let fast = Subject::new(&Curve::named("guajardo-paar")?)?;
    let tabled = fast.curve().field().with_vartime(Method::LogTables)?;
    let subjects = [fast.over(&tabled.with(KARATSUBA)?)?, fast];

    let (fields, karatsuba) = (field_operations(clock, &subjects)?, karatsuba(clock, &tabled)?);
    let (counts, doublings) = (doubling_counts(&subjects[1])?, doubling_times(clock, &subjects)?);
    let methods = multiplications(clock, &subjects)?;

    let ours = |table: &Figures, column: usize| {
        table.rows.iter().filter_map(|row| row.ours[column]).collect::<Vec<_>>()
    };
    let (inversion, break_even) = (ours(&fields, 4), ours(&counts, 3));
    let gains = [("repeated", "direct"), ("repeated, carry-less", "direct, carry-less")]
        .map(|(repeated, direct)| doublings.ratios(repeated, direct));
    let is_as_predicted = |side: usize| {
        gains[side]
            .iter()
            .zip(&break_even)
            .all(|(&gain, &needed)| (gain > 1.0) == (inversion[side] > needed))
    };
    let (kp, products) = (ours(&methods, 0), ours(&karatsuba, 3));
    let claims = vec![
        Claim {
            claim: "Direct doubling wins when I/M passes the break-even.",
            holds: is_as_predicted(0) && is_as_predicted(1),
            evidence: format!(
                "I/M is {} with log tables and {} without, against {}; repeated over direct is {} and {}",
                figure(inversion[0]),
                figure(inversion[1]),
                span(&break_even),
                span(&gains[0]),
                span(&gains[1]),
            ),
        },
        Claim::at_least(
            "It saves 19% of the time of kP, which is a ratio of 1.23.",
            1.0 / 0.81,
            "with log tables, 16-ary kP over that with direct 16P",
            &[kp[2] / kp[4]],
        ),
        Claim {
            claim: "k = 4 is the best window.",
            holds: least(&kp[1..4]) == 1,
            evidence: format!(
                "with log tables, k = {} is the fastest of 3, 4 and 5",
                3 + least(&kp[1..4])
            ),
        },
        Claim::at_least(
            "Karatsuba makes a product 10% faster.",
            1.0 / 0.9,
            "schoolbook over Karatsuba",
            &[products[0] / products[1]],
        ),
    ];
    Ok((vec![fields, karatsuba, counts, doublings, methods], claims))
}

fn field_operations(clock: &mut Clock<'_>, subjects: &[Subject; 2]) -> Result<Figures, Error> {
    let operations = [Operation::Add, Operation::Square, Operation::Mul, Operation::Invert];
    let trials = subjects
        .iter()
        .map(|subject| row(operations, |operation| subject.operation(operation, 16)));
    let mut table = Figures::new("Field operations", Unit::Ns, &["A", "S", "M", "I"])
        .and(Unit::Ratio, &["I/M"]);
    let papers: [&[f64]; 2] = [&[1.19, 4.23, 38.56, 158.73, 4.1], &[]];
    for ((label, paper), [a, s, m, i]) in
        ARITHMETICS.iter().zip(papers).zip(clock.times(0.15, trials)?)
    {
        table.row(label, paper, &[a, s, m, i, i / m]);
    }
    Ok(table)
}

fn karatsuba(clock: &mut Clock<'_>, tabled: &FiniteField) -> Result<Figures, Error> {
    let rows = [
        ("schoolbook", Method::Accumulate, [121.0, 143.0, 100.0]),
        ("Karatsuba", KARATSUBA, [76.0, 124.0, 140.0]),
    ];
    let trials = rows
        .iter()
        .map(|row| Ok([Some(Trial::in_field(&tabled.with(row.1)?, Operation::Mul, 32))]));
    let mut table = Figures::new(
        "A product with log tables, in GF(2^16). Our additions include the reduction's 20",
        Unit::Count,
        &["products", "look-ups", "additions"],
    )
    .and(Unit::Ns, &["time"]);
    for ((label, method, paper), [time]) in rows.iter().zip(clock.times(0.1, trials)?) {
        let (field, counter) =
            tabled.with(*method)?.counting(tabled.base_field().unwrap_or(tabled))?;
        let mean = Trial::in_field(&field, Operation::Mul, 1).count(&counter)?;
        table.row(label, paper, &[mean.products, mean.lookups, mean.additions, time]);
    }
    Ok(table)
}

fn doubling_counts(subject: &Subject) -> Result<Figures, Error> {
    let (field, counter) = subject.curve().field().counting(subject.curve().field())?;
    let mut table = Figures::new("2^k P with one inversion", Unit::Count, &["S", "A", "M"])
        .and(Unit::Ratio, &["wins if I/M exceeds"]);
    for (k, paper, _) in DOUBLINGS {
        let subject = subject.over(&field)?.with_scalar(1 << k);
        let [direct, repeated] =
            directly_and_repeatedly().map(|strategy| subject.fixed(strategy, 1)?.count(&counter));
        let (direct, repeated) = (direct?, repeated?);
        let break_even =
            (direct.products - repeated.products) / (repeated.inversions - direct.inversions);
        table.row(
            format!("{}P", 1 << k),
            &paper,
            &[direct.squarings, direct.additions, direct.products, break_even],
        );
    }
    Ok(table)
}

fn doubling_times(clock: &mut Clock<'_>, subjects: &[Subject; 2]) -> Result<Figures, Error> {
    let [direct, repeated] = directly_and_repeatedly();
    let trials = DOUBLINGS.iter().map(|(k, ..)| {
        row([(0, direct), (0, repeated), (1, direct), (1, repeated)], |(side, strategy)| {
            subjects[side]
                .over(subjects[side].curve().field())?
                .with_scalar(1 << k)
                .fixed(strategy, 4)
        })
    });
    let mut table = Figures::new(
        "2^k P directly, and by k doublings",
        Unit::Ns,
        &["direct", "repeated", "direct, carry-less", "repeated, carry-less"],
    );
    for ((k, _, paper), ours) in DOUBLINGS.iter().zip(clock.times(0.2, trials)?) {
        table.row(format!("{}P", 1 << k), paper, &ours);
    }
    Ok(table)
}

fn multiplications(clock: &mut Clock<'_>, subjects: &[Subject; 2]) -> Result<Figures, Error> {
    let affine = |method, window| Strategy::new(method).window(window).affine();
    let fixed_base = affine(Multiplication::Bgmw, 4);
    let rows = [
        ("binary", Strategy::new(Multiplication::Binary).affine(), 95e3),
        ("8-ary", affine(Multiplication::KAry, 3), 87e3),
        ("16-ary", affine(Multiplication::KAry, 4), 84e3),
        ("32-ary", affine(Multiplication::KAry, 5), 88e3),
        ("direct 16P", affine(Multiplication::DirectDoubling, 4), 68e3),
        ("fixed base", fixed_base, 20e3),
    ];
    let trials = rows.iter().map(|&(_, strategy, _)| {
        row(subjects.each_ref(), |subject| match strategy == fixed_base {
            true => subject.fixed(strategy, 8),
            false => subject.general(strategy, 8),
        })
    });
    let mut table = Figures::new("kP in affine coordinates", Unit::Ns, &ARITHMETICS);
    for ((label, _, paper), ours) in rows.iter().zip(clock.times(0.55, trials)?) {
        table.row(label, &[*paper], &ours);
    }
    Ok(table)
}
