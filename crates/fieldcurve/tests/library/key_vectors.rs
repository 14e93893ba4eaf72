//! The protocols against published vectors.

use std::collections::HashMap;

use fieldcurve::{Curve, Error, HashFunction, PrivateKey, PublicKey, Signature};
use fieldcurve_oracle::{Record, records};

use crate::{assert_refused, named};

/// Checks each of the `count` records of `file`.
fn for_each(file: &str, count: usize, check: impl Fn(&Curve, &Record)) {
    let Some(records) = records(file) else { return };
    assert_eq!(records.len(), count);
    let mut curves = HashMap::new();
    for record in &records {
        let name = record.text("curve");
        check(curves.entry(name).or_insert_with(|| named(name)), record);
    }
}

fn public(curve: &Curve, record: &Record, prefix: &str) -> Result<PublicKey, Error> {
    let [x, y] = ["qx", "qy"].map(|key| record.text(&format!("{prefix}{key}")));
    PublicKey::new(&curve.parse_point(&format!("0x{x}, 0x{y}"))?)
}

fn private(curve: &Curve, record: &Record) -> PrivateKey {
    let key = PrivateKey::new(curve, &record.bytes("d")).unwrap();
    assert_eq!(*key.public_key(), public(curve, record, "").unwrap());
    key
}

fn hash(record: &Record) -> HashFunction {
    record.text("hash").parse().unwrap()
}

fn fixed(record: &Record) -> Vec<u8> {
    [record.bytes("r"), record.bytes("s")].concat()
}

fn is_valid(record: &Record) -> bool {
    record.json()["valid"].as_bool().unwrap()
}

fn cause(record: &Record) -> &str {
    match record.text("reason") {
        "out-of-range" => "is not an element",
        "not-on-curve" => "not on the curve",
        "wrong-order" => "outside the subgroup",
        other => panic!("{other}"),
    }
}

#[test]
fn signatures_with_given_nonces() {
    for_each("ecdsa-sign.jsonl", 906, |curve, record| {
        let digest = hash(record).digest(&record.bytes("msg")[..]).unwrap();
        let made = private(curve, record).sign_with_nonce(&digest, &record.bytes("k")).unwrap();
        assert_eq!(made.to_fixed(curve).unwrap(), fixed(record), "{}", record.text("id"));
    });
}

#[test]
fn deterministic_signatures() {
    for_each("ecdsa-rfc6979.jsonl", 345, |curve, record| {
        let made = private(curve, record).sign(&record.bytes("msg"), hash(record)).unwrap();
        assert_eq!(made.to_fixed(curve).unwrap(), fixed(record), "{}", record.text("id"));
        assert_eq!(Signature::from_der(&made.to_der()).unwrap(), made);
    });
}

#[test]
fn verification() {
    for_each("ecdsa-verify.jsonl", 1050, |curve, record| {
        let signature = Signature::from_fixed(curve, &fixed(record)).unwrap();
        let outcome = public(curve, record, "")
            .and_then(|key| key.verify(&signature, &record.bytes("msg"), hash(record)));
        assert_eq!(outcome.is_ok(), is_valid(record), "{}", record.text("id"));
    });
}

#[test]
fn point_validation() {
    for_each("point-validation.jsonl", 240, |curve, record| match public(curve, record, "") {
        outcome if is_valid(record) => drop(outcome.unwrap()),
        outcome => assert_refused(outcome, cause(record)),
    });
}

#[test]
fn ecdh() {
    for_each("ecdh.jsonl", 330, |curve, record| {
        let (key, peer) = (private(curve, record), public(curve, record, "peer_").unwrap());
        let secret = match record.json()["cofactor"].as_bool().unwrap() {
            true => key.exchange_with_cofactor(&peer),
            false => key.exchange(&peer),
        };
        assert_eq!(*secret.unwrap(), record.bytes("z"), "{}", record.text("id"));
    });
}

#[test]
fn mqv() {
    for_each("mqv.jsonl", 211, |curve, record| {
        let pair = |party, kind| record.part(party).unwrap().part(kind);
        if !is_valid(record) {
            let (party, kind) = record.text("bad").split_once('.').unwrap();
            return assert_refused(public(curve, &pair(party, kind).unwrap(), ""), cause(record));
        }
        let [u, v] = ["u", "v"].map(|party| {
            let lasting = private(curve, &pair(party, "static").unwrap());
            let passing = pair(party, "ephemeral").map(|pair| private(curve, &pair));
            [lasting.clone(), passing.unwrap_or(lasting)]
        });
        for (ours, theirs) in [(&u, &v), (&v, &u)] {
            let secret = ours[0].mqv(&ours[1], theirs[0].public_key(), theirs[1].public_key());
            assert_eq!(*secret.unwrap(), record.bytes("z"), "{}", record.text("id"));
        }
    });
}
