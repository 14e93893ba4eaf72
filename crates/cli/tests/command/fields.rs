//! `fieldcurve calc`, `list` and `show`.

use serde_json::{Value, json};

use crate::{assert_refused, fieldcurve, printed};

fn json_of(arguments: &[&str]) -> Value {
    printed(fieldcurve(arguments).arg("--json")).parse().unwrap()
}

#[test]
fn calc_prints_a_polynomial_an_integer_or_json() {
    assert_eq!(printed(&mut fieldcurve(&["calc", "GF(7^2)", "-z"])), "6*z\n");
    assert_eq!(printed(&mut fieldcurve(&["calc", "GF(7^2)", "-z", "--int"])), "42\n");
    let expected = json!({"field": "GF(2)[z]/(z^2+z+1)", "value": "z+1", "integer": "0x3"});
    assert_eq!(json_of(&["calc", "GF(4)", "z^2"]), expected);
}

#[test]
fn everything_listed_can_be_shown() {
    let list = json_of(&["list"]);
    let entries: Vec<_> =
        ["fields", "curves"].iter().flat_map(|kind| list[kind].as_array().unwrap()).collect();
    assert!(entries.len() > 50);
    for entry in entries {
        let shown = json_of(&["show", entry["name"].as_str().unwrap()]);
        assert_eq!(shown["field"], entry["field"]);
        assert!(shown["kernel"].is_string() && shown["lanes"].is_u64(), "{shown}");
        if shown["format"] == 1 {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, shown.to_string()).unwrap();
            assert_eq!(json_of(&["show", file.path().to_str().unwrap()]), shown);
        }
    }
}

#[test]
fn the_portable_backend_reaches_fields() {
    for notation in ["qm31", "GF(2^255-19)", "GF(2^128)"] {
        let shown = printed(fieldcurve(&["show", notation]).env("FIELDCURVE_BACKEND", "portable"));
        assert!(["avx2", "mulx", "pclmul"].iter().all(|name| !shown.contains(name)), "{shown}");
    }
}

#[test]
fn bad_input_is_refused() {
    assert_refused(&mut fieldcurve(&["calc", "GF(15)", "1"]), "composite");
    assert_refused(&mut fieldcurve(&["calc", "GF(7)", "1/0"]), "division by zero");
    assert_refused(&mut fieldcurve(&["calc", "GF(7)", "--integer"]), "no such option");
    assert_refused(&mut fieldcurve(&["show", "missing.json"]), "no such file");
    assert_refused(&mut fieldcurve(&["show", "P-193"]), "fieldcurve list");
}
