//! Products on the catalogue's curves, against PARI/GP and NIST's vectors.

use fieldcurve::internals::{Backend, Preference};
use fieldcurve::{BigInt, BigUint, Curve, Error, Point};
use fieldcurve_oracle::{Gp, records};

/// The curve on each of its kernels.
fn kernels(name: &str) -> Vec<Curve> {
    let choices = [Backend::Auto, Backend::Portable]
        .map(|backend| [(backend, Preference::Fastest), (backend, Preference::General)]);
    let curve = |&(backend, preference)| Curve::named_on(name, backend, preference).unwrap();
    let mut curves: Vec<_> = choices.as_flattened().iter().map(curve).collect();
    curves.dedup_by(|a, b| a.kernel() == b.kernel());
    curves
}

/// Multiplies each line's scalar and point, alone and as a batch.
fn assert_products(curve: &Curve, cases: &[(BigInt, String, String)]) {
    let job = |(k, point, _): &(BigInt, String, _)| (k.clone(), curve.parse_point(point).unwrap());
    let jobs: Vec<_> = cases.iter().map(job).collect();
    let together = curve.mul_batch_vartime(&jobs).unwrap();
    assert_eq!(together.len(), cases.len());
    for (i, ((k, point), (.., expected))) in jobs.iter().zip(cases).enumerate() {
        let context = (curve.kernel(), k, point);
        assert_eq!(&together[i].to_string(), expected, "batch: {context:?}");
        assert_eq!(&point.mul_vartime(k).to_string(), expected, "alone: {context:?}");
    }
}

fn agrees_with_pari(name: &str) {
    let Some(mut gp) = Gp::for_test() else { return };
    gp.choose_curve(name);
    let curve = Curve::named(name).unwrap();
    assert_eq!(curve.generator().to_string(), gp.text("text(G)"));
    assert_eq!(curve.subgroup_order(), &gp.number("R"));
    gp.run(&format!("N = {}; setrand(1)", curve.order()));
    // A multiple of R in Hasse's interval, which is narrower than R.
    let is_order = "ellisoncurve(E, G) && isprime(R) && ellmul(E, G, R) == [0] && N % R == 0";
    assert_eq!(gp.text(is_order), "1");
    let q = curve.field().order();
    assert_eq!(gp.text(&format!("(N - {q} - 1)^2 <= 4 * {q}")), "1");

    // R times a random point has an order that divides the cofactor.
    gp.run(
        "Q = concat([[G, ellneg(E, G), [0]], vector(4, i, random(E)), \
                     vector(6, i, ellmul(E, random(E), R))]); \
         K = concat([[0, 1, -1, 2, -2, 3, 16, -17, 2^190, 2^192 - 1, 2^700 + 1, -3^500], \
                     [R + i | i <- [-2..2]], [N - 1, N, N + 1, -N, -R, (R + 1)/2, R - 30], \
                     vector(8, i, random(2 * N) - N)])",
    );
    let mut cases = Vec::new();
    let mut case = |gp: &mut Gp, k: &str, point: &str| {
        gp.run(&format!("k = {k}; q = {point}"));
        let k = gp.text("k").parse().unwrap();
        cases.push((k, gp.text("text(q)"), gp.text("text(ellmul(E, q, k))")));
    };
    for i in 1..=32 {
        for j in 1..=13 {
            case(&mut gp, &format!("K[{i}]"), &format!("Q[{j}]"));
        }
    }
    // Enough multiples of the generator for it to be batched too.
    for _ in 0..250 {
        case(&mut gp, "random(R)", "G");
    }
    for curve in kernels(name) {
        assert_products(&curve, &cases);
    }
}

#[test]
fn secp192r1_agrees_with_pari() {
    agrees_with_pari("secp192r1");
}

#[test]
fn smart_oef_agrees_with_pari() {
    agrees_with_pari("smart-oef");
}

#[test]
fn smart_binary_agrees_with_pari() {
    agrees_with_pari("smart-binary");
}

#[test]
fn published_p192_key_pairs() {
    let Some(records) = records("keypair.jsonl") else { return };
    let curves = kernels("P-192");
    let mut cases = Vec::new();
    for record in &records {
        if Curve::named(record.text("curve")).is_ok_and(|curve| curve == curves[0]) {
            let d = BigInt::from(record.number("d"));
            let public = format!("{:#x} {:#x}", record.number("qx"), record.number("qy"));
            // -G has no table.
            let (x, y) = coordinates(&curves[0].generator());
            cases.push((-&d, format!("{x} -{y}"), public.clone()));
            cases.push((d, format!("{x} {y}"), public));
        }
    }
    assert_eq!(cases.len(), 2 * 13);
    for curve in &curves {
        assert_products(curve, &cases);
    }
}

fn coordinates(point: &Point) -> (BigUint, BigUint) {
    point.coordinates().map(|(x, y)| (x.clone(), y.clone())).unwrap()
}

/// The lengths straddle a vector, the threshold for batching, and a piece.
#[test]
fn a_batch_of_any_length_keeps_its_order() {
    for name in ["smart-oef", "secp192r1"] {
        let curve = Curve::named(name).unwrap();
        let point = curve.generator().mul_vartime(&7.into());
        let expected: Vec<_> =
            (0..1100).map(|k| curve.generator().mul_vartime(&(7 * k).into())).collect();
        for length in [0, 1, 7, 15, 16, 17, 191, 192, 193, 1100] {
            let jobs: Vec<_> = (0..length).map(|k| (k.into(), point.clone())).collect();
            assert_eq!(curve.mul_batch_vartime(&jobs).unwrap(), expected[..length]);
        }
    }
}

#[test]
fn foreign_points_are_refused() {
    let (curve, other) = (Curve::named("P-192").unwrap(), Curve::named("smart-oef").unwrap());
    let (x, y) = coordinates(&curve.generator());
    assert!(matches!(curve.point(x.clone(), &y + 1_u8), Err(Error::NotOnCurve(_))));
    assert!(matches!(curve.point(0_u8.into(), 0_u8.into()), Err(Error::NotOnCurve(_))));
    assert!(matches!(curve.point(x + curve.field().order(), y), Err(Error::NotAnElement { .. })));
    let jobs = [(1.into(), other.generator())];
    assert!(matches!(curve.mul_batch_vartime(&jobs), Err(Error::NotOnCurve(_))));
}

#[test]
fn the_portable_backend_uses_no_tuned_kernel() {
    for (name, variant) in
        [("secp192r1", "special"), ("smart-oef", "oef"), ("smart-binary", "binary")]
    {
        let curve = Curve::named_on(name, Backend::Portable, Preference::Fastest).unwrap();
        assert_eq!((curve.kernel().instructions, curve.kernel().lanes), ("portable", 1));
        assert_eq!(curve.kernel().variant, variant);
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn tuned_kernels_are_chosen_where_the_processor_has_them() {
    let expectations = [
        ("secp192r1", "mulx", is_x86_feature_detected!("bmi2")),
        ("smart-oef", "avx2", is_x86_feature_detected!("avx2")),
        ("smart-binary", "pclmulqdq", fieldcurve_core::arch::Pclmul::detect().is_some()),
    ];
    for (name, instructions, present) in expectations {
        let curve = Curve::named_on(name, Backend::Auto, Preference::Fastest).unwrap();
        assert_eq!(curve.kernel().instructions, if present { instructions } else { "portable" });
    }
}
