//! Smart: four fields for curves of about 192 bits.

use fieldcurve::internals::Operation::{self, *};

use super::figures::{Claim, Figures, Unit, least};
use super::{Clock, Findings};
use crate::table::figure;
use crate::{Error, compare};

const ROWS: [&str; 4] = ["Montgomery", "special", "extension", "binary"];
const MONTGOMERY: usize = 0;
const SPECIAL: usize = 1;
const EXTENSION: usize = 2;
const BINARY: usize = 3;

/// The paper's own lead is 1.15 for a general kP, and 1.31 in the protocols.
const NARROW: f64 = 1.35;

const FIELD_TIMES: [[f64; 5]; 4] = [
    [0.88, 7.56, 7.36, 180.0, 23.8],
    [0.92, 5.48, 5.44, 200.0, 36.5],
    [1.00, 5.04, 4.84, 20.0, 3.97],
    [0.16, 12.96, 1.56, 180.0, 13.9],
];
const POINT_TIMES: [[f64; 4]; 4] = [
    [239.0, 140.0, 262.0, 85.0],
    [230.0, 100.0, 237.0, 60.0],
    [47.0, 92.0, 59.0, 54.0],
    [218.0, 226.0, 212.0, 88.0],
];
const MULTIPLICATION_TIMES: [[f64; 4]; 4] = [
    [16e3, 8e3, 60e3, 22e3],
    [15e3, 6e3, 54e3, 15e3],
    [3e3, 5e3, 13e3, 13e3],
    [15e3, 13e3, 50e3, 26e3],
];

const PROTOCOL_TIMES: [[f64; 4]; 4] = [
    [9e3, 30e3, 30e3, 42e3],
    [7e3, 22e3, 21e3, 30e3],
    [4e3, 17e3, 16e3, 24e3],
    [20e3, 60e3, 63e3, 84e3],
];

pub(super) fn run(clock: &mut Clock<'_>) -> Result<Findings, Error> {
    let comparison = compare(&[], clock.budget, &mut *clock.progress)?;
    let times = |row, operations: [Operation; 4]| {
        operations.map(|operation| comparison.time(row, operation))
    };

    let mut field = Figures::new("Field operations", Unit::Ns, &["A", "M", "S", "I"])
        .and(Unit::Ratio, &["I/M"]);
    let mut points = Figures::new(
        "Points",
        Unit::Ns,
        &["add, affine", "add, mixed", "double, affine", "double, mixed"],
    );
    let mut products = Figures::new(
        "Scalar multiplication, with no endomorphism",
        Unit::Ns,
        &["fixed, affine", "fixed, mixed", "general, affine", "general, mixed"],
    );
    let mut protocols = Figures::new(
        "Protocols; an agreement includes its ephemeral key",
        Unit::Ns,
        &["sign", "verify", "ECDH", "MQV"],
    );
    let mut all_protocols = [0.0; 4];
    for (row, label) in ROWS.iter().enumerate() {
        let [a, m, s, i] = times(row, [Add, Mul, Square, Invert]);
        field.row(label, &FIELD_TIMES[row], &[a, m, s, i, i / m]);
        let operations = [PointAddAffine, PointAddMixed, PointDoubleAffine, PointDoubleMixed];
        points.row(label, &POINT_TIMES[row], &times(row, operations));
        let operations = [FixedMulAffine, FixedMul, GeneralMulAffine, GeneralMul];
        products.row(label, &MULTIPLICATION_TIMES[row], &times(row, operations));
        let [sign, verify, ecdh, mqv] = times(row, [Sign, Verify, Ecdh, Mqv]);
        let ephemeral = comparison.time(row, FixedMul);
        let ours = [sign, verify, ephemeral + ecdh, ephemeral + mqv];
        protocols.row(label, &PROTOCOL_TIMES[row], &ours);
        all_protocols[row] = ours.iter().sum();
    }

    let general = [0, 1, 2, 3]
        .map(|row| comparison.time(row, GeneralMul).min(comparison.time(row, GeneralMulAffine)));
    let slowest = least(&general.map(|time| -time));
    let narrow_lead = |claim, work: &str, times: [f64; 4]| {
        let (fastest, lead) = (least(&times), times[SPECIAL] / times[EXTENSION]);
        let evidence = format!(
            "the {} row is fastest for {work}, and special over extension is {}, where narrow is to {NARROW}",
            ROWS[fastest],
            figure(lead)
        );
        Claim { claim, holds: fastest == EXTENSION && lead <= NARROW, evidence }
    };
    let fixed_affine = products.ratios("fixed, affine", "fixed, mixed")[EXTENSION];
    let general_affine = products.ratios("general, affine", "general, mixed")[EXTENSION];
    let claims = vec![
        narrow_lead(
            "The extension field is fastest, but only narrowly ahead of special reduction.",
            "a general kP",
            general,
        ),
        narrow_lead("So it is in the protocols.", "the four together", all_protocols),
        Claim {
            claim: "Its inversion is so cheap that affine coordinates match mixed ones, and win for a fixed base.",
            holds: general_affine <= 1.1 && fixed_affine < 1.0,
            evidence: format!(
                "affine over mixed is {} for a general point and {} for a fixed base",
                figure(general_affine),
                figure(fixed_affine)
            ),
        },
        Claim::at_least(
            "Special reduction beats Montgomery's.",
            1.0,
            "Montgomery over special for a general kP",
            &[general[MONTGOMERY] / general[SPECIAL]],
        ),
        Claim {
            claim: "The binary field is slowest.",
            holds: slowest == BINARY,
            evidence: format!("the {} row is slowest for a general kP", ROWS[slowest]),
        },
    ];
    Ok((vec![field, points, products, protocols], claims))
}
