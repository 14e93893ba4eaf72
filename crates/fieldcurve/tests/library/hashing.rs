//! Hashing to curves, against the vectors of RFC 9380 and its maps as it states them.

use fieldcurve::internals::Expander;
use fieldcurve::{BigUint, Context, Curve, CurveForm, Element, FiniteField, Point, parse_integer};
use fieldcurve_oracle::{Record, document};

use crate::{assert_refused, field, from_hex, named};

/// From `c0,c1`.
fn element(field: &FiniteField, text: &str) -> Element {
    let digits = text.rsplit(',').map(|digit| parse_integer(digit).unwrap().into_parts().1);
    field
        .element(digits.fold(BigUint::ZERO, |high, digit| high * field.characteristic() + digit))
        .unwrap()
}

fn point(curve: &Curve, record: &Record) -> Point {
    curve
        .point(&element(curve.field(), record.text("x")), &element(curve.field(), record.text("y")))
        .unwrap()
}

#[test]
fn expansions_are_as_published() {
    let Some(file) = document("modern/rfc9380_expand.json") else { return };
    let check = |group: Record| {
        let tag = group.text("DST").as_bytes();
        let expansion = match group.text("hash") {
            "SHA256" => Expander::Sha256.with_tag(tag),
            "SHA512" => Expander::Sha512.with_tag(tag),
            "SHAKE128" => Expander::xof::<shake::Shake128>(tag, 128),
            _ => Expander::Shake256(256).with_tag(tag),
        };
        for test in group.list("tests") {
            let mut bytes = vec![0; test.bytes("uniform_bytes").len()];
            expansion(test.text("msg").as_bytes(), &mut bytes);
            assert_eq!(bytes, test.bytes("uniform_bytes"));
        }
    };
    assert_eq!(file.list("groups").into_iter().map(check).count(), 6);
}

#[test]
fn the_twenty_suites_are_as_published() {
    let Some(file) = document("modern/rfc9380_suites.json") else { return };
    assert_eq!(file.list("suites").len(), 20);
    for suite in file.list("suites") {
        let (name, rest) = suite.text("ciphersuite").split_once('_').unwrap();
        let curve = named(
            &name
                .replace("BLS12381G1", "bls12-381")
                .replace("BLS12381G2", "bls12-381-g2")
                .replace('P', "P-"),
        );
        let hasher = curve.hasher(suite.text("dst").as_bytes()).unwrap();
        let hasher =
            if suite.json()["randomOracle"] == true { hasher } else { hasher.nonuniform() };
        let (length, z) =
            (parse_integer(suite.text("L")).unwrap(), element(curve.field(), suite.text("Z")));
        assert_eq!(hasher.to_string(), format!("{rest}, L = {length}, Z = {:#x}", z.to_integer()));

        let vectors = suite.list("vectors");
        let messages: Vec<_> = vectors.iter().map(|vector| vector.text("msg")).collect();
        let expected: Vec<_> =
            vectors.iter().map(|vector| point(&curve, &vector.part("P").unwrap())).collect();
        assert_eq!(
            hasher.hash_each(&messages, Context::default()).unwrap(),
            expected,
            "{name}_{rest}"
        );
        assert_eq!(hasher.hash(messages[1].as_bytes()), expected[1]);
    }
}

#[test]
fn maps_are_those_of_eip_2537() {
    let Some(file) = document("modern/eip2537_bls12_381.json") else { return };
    for (key, curve) in
        [("map_fp_to_g1", named("bls12-381")), ("map_fp2_to_g2", named("bls12-381-g2"))]
    {
        let elements = |digits: &str| -> Vec<_> {
            let text = |bytes: &[u8]| {
                Vec::from_iter(bytes.chunks(64).map(|c| BigUint::from_bytes_be(c).to_string()))
                    .join(",")
            };
            from_hex(digits)
                .chunks(64 * curve.field().degree())
                .map(|bytes| element(curve.field(), &text(bytes)))
                .collect()
        };
        for record in file.list(key) {
            let (x, y) = curve
                .hasher(b"any")
                .unwrap()
                .map(&elements(record.text("input"))[0])
                .unwrap()
                .coordinates()
                .unwrap();
            assert_eq!(vec![x, y], elements(record.text("expected")));
        }
    }
}

fn sign(a: &Element) -> bool {
    a.coefficients().iter().find(|c| c.bits() > 0).is_some_and(|lowest| lowest.bit(0))
}

fn inverse_or_zero(a: Element) -> Element {
    a.inverse().unwrap_or(a)
}

fn root(square: &Element, wanted: bool) -> Element {
    square.sqrt_vartime().map(|y| if sign(&y) == wanted { y } else { -y }).unwrap()
}

/// Sections 6.6.1, 6.6.2 and 6.7.1, for a short Weierstrass curve or a Montgomery curve.
fn plain_map(curve: &Curve, name: &str, z: &Element, u: &Element) -> Point {
    let n = |n: u8| (0..n).fold(u.field().zero(), |sum, _| sum + u.field().one());
    let ([.., a, b], t) = (curve.parameters(), z * u.square()) else { unreachable!() };
    if name == "ELL2" {
        let g = |x: &Element| ((x + a / b) * x + n(1) / b.square()) * x;
        let first = -(a / b) * (n(1) + t).inverse().unwrap_or(n(1));
        let is_first = g(&first).is_square();
        let x = if is_first { first } else { -first - a / b };
        return curve.point(&(&x * b), &(root(&g(&x), is_first) * b)).unwrap();
    }
    let g = |x: &Element| (x.square() + a) * x + b;
    let candidates = if name == "SSWU" {
        let first =
            (t.square() + &t).inverse().map_or(b / (z * a), |inverse| -(b / a) * (n(1) + inverse));
        vec![first.clone(), t * first]
    } else {
        let (t, slope) = (u.square() * g(z), n(3) * z.square() + n(4) * a);
        let (more, less) = (n(1) + &t, n(1) - t);
        let inverse = inverse_or_zero(&more * &less);
        let offset = u * less * &inverse * root(&-(g(z) * &slope), false);
        let middle = -z / n(2);
        vec![
            &middle - &offset,
            middle + offset,
            z - n(4) * g(z) / slope * (more.square() * inverse).square(),
        ]
    };
    let x = candidates.into_iter().find(|x| g(x).is_square()).unwrap();
    curve.point(&x, &root(&g(&x), sign(u))).unwrap()
}

/// The name of its map, and Z.
fn suite(curve: &Curve) -> (String, Element) {
    let text = curve.hasher(b"any").unwrap().to_string();
    (
        text.split('_').nth(1).unwrap().into(),
        element(curve.field(), text.rsplit(' ').next().unwrap()),
    )
}

#[test]
fn any_other_curve_follows_the_rules_for_new_suites() {
    let names = [
        "bn254",
        "bn254-g2",
        "pallas",
        "P-224",
        "septic-koalabear",
        "ecgfp5",
        "nogami-morikawa",
        "jubjub",
        "fourq",
        "brainpoolP512r1",
    ];
    for curve in names.map(named) {
        let form =
            if curve.form() == CurveForm::Edwards { CurveForm::Montgomery } else { curve.form() };
        let (model, (name, z), hasher) =
            (curve.to_form(form).unwrap(), suite(&curve), curve.hasher(b"tag").unwrap());
        let is_short =
            form == CurveForm::Montgomery || curve.coefficients()[..3].iter().all(Element::is_zero);
        let times_cofactor =
            |p: Point| curve.carry(&p).unwrap().mul_vartime(&curve.cofactor().unwrap().into());
        let edges = [curve.field().zero(), curve.field().one()];
        for u in
            edges.into_iter().chain(curve.field().random_elements(1).take(6)).filter(|_| is_short)
        {
            assert_eq!(
                hasher.map(&u).unwrap(),
                times_cofactor(plain_map(&model, &name, &z, &u)),
                "{curve:?}"
            );
        }

        // hash_to_field, by section 5.2
        let text = hasher.to_string();
        let expander = if text.starts_with("XMD:SHA-256") {
            Expander::Sha256
        } else if text.starts_with("XMD:SHA-384") {
            Expander::Sha384
        } else {
            Expander::Sha512
        };
        let length: usize = text.split(['=', ',']).nth(2).unwrap().trim().parse().unwrap();
        let mut bytes = vec![0; 2 * curve.field().degree() * length];
        expander.with_tag(b"tag")(&[7], &mut bytes);
        let mapped = bytes.chunks(bytes.len() / 2).map(|half| {
            let digits = half
                .chunks(length)
                .map(|c| (BigUint::from_bytes_be(c) % curve.field().characteristic()).to_string());
            hasher.map(&element(curve.field(), &Vec::from_iter(digits).join(","))).unwrap()
        });
        let points =
            hasher.hash_each(&Vec::from_iter((0..40).map(|n| [n])), Context::new(2)).unwrap();
        assert_eq!(points[7], mapped.reduce(|p, q| p + q).unwrap(), "{curve:?}");
        assert!(points[39].is_in_subgroup().unwrap() && points[39] == hasher.hash(&[39]));
    }
    // As gnark has it.
    assert_eq!(
        named("bn254").hasher(b"any").unwrap().to_string(),
        "XMD:SHA-256_SVDW_RO_, L = 48, Z = 0x1"
    );
}

#[test]
fn every_exceptional_element_of_a_tiny_field_is_mapped() {
    for field in ["GF(29)", "GF(31)", "GF(7^2)"].map(field) {
        let all: Vec<_> =
            (0..u8::try_from(field.order()).unwrap()).map(|n| field.element(n).unwrap()).collect();
        let pairs =
            [[0, 3], [2, 0], [1, 5], [4, 1], [6, 3]].map(|pair| pair.map(|n| all[n].clone()));
        let forms = pairs.iter().flat_map(|pair| {
            [CurveForm::Weierstrass, CurveForm::Montgomery, CurveForm::Edwards]
                .map(|form| (form, pair))
        });
        for curve in forms.flat_map(|(form, pair)| Curve::of_form(form, &field, pair)) {
            let ((name, z), hasher) = (suite(&curve), curve.hasher(b"tag").unwrap());
            let model = curve
                .to_form(if name == "ELL2" {
                    CurveForm::Montgomery
                } else {
                    CurveForm::Weierstrass
                })
                .unwrap();
            for u in &all {
                assert_eq!(
                    hasher.map(u).unwrap(),
                    curve.carry(&plain_map(&model, &name, &z, u)).unwrap(),
                    "{u} on {curve}"
                );
            }
        }
    }
}

#[test]
fn what_has_no_hash_is_refused() {
    assert_refused(named("B-163").hasher(b"tag"), "characteristic above 3");
    assert_refused(named("P-256").hasher(b""), "tag is empty");
    let text = r#"{"field": "GF(43)", "a": [1, 0], "generator": [4, 5], "subgroup_order": 11, "cofactor": 4}"#;
    let extended =
        Curve::read(text.as_bytes()).unwrap().base_extend(&field("GF(43^2)"), Default::default());
    assert_refused(extended.unwrap().hasher(b"tag"), "several subgroups");
}

#[test]
fn a_suite_goes_with_the_equation_and_not_with_the_generator() {
    for curve in [
        "secp256k1",
        "P-521",
        "bls12-381",
        "bls12-381-g2",
        "curve25519",
        "edwards25519",
        "curve448",
        "edwards448",
    ]
    .map(named)
    {
        let bare = Curve::of_form(curve.form(), curve.field(), curve.parameters()).unwrap();
        for other in [curve.with_generator(&(curve.generator().unwrap() * 2)).unwrap(), bare] {
            assert_eq!(
                other.hash_to_curve(b"a", b"tag").unwrap(),
                curve.hash_to_curve(b"a", b"tag").unwrap(),
                "{curve:?}"
            );
        }
    }
}
