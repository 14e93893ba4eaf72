//! Nogami and Morikawa: ten towers for GF(p^8), and a curve of prime order over one.

use fieldcurve::internals::Operation;
use fieldcurve::{BigInt, BigUint, Curve, FiniteField, Method, Multiplication, Strategy};

use super::figures::{Claim, Figures, NONE, Unit, geometric_mean, span};
use super::{Clock, Findings, row};
use crate::Error;
use crate::table::figure;
use crate::trial::{Subject, Trial};

/// The paper's A and M in GF(p) for a product, a square and an inverse.
const BASE_FIELDS: [[u8; 6]; 5] = [
    [5, 3, 3, 2, 2, 4],
    [6, 3, 2, 3, 3, 4],
    [4, 3, 4, 2, 2, 4],
    [4, 3, 3, 3, 2, 4],
    [4, 3, 4, 2, 2, 4],
];

/// Each base field's OEX tower and then its NEX tower: those counts, then those for an affine
/// addition and doubling; and the times for the five.
const TOWERS: [(&str, [u16; 10], &[f64]); 10] = [
    ("1-A", [111, 27, 83, 18, 138, 44, 491, 116, 590, 134], &[1.51, 1.08, 3.42, 8.00, 9.05]),
    ("1-B", [97, 27, 69, 18, 132, 48, 443, 120, 528, 138], &[1.30, 0.97, 3.46, 7.74, 8.66]),
    ("2-A", [108, 27, 62, 27, 121, 52, 447, 133, 525, 160], &[]),
    ("2-B", [106, 27, 60, 27, 139, 52, 459, 133, 535, 160], &[]),
    ("3-A", [98, 27, 88, 18, 132, 44, 464, 116, 568, 134], &[2.04, 1.56, 4.44, 10.9, 12.5]),
    ("3-B", [92, 27, 82, 18, 128, 48, 442, 120, 540, 138], &[1.89, 1.50, 4.50, 10.9, 12.6]),
    ("4-A", [94, 27, 75, 27, 118, 52, 429, 133, 520, 160], &[]),
    ("4-B", [92, 27, 73, 27, 124, 52, 429, 133, 518, 160], &[]),
    ("5-A", [98, 27, 88, 18, 132, 44, 464, 116, 568, 134], &[]),
    ("5-B", [88, 27, 78, 18, 122, 48, 424, 120, 518, 138], &[1.95, 1.51, 4.55, 10.5, 12.2]),
];

const OPERATIONS: [Operation; 5] = [
    Operation::Mul,
    Operation::Square,
    Operation::Invert,
    Operation::PointAddAffineVartime,
    Operation::PointDoubleAffine,
];
const COUNTS: [&str; 10] = [
    "product, A",
    "product, M",
    "square, A",
    "square, M",
    "inverse, A",
    "inverse, M",
    "add, A",
    "add, M",
    "double, A",
    "double, M",
];

/// The prime that the paper gives as its curve's order.
const PRINTED_ORDER: &str =
    "452312846898269724422641179697543667462090750322583598346095036305012010449";

fn tower(name: &str) -> Result<FiniteField, Error> {
    Ok(FiniteField::new(&format!("tower-{name}"))?)
}

/// y^2 = x^3 + a*u^2*x + 96*u^3.
fn twist(field: &FiniteField, a: i32) -> Result<Curve, Error> {
    Ok(Curve::new(
        field,
        &[field.evaluate_vartime(&format!("{a}*u^2"))?, field.evaluate_vartime("96*u^3")?],
    )?)
}

pub(super) fn run(clock: &mut Clock<'_>) -> Result<Findings, Error> {
    let subject = |(name, ..): &(&str, _, _)| {
        let flat = tower(name)?;
        Subject::with_scalars_of(&twist(&flat, -3)?, 248)?.over(&flat.with(Method::QuadraticSteps)?)
    };
    let subjects = TOWERS.iter().map(subject).collect::<Result<Vec<_>, _>>()?;
    let (bases, counts) = (base_field_counts()?, tower_counts(&subjects)?);
    let (times, products, curves) =
        (tower_times(clock, &subjects)?, multiplications(clock, &subjects)?, orders()?);

    // For each base field, the figure of its OEX tower and that of its NEX tower
    let pairs = |table: &Figures, column: usize| -> Vec<[f64; 2]> {
        table
            .rows
            .chunks(2)
            .filter_map(|pair| Some([pair[0].ours[column]?, pair[1].ours[column]?]))
            .collect()
    };
    let nex_wins = [0, 2, 4].map(|column| {
        let cheaper =
            |([a, other_a], [m, other_m]): ([f64; 2], [f64; 2])| (other_m, other_a) < (m, a);
        pairs(&counts, column)
            .into_iter()
            .zip(pairs(&counts, column + 1))
            .filter(|&pair| cheaper(pair))
            .count()
    });
    let gains = [0, 1, 2].map(|column| {
        geometric_mean(
            &pairs(&times, column).iter().map(|[oex, nex]| oex / nex).collect::<Vec<_>>(),
        )
    });
    let product_times = pairs(&times, 0);
    let mersenne_gains = [0, 1].map(|kind| product_times[2][kind] / product_times[0][kind]);
    let is_prime = |row: usize| curves.rows[row].ours[1] == Some(1.0);
    let claims = vec![
        Claim {
            claim: "By their counts, NEX is better for products and squares, and OEX for inverses.",
            holds: nex_wins == [5, 5, 0],
            evidence: format!(
                "NEX has fewer M, or as many and fewer A, over {} of the 5 base fields for a product, {} for a square and {} for an inverse",
                nex_wins[0], nex_wins[1], nex_wins[2]
            ),
        },
        Claim {
            claim: "So it is by their times.",
            holds: gains[0] > 1.0 && gains[1] > 1.0 && gains[2] < 1.0,
            evidence: format!(
                "the mean of OEX over NEX is {} for a product, {} for a square and {} for an inverse",
                figure(gains[0]),
                figure(gains[1]),
                figure(gains[2])
            ),
        },
        Claim {
            claim: "The Mersenne prime 2^31-1 beats 2^29-3.",
            holds: mersenne_gains.iter().all(|&gain| gain >= 1.1),
            evidence: format!(
                "a product in 3-A and 3-B over one in 1-A and 1-B is {}, and must be at least 1.1 to pass the noise; both primes take Montgomery's reduction",
                span(&mersenne_gains)
            ),
        },
        Claim {
            claim: "A curve of prime order can be had from a count over GF(p) alone.",
            holds: is_prime(0) || is_prime(1),
            evidence: format!(
                "the order that follows from t is {} for a = -3, and {} for the printed a = 3",
                if is_prime(0) { "a prime" } else { "not a prime" },
                if is_prime(1) { "a prime" } else { "not" },
            ),
        },
    ];
    Ok((vec![bases, counts, times, products, curves], claims))
}

fn base_field_counts() -> Result<Figures, Error> {
    let mut table = Figures::new(
        "The quadratic base fields: additions and products in GF(p)",
        Unit::Count,
        &COUNTS[..6],
    );
    for (number, paper) in (1..).zip(BASE_FIELDS) {
        let tower = tower(&format!("{number}a"))?;
        let base = std::iter::successors(Some(&tower), |field| field.base_field())
            .nth(2)
            .unwrap_or(&tower);
        let (field, counter) = base.with(Method::QuadraticSteps)?.counting(base.prime_field())?;
        let mut ours = Vec::new();
        for operation in &OPERATIONS[..3] {
            let mean = Trial::in_field(&field, *operation, 1).count(&counter)?;
            ours.extend([mean.additions, mean.products + mean.squarings]);
        }
        table.row(number, &paper.map(f64::from), &ours);
    }
    Ok(table)
}

fn tower_counts(subjects: &[Subject]) -> Result<Figures, Error> {
    let mut table =
        Figures::new("The towers: additions and products in GF(p)", Unit::Count, &COUNTS);
    for ((name, paper, _), subject) in TOWERS.iter().zip(subjects) {
        let field = subject.curve().field();
        let (field, counter) = field.counting(field.prime_field())?;
        let (subject, mut ours) = (subject.over(&field)?, Vec::new());
        for operation in OPERATIONS {
            let mean = subject.operation(operation, 1)?.count(&counter)?;
            ours.extend([mean.additions, mean.products + mean.squarings]);
        }
        table.row(name, &paper.map(f64::from), &ours);
    }
    Ok(table)
}

fn tower_times(clock: &mut Clock<'_>, subjects: &[Subject]) -> Result<Figures, Error> {
    let trials =
        subjects.iter().map(|subject| row(OPERATIONS, |operation| subject.operation(operation, 8)));
    let mut table = Figures::new(
        "The towers, by the paper's formulas",
        Unit::Ns,
        &["M", "S", "I", "add", "double"],
    );
    for ((name, _, paper), ours) in TOWERS.iter().zip(clock.times(0.7, trials)?) {
        table.row(name, paper, &ours);
    }
    Ok(table)
}

fn multiplications(clock: &mut Clock<'_>, subjects: &[Subject]) -> Result<Figures, Error> {
    let (rows, naf) =
        ([("1-A", 2120.0), ("1-B", 1850.0)], Strategy::new(Multiplication::Naf).affine());
    let trials = rows.iter().zip(subjects).map(|((name, _), subject)| {
        let flat = subject.over(&tower(name)?)?;
        Ok([
            subject.general(naf, 2)?,
            flat.general(naf, 2)?,
            flat.general(Multiplication::Frobenius, 2)?,
        ]
        .map(Some))
    });
    let mut table = Figures::new(
        "kP: by affine NAF in the tower and in the flat field, and there by Frobenius expansion",
        Unit::Ns,
        &["tower", "flat", "expansion"],
    );
    for ((name, paper), ours) in rows.iter().zip(clock.times(0.3, trials)?) {
        table.row(name, &[*paper], &ours);
    }
    Ok(table)
}

/// The trace t over GF(p) comes from a search, and the order from t.
fn orders() -> Result<Figures, Error> {
    let field = tower("1a")?;
    let printed: BigInt = fieldcurve::parse_integer(PRINTED_ORDER)?;
    let mut table = Figures::new(
        "The curve y^2 = x^3 + a*u^2*x + 96*u^3 over 1-A",
        Unit::Count,
        &["|t| over GF(p)"],
    )
    .and(Unit::Truth, &["prime order", "the printed order"]);
    for (label, a, paper) in [("a = -3", -3, [NONE; 3]), ("a = 3, as printed", 3, [NONE, 1.0, 1.0])]
    {
        let curve = twist(&field, a)?;
        let wrong = || Error::WrongResult(format!("the count for {label}"));
        let (p, t) = curve.frobenius_map().ok_or_else(wrong)?;
        let (q, trace) = (0..3)
            .fold((BigInt::from(p.clone()), t.clone()), |(q, t), _| (&q * &q, &t * &t - q * 2));
        let order: BigInt = q + 1 + trace;
        if !curve
            .random_points(0)
            .take(4)
            .all(|point| point.mul(&order.magnitude().to_bytes_be()).is_infinity())
        {
            return Err(wrong());
        }
        let is_prime = curve.with_subgroup(order.magnitude(), Some(&BigUint::from(1_u8))).is_ok();
        let size = f64::from(u32::try_from(t.magnitude()).map_err(|_| wrong())?);
        table.row(label, &paper, &[size, f64::from(is_prime), f64::from(order == printed)]);
    }
    Ok(table)
}
