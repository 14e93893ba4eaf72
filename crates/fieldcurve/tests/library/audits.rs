//! Audits of curves whose weaknesses are published, or made on purpose.

use std::time::Duration;

use fieldcurve::{Curve, Patience};
use serde_json::{Value, json};

use crate::{assert_refused, named};

fn audit(curve: &Curve, seconds: u64) -> Value {
    let audit = curve.audit(Duration::from_secs(seconds), Patience::default());
    serde_json::to_value(audit.unwrap()).unwrap()
}

fn of_file(json: &str) -> Value {
    audit(&Curve::read(json.as_bytes()).unwrap(), 600)
}

fn codes(audit: &Value) -> String {
    let reasons = audit["reasons"].as_array().unwrap().iter();
    reasons.map(|reason| reason["code"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_verdicts_on_named_curves() {
    let expected = [
        ("P-224", "ok", ""),
        ("P-256", "ok", ""),
        ("B-283", "ok", "cofactor"),
        ("K-283", "caution", "subfield cofactor"),
        ("ecgfp5", "caution", "descent cofactor"),
        ("septic-babybear", "caution", "small-group descent"),
        ("nogami-morikawa", "caution", "subfield descent weak-twist"),
        ("P-192", "unfit", "tiny-group weak-twist"),
        ("smart-oef", "unfit", "tiny-group subfield descent cofactor weak-twist"),
        ("guajardo-paar", "unfit", "tiny-group subfield descent cofactor weak-twist"),
    ];
    for (name, verdict, reasons) in expected {
        let audit = audit(&named(name), 0);
        assert_eq!(
            (audit["verdict"].as_str().unwrap(), &*codes(&audit)),
            (verdict, reasons),
            "{name}"
        );
    }
}

/// The costs are sqrt(pi*r/4) and sqrt(pi*r/12). The twists' factors are PARI's.
#[test]
fn rho_and_the_twist() {
    let bits_of_twist = |audit: &Value| {
        fieldcurve::parse_integer(audit["computed"]["twist_largest_prime"].as_str().unwrap())
            .unwrap()
            .bits()
    };
    for (name, rho, twist) in [("P-256", "127.8", 241), ("secp256k1", "127.0", 220)] {
        let audit = audit(&named(name), 600);
        assert_eq!(format!("{:.1}", audit["estimates"]["rho_bits"].as_f64().unwrap()), rho);
        assert_eq!((bits_of_twist(&audit), &audit["unknown"]), (twist, &json!([])));
    }
    let audit = audit(&named("nogami-morikawa"), 600);
    assert_eq!((bits_of_twist(&audit), &audit["estimates"]["automorphisms"]), (115, &json!(16)));
}

#[test]
fn what_runs_out_of_time_is_unknown() {
    let audit = audit(&named("P-224"), 0);
    assert!(audit["computed"]["twist_largest_prime"].is_null());
    assert!(audit["unknown"][0].as_str().unwrap().contains("did not split in time"));

    let supersingular =
        Curve::read(&br#"{"field": "GF(2^163)", "a": [0, 0, 1, 0, 0]}"#[..]).unwrap();
    let audit = self::audit(&supersingular, 0);
    assert!(audit["verdict"] == "unfit" && audit["computed"]["subgroup_order"].is_null());

    let twist = named("P-224").quadratic_twist();
    assert_refused(twist.audit(Duration::ZERO, Patience::default()), "state its subgroup_order");
}

#[test]
fn curves_with_no_stated_order() {
    let anomalous = of_file(r#"{"field": "GF(11)", "a": [1, 5]}"#);
    assert_eq!(
        (&anomalous["computed"]["anomalous"], &*codes(&anomalous)),
        (&json!(true), "tiny-group anomalous weak-twist")
    );

    let supersingular = of_file(r#"{"field": "GF(43)", "a": [1, 0]}"#);
    let computed = ["supersingular", "embedding_degree", "subgroup_order", "cofactor"]
        .map(|key| &supersingular["computed"][key]);
    assert_eq!(json!(computed), json!([true, 2, "0xb", "0x4"]));
    assert!(codes(&supersingular).contains("transfer"));

    // By PARI, the twisted Frobenius map has the order 18 on this subgroup.
    let sextic_twist = of_file(r#"{"field": "GF(1483)[z]/(z^3-2)", "a": [0, "z"]}"#);
    assert_eq!(sextic_twist["estimates"]["automorphisms"], 18);

    // Of the 28 points, this one has the order 2.
    let small_generator = of_file(r#"{"field": "GF(23)", "a": [1, 1], "generator": [4, 0]}"#);
    assert_eq!(small_generator["computed"]["subgroup_order"], "0x2");
}
