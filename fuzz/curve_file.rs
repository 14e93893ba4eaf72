//! The keys of a curve file after its field, and on a second line a point. Neither may panic, and on
//! a curve that is accepted all the methods must agree.

#![no_main]

use fieldcurve::{BigInt, Curve, Multiplication};

/// The notation has a fuzzer of its own, and a default modulus can take long to find.
const FIELDS: [&str; 8] = [
    "GF(2)",
    "GF(4)[y]/(y^2+y+z)",
    "GF(2^13)",
    "GF(3^5)",
    "GF(23)",
    "GF(7^4)",
    "GF(2053^2)",
    "cm31",
];

libfuzzer_sys::fuzz_target!(|input: (u8, i128, &str)| {
    let (field, scalar, text) = input;
    let (keys, point) = text.split_once('\n').unwrap_or((text, ""));
    let file =
        format!(r#"{{"field": "{}", "a": [{keys}}}"#, FIELDS[usize::from(field) % FIELDS.len()]);
    let Ok(curve) = Curve::read(file.as_bytes()) else { return };
    let point =
        curve.parse_point(point).ok().or(curve.generator()).or(curve.random_points(0).next());
    let (point, scalar) = (point.expect("they are endless"), BigInt::from(scalar));
    assert_eq!(curve.point_from_bytes(&point.to_bytes(true)).expect("it reads back"), point);

    let product = point.mul_vartime(&scalar);
    for method in Multiplication::all() {
        assert!(
            point.mul_by_vartime(&scalar, method).iter().all(|other| *other == product),
            "{method}"
        );
    }
});
