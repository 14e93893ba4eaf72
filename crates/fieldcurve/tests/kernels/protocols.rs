//! The protocols as firmware uses them: on a curve of a known type, with no allocation.

use fieldcurve::core::arch::Portable;
use fieldcurve::core::curve::{BinaryWeierstrass, Curve, Row};
use fieldcurve::core::field::{BinaryField, Encoding, Field};
use fieldcurve::core::protocol::{KeyError, PrivateKey, PublicKey, Signature, Subgroup};
use fieldcurve_oracle::{Record, records};
use sha2::{Digest, Sha256};

type Curve163 = BinaryWeierstrass<BinaryField<Portable<u32>, 6, 6>>;

fn from_hex(digits: &str) -> Vec<u8> {
    base16ct::lower::decode_vec(digits).unwrap()
}

/// Runs `check` on sect163k1, without and with a table.
fn on_k163(check: impl Fn(&Subgroup<'_, Curve163, 6>)) {
    let field = BinaryField::new(Portable::new(), &[0, 3, 6, 7, 163]).unwrap();
    let curve = || Curve163::new(field, field.one(), field.one()).unwrap();
    let [x, y] = [
        "02fe13c0537bbc11acaa07d793de4e6d5e5c94eee8",
        "0289070fb05d38ff58321f2e800536d538ccdaa3d9",
    ]
    .map(|digits| field.decode_vartime(&from_hex(digits)).unwrap());
    let (generator, _) = curve().point(x, y);
    let rows: Vec<_> = Row::table(&curve(), &generator).take(33).collect();
    let order = from_hex("04000000000000000000020108a2e0cc0d99f8a5ef");
    let group = Subgroup::new(curve(), generator, &order, &[2]).unwrap();
    check(&group);
    check(&group.with_table(&rows));
}

fn of_k163(file: &str) -> Vec<Record> {
    let Some(mut records) = records(file) else { return Vec::new() };
    records.retain(|record| record.text("curve") == "sect163k1");
    assert!(!records.is_empty());
    records
}

fn encoding(record: &Record, prefix: &str) -> Vec<u8> {
    [vec![4], record.bytes(&format!("{prefix}qx")), record.bytes(&format!("{prefix}qy"))].concat()
}

#[test]
fn signatures_are_those_of_rfc_6979() {
    let records = of_k163("ecdsa-rfc6979.jsonl");
    on_k163(|group| {
        for record in records.iter().filter(|record| record.text("hash") == "sha256") {
            let key = PrivateKey::new(group, &record.bytes("d")).unwrap();
            assert_eq!(key.public_key().write(&mut [0; 50]).unwrap(), encoding(record, ""));
            let digest = Sha256::digest(record.bytes("msg"));
            let signature = key.sign_digest::<Sha256>(&digest).unwrap();
            assert_eq!(signature, Signature::new(&record.bytes("r"), &record.bytes("s")).unwrap());
            assert_eq!(key.public_key().verify_digest(&signature, &digest), Ok(()));
            assert!(key.public_key().verify_digest(&signature, &digest[1..]).is_err());
        }
    });
}

#[test]
fn secrets_and_validation_are_as_published() {
    let (exchanges, points) = (of_k163("ecdh.jsonl"), of_k163("point-validation.jsonl"));
    on_k163(|group| {
        for record in exchanges.iter().filter(|record| record.json()["cofactor"] == true) {
            let key = PrivateKey::new(group, &record.bytes("d")).unwrap();
            let peer = PublicKey::from_bytes(group, &encoding(record, "peer_")).unwrap();
            assert_eq!(key.exchange_with_cofactor(&peer).unwrap().as_bytes(), record.bytes("z"));
        }
        for record in &points {
            let key = PublicKey::from_bytes(group, &encoding(record, ""));
            assert_eq!(key.is_ok(), record.json()["valid"] == true);
        }
    });
}

#[test]
fn bad_points_and_other_groups_are_refused() {
    on_k163(|group| {
        let of_order_2 = [&[4][..], &[0; 41], &[1]].concat();
        let refusal = |bytes: &[u8]| PublicKey::from_bytes(group, bytes).unwrap_err();
        assert_eq!(refusal(&of_order_2), KeyError::OutsideSubgroup);
        assert_eq!(refusal(&[4; 43]), KeyError::NotOnCurve);
        assert_eq!(refusal(&[4; 42]), KeyError::MalformedPoint);
        assert_eq!(refusal(&[0]), KeyError::Infinity);
        on_k163(|other| {
            let [ours, theirs] = [group, other].map(|group| PrivateKey::new(group, &[5]).unwrap());
            assert_eq!(ours.exchange(theirs.public_key()).unwrap_err(), KeyError::DifferentCurves);
        });
    });
}
