//! Long sums, against their terms one by one and against published values.

use fieldcurve::{BigInt, BigUint, Context, Curve, Multiplication, Point};
use fieldcurve_oracle::document;

use crate::{assert_refused, from_hex, generator, named};

const CURVES: [&str; 13] = [
    "secp256k1",
    "bn254",
    "bls12-381",
    "edwards25519",
    "curve25519",
    "septic-koalabear",
    "ecgfp5",
    "smart-oef",
    "B-163",
    "gls254",
    "nogami-morikawa",
    "bls12-381-g2",
    "fourq",
];

/// The points are small multiples of G, so buckets meet equal points, opposite ones and the identity.
#[test]
fn sums_with_collisions_are_right_at_every_length() {
    for curve in CURVES.map(named) {
        let (g, n) = (generator(&curve), BigInt::from(curve.subgroup_order().unwrap().clone()));
        let multiples: Vec<_> = (-20..=20).map(|m: i32| (m, g.mul_vartime(&m.into()))).collect();
        let random =
            curve.scalar_field().unwrap().random_elements(1).map(|k| BigInt::from(k.to_integer()));
        let scalars = random.enumerate().map(|(index, k)| match index % 7 {
            0 => BigInt::from(index % 3),
            1 => &n - 1,
            2 => -k,
            _ => k,
        });
        let terms: Vec<_> = scalars.zip(multiples.iter().cycle()).take(4500).collect();
        for count in [0, 1, 2, 16, 17, 64, 130, 300, 1500, 4500] {
            let jobs: Vec<_> =
                terms[..count].iter().map(|(k, (_, p))| (k.clone(), p.clone())).collect();
            let expected = g.mul_vartime(&terms[..count].iter().map(|(k, (m, _))| k * m).sum());
            assert_eq!(curve.msm_vartime(&jobs).unwrap(), expected, "{count} on {curve:?}");
            assert!(
                count > 130 || curve.msm_padded(&jobs).unwrap() == expected,
                "{count} on {curve:?}"
            );

            let points: Vec<_> = jobs.into_iter().map(|(_, p)| p).collect();
            let expected =
                g.mul_vartime(&terms[..count].iter().map(|(_, (m, _))| m).sum::<i32>().into());
            assert_eq!(curve.sum_vartime(&points).unwrap(), expected, "{count} on {curve:?}");
        }
        let alike = vec![(&n - 5, g.clone()); 2000];
        assert_eq!(curve.msm_vartime(&alike).unwrap(), g.mul_vartime(&(-10_000).into()));
    }
}

/// So many fill several groups of buckets, or one bucket past the size of a group.
#[test]
fn long_sums_are_right() {
    let curve = named("smart-oef");
    let (g, scalars) = (generator(&curve), curve.scalar_field().unwrap());
    let multiples: Vec<_> = (0..50_u32).map(|m| (m, g.mul_vartime(&m.into()))).collect();
    for is_alike in [false, true] {
        let random = scalars
            .random_elements(1)
            .map(|k| BigInt::from(if is_alike { 12_345_u32.into() } else { k.to_integer() }));
        let terms: Vec<_> = random.zip(multiples.iter().cycle()).take(20_000).collect();
        let jobs: Vec<_> = terms.iter().map(|(k, (_, p))| (k.clone(), p.clone())).collect();
        let expected = g.mul_vartime(&terms.iter().map(|(k, (m, _))| k * m).sum());
        assert_eq!(curve.msm_vartime(&jobs).unwrap(), expected);
    }
}

/// Some endomorphisms multiply only the subgroup by an integer.
#[test]
fn one_point_outside_the_subgroup_leaves_a_sum_right() {
    for curve in ["bls12-381", "bls12-381-g2", "gls254", "nogami-morikawa"].map(named) {
        let (g, other) = (generator(&curve), curve.random_points(1).next().unwrap());
        let scalars =
            curve.scalar_field().unwrap().random_elements(2).map(|k| BigInt::from(k.to_integer()));
        let jobs: Vec<_> =
            scalars.zip([other].into_iter().chain(std::iter::repeat(g))).take(300).collect();
        for jobs in [&jobs[..2], &jobs[..40], &jobs] {
            let by_itself =
                |(k, p): &(BigInt, Point)| p.mul_by_vartime(k, Multiplication::Binary).unwrap();
            let members = (jobs[1..].iter().map(|(k, _)| k).sum(), jobs[1].1.clone());
            assert_eq!(
                curve.msm_vartime(jobs).unwrap(),
                by_itself(&jobs[0]) + by_itself(&members),
                "{curve:?}"
            );
        }
    }
}

#[test]
fn arrays_serve_as_scalars_and_abscissas() {
    for curve in CURVES.map(named) {
        let xs = curve
            .field()
            .array(
                [curve.field().zero()]
                    .into_iter()
                    .chain(curve.field().random_elements(1).take(300)),
            )
            .unwrap();
        let one_by_one: Vec<_> = xs.iter().map(|x| curve.lift_x_vartime(&x).unwrap()).collect();
        assert_eq!(
            curve.lift_each_x_vartime(&xs, Context::new(2)).unwrap(),
            one_by_one,
            "{curve:?}"
        );

        let scalars = curve.scalar_field().unwrap();
        let array = scalars.array([scalars.one(), -scalars.one()]).unwrap();
        assert_eq!(
            curve.scalars(&array).unwrap(),
            [1.into(), BigInt::from(scalars.order() - 1_u8)]
        );
        assert_refused(curve.scalars(&xs), "scalar_field");
    }
}

/// As Ethereum has it, with so many bytes for each coefficient.
pub fn ethereum_point(curve: &Curve, bytes: &[u8], width: usize) -> Point {
    let element = |bytes: &[u8]| {
        let mut digits: Vec<_> = bytes.chunks(width).map(BigUint::from_bytes_be).collect();
        if width == 64 {
            digits.reverse();
        }
        curve
            .field()
            .element(
                digits
                    .iter()
                    .fold(BigUint::ZERO, |high, c| high * curve.field().characteristic() + c),
            )
            .unwrap()
    };
    let (x, y) = bytes.split_at(bytes.len() / 2);
    if bytes.iter().all(|&byte| byte == 0) {
        curve.infinity()
    } else {
        curve.point(&element(x), &element(y)).unwrap()
    }
}

#[test]
fn sums_are_those_of_ethereum() {
    let files = [
        ("eip196_197_bn254", "bn254", 32, &["add", "mul"][..]),
        ("eip2537_bls12_381", "bls12-381", 64, &["g1_add", "g1_mul"]),
        ("eip2537_bls12_381", "bls12-381-g2", 64, &["g2_add", "g2_mul"]),
        ("eip2537_bls12_381_msm", "bls12-381", 64, &["g1_msm"]),
        ("eip2537_bls12_381_msm", "bls12-381-g2", 64, &["g2_msm"]),
    ];
    for (file, name, width, keys) in files {
        let (Some(file), curve) = (document(&format!("modern/{file}.json")), named(name)) else {
            return;
        };
        let (length, point) = (2 * width * curve.field().degree(), |bytes: &[u8]| {
            ethereum_point(&curve, bytes, width)
        });
        for (key, record) in
            keys.iter().flat_map(|key| file.list(key).into_iter().map(move |record| (key, record)))
        {
            let mut input = from_hex(record.text("input"));
            let sum = if key.ends_with("add") {
                input.resize(2 * length, 0);
                point(&input[..length]) + point(&input[length..])
            } else {
                input.resize(if key.ends_with("mul") { length + 32 } else { input.len() }, 0);
                let term = |bytes: &[u8]| {
                    (BigUint::from_bytes_be(&bytes[length..]).into(), point(&bytes[..length]))
                };
                let jobs: Vec<_> = input.chunks(length + 32).map(term).collect();
                assert_eq!(curve.msm_padded(&jobs).unwrap(), curve.msm_vartime(&jobs).unwrap());
                curve.msm_vartime(&jobs).unwrap()
            };
            assert_eq!(sum, point(&record.bytes("expected")), "{}", record.text("name"));
        }
    }
}
