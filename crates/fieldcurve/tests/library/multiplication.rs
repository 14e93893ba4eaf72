//! Products on the catalogue's curves, against PARI/GP and NIST's vectors.

use std::collections::BTreeMap;

use fieldcurve::internals::Backend;
use fieldcurve::{BigInt, BigUint, Curve, Error, FiniteField, Method, Multiplication};
use fieldcurve_oracle::{Gp, records};

use crate::curves::{choose, in_pari};
use crate::{generator, named, pari};

fn on(curve: &Curve, backend: Backend) -> Curve {
    curve.over(&FiniteField::on(&curve.field().to_string(), backend).unwrap()).unwrap()
}

/// The curve on each of its kernels.
fn kernels(name: &str) -> Vec<Curve> {
    let mut curves = Vec::new();
    for curve in
        [Backend::Auto, Backend::Avx2, Backend::Portable].map(|backend| on(&named(name), backend))
    {
        let general =
            curve.field().with(Method::Montgomery).map(|field| curve.over(&field).unwrap());
        for curve in general.into_iter().chain([curve]) {
            if curves.iter().all(|other: &Curve| other.kernel() != curve.kernel()) {
                curves.push(curve);
            }
        }
    }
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
    let curve = named(name);
    assert_eq!(generator(&curve).to_string(), gp.text("text(G)"));
    assert_eq!(curve.subgroup_order(), Some(&gp.number("R")));
    gp.run(&format!("N = {}; setrand(1)", curve.order().unwrap()));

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
fn published_key_pairs() {
    let Some(records) = records("keypair.jsonl") else { return };
    let mut curves = BTreeMap::<_, Vec<_>>::new();
    records.iter().for_each(|record| curves.entry(record.text("curve")).or_default().push(record));
    assert_eq!(curves.len(), 15);
    for (name, records) in curves {
        let (curve, mut cases) = (named(name), Vec::new());
        let (g, minus_g) = (generator(&curve), -generator(&curve));
        let mut methods = Multiplication::all().cycle();
        for record in records {
            let d = BigInt::from(record.number("d"));
            let public = format!("{:#x} {:#x}", record.number("qx"), record.number("qy"));
            assert_eq!(g.mul(&d.magnitude().to_bytes_be()).to_string(), public);
            let by_a_method = methods.find_map(|method| g.mul_by_vartime(&d, method).ok());
            assert_eq!(by_a_method.unwrap().to_string(), public);
            // -G has no table.
            cases.push((-&d, minus_g.to_string(), public.clone()));
            cases.push((d, g.to_string(), public));
        }
        assert_products(&curve, &cases);
        assert_products(&on(&curve, Backend::Portable), &cases[..2]);
    }
}

/// The lengths straddle a vector, the threshold for batching, and a piece.
#[test]
fn a_batch_of_any_length_keeps_its_order() {
    for name in ["smart-oef", "secp112r1", "sect113r1", "lim-hwang-3"] {
        let (curve, g) = (named(name), generator(&named(name)));
        let (g, point) = (curve.lift(&g).unwrap(), curve.lift(&g.mul_vartime(&7.into())).unwrap());
        let multiples =
            std::iter::successors(Some(curve.infinity()), |multiple| Some(multiple + &point));
        let expected: Vec<_> = multiples.take(1100).collect();
        for length in [0, 1, 3, 4, 7, 8, 17, 193, 1100] {
            for (base, factor) in [(&point, 1), (&g, 7)] {
                let jobs: Vec<_> =
                    (0..length).map(|k| ((factor * k).into(), base.clone())).collect();
                assert_eq!(curve.mul_batch_vartime(&jobs).unwrap(), expected[..length]);

                // Every third scalar is padded, and so goes with others.
                let padded = |(i, (k, _)): (usize, &(BigInt, _))| {
                    [vec![0; if i % 3 == 0 { 9 } else { 0 }], k.magnitude().to_bytes_be()].concat()
                };
                let scalars: Vec<_> = jobs.iter().enumerate().map(padded).collect();
                let jobs: Vec<_> = scalars.iter().map(|k| (&k[..], base)).collect();
                assert_eq!(curve.mul_batch(&jobs).unwrap(), expected[..length]);
            }
        }
    }
}

/// On one thread, each piece of so many takes several rounds of shared inversions.
#[test]
fn a_long_batch_keeps_its_order() {
    let (curve, length) = (named("smart-oef"), 50_001);
    let point = generator(&curve).mul_vartime(&7.into());
    let multiples = std::iter::successors(Some(curve.infinity()), |sum| Some(sum + &point));
    let scalars: Vec<_> = (0..length).map(u16::to_be_bytes).collect();
    let jobs: Vec<_> = scalars.iter().map(|k| (&k[..], &point)).collect();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let products = one_thread.install(|| curve.mul_batch(&jobs)).unwrap();
    assert!(products.into_iter().eq(multiples.take(length.into())));
}

/// Scalars at the edges of the rounding, on points outside the subgroup too, in batches that take the
/// projective and the affine way.
#[test]
fn split_scalars_agree_with_pari() {
    let Some(mut gp) = pari::start() else { return };
    for name in ["nogami-morikawa", "gls254", "lim-hwang-subfield-13", "lim-hwang-subfield-7"] {
        let curve = named(name);
        pari::choose(&mut gp, curve.field());
        choose(&mut gp, &curve);
        let (order, q) = (curve.order().unwrap(), curve.frobenius_map().unwrap().0);
        let length = order.bits().div_ceil(64) as usize * 8;
        let edges = [0_u8.into(), 1_u8.into(), q / 2_u8, q.clone(), order / 2_u8, order - 1_u8];
        let edges =
            edges.into_iter().chain([order.clone(), (BigUint::from(1_u8) << (8 * length)) - 1_u8]);
        let scalars = edges.chain(curve.field().random_elements(1).map(|a| a.to_integer()));
        let points = curve.random_points(2).take(18).chain([curve.infinity()]);

        let mut cases = Vec::new();
        for (k, p) in scalars.zip(points) {
            let bytes = k.to_bytes_be();
            let bytes = [vec![0; length - bytes.len()], bytes].concat();
            let product = p.mul(&bytes);
            let question = format!("ellmul(E, {}, {k}) == {}", in_pari(&p), in_pari(&product));
            assert_eq!(gp.text(&question), "1", "{k} times {p:?}");
            cases.push((bytes, p, product));
        }
        for curve in
            [Backend::Auto, Backend::Avx2, Backend::Portable].map(|backend| on(&curve, backend))
        {
            for count in [2, 19, 130] {
                let cases = cases.iter().cycle().take(count);
                let jobs: Vec<_> = cases.clone().map(|(k, p, _)| (&k[..], p)).collect();
                let products = curve.mul_batch(&jobs).unwrap();
                assert!(products.iter().eq(cases.map(|(.., product)| product)), "{name}, {count}");
            }
        }
    }
}

/// The points are known multiples of G, so the sum is one too.
#[test]
fn a_sum_of_any_length() {
    for name in ["smart-oef", "sect113r1", "secp112r1"] {
        let curve = named(name);
        let integers = |seed| {
            curve
                .field()
                .random_elements(seed)
                .map(|a| BigInt::from(a.to_integer()) - (BigInt::from(1) << 100))
        };
        let of_generator: Vec<_> = integers(1).take(3000).map(|m| (m, generator(&curve))).collect();
        let jobs: Vec<_> =
            integers(2).zip(curve.mul_batch_vartime(&of_generator).unwrap()).collect();
        for length in [0, 1, 2, 127, 129, 3000] {
            let logarithm = integers(1).zip(integers(2)).take(length).map(|(m, k)| m * k).sum();
            let (expected, jobs) = (generator(&curve).mul_vartime(&logarithm), &jobs[..length]);
            assert_eq!(curve.msm_vartime(jobs).unwrap(), expected);
            for method in
                [Multiplication::Interleaved, Multiplication::Buckets, Multiplication::Naf]
            {
                assert!(
                    length > 200 || curve.msm_by_vartime(jobs, method).unwrap() == expected,
                    "{method}"
                );
            }
        }
    }
}

#[test]
fn foreign_points_are_refused() {
    let (curve, other) = (named("P-192"), named("prime192v2"));
    let (x, y) = generator(&curve).coordinates().unwrap();
    assert!(matches!(curve.point(&x, &(&y + curve.field().one())), Err(Error::NotOnCurve(_))));
    assert!(matches!(curve.point(&x, &crate::field("m31").one()), Err(Error::Mismatch(_))));
    let jobs = [(1.into(), generator(&other))];
    assert!(matches!(curve.mul_batch_vartime(&jobs), Err(Error::NotOnCurve(_))));
    assert!(matches!(curve.mul_batch(&[(&[1], &jobs[0].1)]), Err(Error::NotOnCurve(_))));
    assert!(matches!(curve.msm_vartime(&jobs), Err(Error::NotOnCurve(_))));
    assert_ne!(curve.infinity(), other.infinity());
}

#[test]
fn the_portable_backend_uses_no_tuned_kernel() {
    for (name, variant) in
        [("smart-oef", "oef"), ("smart-binary", "binary"), ("brainpoolP256r1", "montgomery")]
    {
        let kernel = on(&named(name), Backend::Portable).kernel();
        assert_eq!((kernel.instructions, kernel.lanes, kernel.variant), ("portable", 1, variant));
    }
}
