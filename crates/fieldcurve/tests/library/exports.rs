//! Curves as code, which is run; and vectors, which PARI/GP checks.

use fieldcurve::{Curve, Language};
use fieldcurve_oracle::Gp;
use serde_json::Value;

use crate::curves::choose;
use crate::{field, named, pari};

mod exported {
    include!("../formats/exported.rs");
}

#[test]
fn the_rust_compiles_to_the_same_curve() {
    let curve = named("nogami-morikawa");
    assert_eq!(curve.to_code(Language::Rust), include_str!("../formats/exported.rs"));
    assert_eq!(exported::curve().unwrap(), curve);
}

#[test]
fn the_gp_runs() {
    let Some(mut gp) = Gp::for_test() else { return };
    for curve in
        ["P-256", "K-163", "ecgfp5", "nogami-morikawa", "gls254", "guajardo-paar"].map(named)
    {
        gp.run(&curve.to_code(Language::Gp));
        let (x, y) = curve.generator().unwrap().mul_vartime(&5.into()).coordinates().unwrap();
        let multiple = format!("[element({}), element({})]", x.to_integer(), y.to_integer());
        let question = format!(
            "ellisoncurve(E, G) && ellmul(E, G, r) == [0] && ellmul(E, G, 5) == {multiple}"
        );
        assert_eq!(gp.text(&question), "1", "{curve:?}");
        assert_eq!(gp.number("h * r"), *curve.order().unwrap());
    }
}

#[test]
fn a_users_names_never_become_code() {
    let field = field("GF(7)[quit]/(quit^2+1)[system]/(system^2-quit-2)");
    let curve = Curve::new(&field, &[field.generator(), field.one()]).unwrap();
    for code in [Language::Gp, Language::Sage].map(|language| curve.to_code(language)) {
        assert!(!code.contains("quit") && !code.contains("system"));
    }
}

/// Points are pairs of integers, or 0 for infinity, as is null in general.
const CHECKS: &str = "
P_(v) = if(v == 0, [0], apply(n -> tower(n), v));
is_x(Q, n) = Q != [0] && Q[1] == tower(n);
times(k, v) = ellmul(E, P_(v), k);
avf(v) = my(half = 2^ceil((exponent(R) + 1) / 2)); v[1] % half + half;
";

/// Sets a variable for each key of `record`, with `_` after its name, and asks whether `claim` holds.
fn holds(gp: &mut Gp, record: &Value, claim: &str) -> bool {
    fn term(value: &Value) -> String {
        match value {
            Value::String(text) if text.contains("0x") => text.clone(),
            Value::String(text) if text.bytes().all(|c| c.is_ascii_hexdigit()) => {
                format!("0x0{text}")
            }
            Value::Array(items) => {
                format!("[{}]", items.iter().map(term).collect::<Vec<_>>().join(","))
            }
            Value::Object(pair) => format!("[{}, {}]", term(&pair["d"]), term(&pair["q"])),
            Value::Bool(true) => "1".into(),
            _ => "0".into(),
        }
    }
    record
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| gp.run(&format!("{key}_ = {}", term(value))));
    gp.text(claim) == "1"
}

#[test]
fn pari_agrees_with_the_vectors() {
    let Some(mut gp) = pari::start() else { return };
    gp.run(CHECKS);
    let claims = [
        (
            "/field/pairs",
            "[tower(a_) + tower(b_), tower(a_) - tower(b_), tower(a_) * tower(b_)] == [tower(sum_), tower(difference_), tower(product_)]",
        ),
        (
            "/field/singles",
            "my(a = tower(a_)); a^2 == tower(square_) && a^P == tower(frobenius_) && (a == 0 || a * tower(inverse_) == 1) && if(issquare(a), tower(sqrt_)^2 == a, sqrt_ == 0)",
        ),
        ("/group/sums", "elladd(E, P_(p_), P_(q_)) == P_(sum_)"),
        ("/group/products", "times(k_, p_) == P_(product_)"),
        (
            "/protocols/ecdh",
            "is_x(times(ours_[1], peer_[2]), secret_) && is_x(times(H * ours_[1], peer_[2]), cofactor_secret_)",
        ),
        (
            "/protocols/mqv",
            "my(Q = elladd(E, P_(peer_ephemeral_[2]), times(avf(peer_ephemeral_[2]), peer_[2]))); is_x(ellmul(E, Q, H * (ephemeral_[1] + avf(ephemeral_[2]) * ours_[1])), secret_)",
        ),
    ];
    for curve in ["secp112r2", "sect113r1", "nogami-morikawa"].map(named) {
        pari::choose(&mut gp, curve.field());
        choose(&mut gp, &curve);
        gp.run(&format!(
            "R = {}; H = {}",
            curve.subgroup_order().unwrap(),
            curve.cofactor().unwrap()
        ));
        let vectors: Value = curve.vectors(1, 3).unwrap().parse().unwrap();
        assert_eq!(Curve::read(vectors["curve"].to_string().as_bytes()).unwrap(), curve);
        let records = |path| vectors.pointer(path).unwrap().as_array().unwrap();
        for (path, claim) in claims {
            assert!(records(path).len() >= 3);
            records(path)
                .iter()
                .for_each(|record| assert!(holds(&mut gp, record, claim), "{path}: {record}"));
        }
        for record in records("/protocols/ecdsa") {
            assert_eq!(
                record["valid"],
                record["case"] == "rfc6979" || record["case"] == "negated-s"
            );
        }
        let expected = 4 + usize::from(curve.cofactor().unwrap().bits() > 1);
        assert_eq!(records("/protocols/invalid_public_keys").len(), expected);
    }
}

#[test]
fn vectors_follow_their_seed_on_any_curve() {
    for file in
        [r#"{"field": "GF(2)", "a": [0, 0, 1, 1, 1]}"#, r#"{"field": "GF(23)", "a": [1, 1]}"#]
    {
        let curve = Curve::read(file.as_bytes()).unwrap();
        let [first, again, other] =
            [1, 1, 2].map(|seed| curve.vectors(seed, 4).unwrap().parse::<Value>().unwrap());
        assert!(first == again && first["field"] != other["field"] && first["protocols"].is_null());
    }
}
