//! `fieldcurve compare`.

use std::fs;

use serde_json::Value;

use crate::{assert_refused, fieldcurve, printed};

const OPERATIONS: [&str; 17] = [
    "add",
    "mul",
    "square",
    "invert",
    "point_add_affine",
    "point_add_mixed",
    "point_double_affine",
    "point_double_mixed",
    "fixed_mul",
    "fixed_mul_affine",
    "general_mul",
    "general_mul_affine",
    "batch_mul",
    "sign",
    "verify",
    "ecdh",
    "mqv",
];

#[test]
fn the_default_is_smarts_four_rows() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = fieldcurve(&["compare", "--json", "--svg", "chart.svg", "--seconds", "0"]);
    let report: Value = printed(command.current_dir(&folder)).parse().unwrap();

    let rows = report["rows"].as_array().unwrap();
    let column = |key: &str| rows.iter().map(|row| row[key].clone()).collect::<Vec<_>>();
    assert_eq!(column("curve"), ["secp192r1", "secp192r1", "smart-oef", "smart-binary"]);
    assert_eq!(column("variant"), ["montgomery", "special", "oef", "binary"]);
    for operation in OPERATIONS {
        let time = |row: &Value| row["ns"][operation].as_f64().unwrap();
        let best = time(&rows[report["winners"][operation].as_u64().unwrap() as usize]);
        assert!(best > 0.0 && rows.iter().all(|row| time(row) >= best), "{operation}");
    }

    let chart = fs::read_to_string(folder.path().join("chart.svg")).unwrap();
    let chart = roxmltree::Document::parse(&chart).unwrap();
    let bars = chart.descendants().filter(|node| node.has_tag_name("rect")).count();
    assert!(bars >= rows.len() * OPERATIONS.len());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_portable_backend_is_reported() {
    let mut command = fieldcurve(&["compare", "smart-oef", "--json", "--seconds", "0"]);
    let report: Value = printed(command.env("FIELDCURVE_BACKEND", "portable")).parse().unwrap();
    assert_eq!([&report["backend"], &report["rows"][0]["kernel"]], ["portable"; 2]);
}

#[test]
fn a_file_with_no_generator_serves() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for field in ["GF(3)", "GF(3^20)"] {
        fs::write(&file, format!(r#"{{"field": "{field}", "a": [0, 1, 0, 0, 2]}}"#)).unwrap();
        let mut command = fieldcurve(&["compare", "sect113r1", "--json", "--seconds", "0"]);
        let report: Value = printed(command.arg(file.path())).parse().unwrap();
        assert_eq!(report["rows"][1]["curve"], "y^2 = x^3+x^2-1");
        assert!(report["rows"][1]["ns"]["sign"].is_null() && report["winners"]["sign"] == 0);
    }
}

#[test]
fn a_refusal_leaves_the_old_chart() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.svg"), "old").unwrap();
    let refusals = [
        (&["nothing", "--svg", "old.svg"][..], "unknown curve"),
        (&["--svg", "missing/chart.svg"], "cannot write"),
        (&["--svg", "."], "directory"),
        (&["--svg", "new/"], "is a directory"),
        (&["--svg", "-", "--json"], "both want standard output"),
        (&["--seconds", "nan"], "from 0 to 3600"),
    ];
    for (arguments, cause) in refusals {
        assert_refused(fieldcurve(&["compare"]).args(arguments).current_dir(&folder), cause);
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.svg")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
