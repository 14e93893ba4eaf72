//! Groups so small that every sum and every product can be tried, exceptions and all.

use fieldcurve::BigUint;
use fieldcurve::internals::FieldDefinition;
use fieldcurve_core::arch::Portable;
use fieldcurve_core::curve::{BinaryWeierstrass, Curve, GeneralWeierstrass, ShortWeierstrass};
use fieldcurve_core::field::{BinaryField, Encoding, WordPrime};

use crate::curve_suite::{Form, Suite};
use crate::instances::{binary, prime};
use crate::samples::pack;
use crate::textbook::Textbook;

/// Checks every curve over the field, and returns how many were not refused as singular.
fn every_curve<F: Encoding, C: Curve<Field = F>>(
    form: Form<F, C>,
    field: &F,
    definition: &FieldDefinition,
) -> usize {
    let order = u8::try_from(&definition.order).unwrap();
    let pairs: Vec<(BigUint, BigUint)> =
        (0..order).flat_map(|x| (0..order).map(move |y| (x.into(), y.into()))).collect();
    let check = |(a, b): &(BigUint, BigUint)| {
        let textbook = Textbook::new(definition, a.clone(), b.clone());
        let suite = Suite::new(form, field, &textbook)?;
        suite.membership(&textbook, &pairs);

        let points = textbook.points(order.into());
        suite.group_law(&textbook, &points);

        let mut all = Vec::new();
        for p in &points {
            let cycle: Vec<_> = textbook.multiples(p).take(points.len()).collect();
            let scalars = (0..70).chain([495, 496, 512, 1023, 0x8421, usize::MAX]);
            let products: Vec<_> =
                scalars.map(|k| (p.clone(), k.into(), cycle[k % cycle.len()].clone())).collect();
            suite.fixed_base(&products, 16);
            all.extend(products);
        }
        // Neighbouring lanes get different points.
        all.sort_by(|(_, j, _), (_, k, _)| j.cmp(k));
        suite.general_base(&all);
        Some(())
    };
    pairs.iter().filter_map(check).count()
}

/// Of the p^2 equations over GF(p), p are singular.
#[test]
fn every_curve_over_small_prime_fields() {
    for p in [3, 5, 7] {
        let field = WordPrime::<u32>::new(p).unwrap();
        let curves = every_curve(ShortWeierstrass::new, &field, &prime(&p.to_string()));
        assert_eq!(curves as u32, p * p - p);
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn every_curve_over_gf7_in_lanes() {
    #[cfg(target_arch = "x86_64")]
    use fieldcurve_core::arch::Avx2 as Vectors;
    #[cfg(target_arch = "aarch64")]
    use fieldcurve_core::arch::Neon as Vectors;

    let simd = fieldcurve_oracle::with_instructions(Vectors::detect(), "eight lanes");
    let Some(simd) = simd else { return };
    let field = fieldcurve_core::field::LanePrime::new(simd, 7).unwrap();
    assert_eq!(every_curve(ShortWeierstrass::new, &field, &prime("7")), 7 * 7 - 7);
}

/// Only b = 0 is singular.
#[test]
fn every_curve_over_small_binary_fields() {
    for (modulus, q) in [([2, 1, 0], 4), ([3, 1, 0], 8)] {
        let field = BinaryField::<_, 1, 1>::new(Portable::<u32>::new(), &modulus).unwrap();
        assert_eq!(every_curve(BinaryWeierstrass::new, &field, &binary(&modulus)), q * q - q);
    }
}

/// Of the q^5 equations over GF(q), q^4 are singular.
#[test]
fn every_general_equation_in_characteristic_2_and_3() {
    fn regular<F: Encoding>(field: &F, definition: &FieldDefinition, q: u32) -> u32 {
        let check = |index: u32| {
            let textbook = Textbook::general(
                definition,
                [0, 1, 2, 3, 4].map(|i| (index / q.pow(i) % q).into()),
            );
            let coefficients =
                textbook.coefficients.each_ref().map(|a| pack(field, [a].into_iter()));
            Suite::of(GeneralWeierstrass::new(field.clone(), coefficients))?
                .group_law(&textbook, &textbook.points(q));
            Some(())
        };
        (0..q.pow(5)).filter_map(check).count() as u32
    }
    assert_eq!(regular(&WordPrime::<u32>::new(3).unwrap(), &prime("3"), 3), 243 - 81);
    let field = BinaryField::<_, 1, 1>::new(Portable::<u32>::new(), &[2, 1, 0]).unwrap();
    assert_eq!(regular(&field, &binary(&[2, 1, 0]), 4), 1024 - 256);
}

/// The products are PARI's.
#[test]
fn a_point_with_y_zero_is_not_infinity() {
    let point = |x: u8, y: u8| Some((x.into(), y.into()));
    let textbook = Textbook::new(&prime("23"), 1_u8.into(), 1_u8.into());
    let field = WordPrime::<u32>::new(23).unwrap();
    let products = [(14_u8, point(4, 0)), (15, point(1, 16)), (28, None)]
        .map(|(k, product)| (point(3, 10), k.into(), product));
    let suite = Suite::new(ShortWeierstrass::new, &field, &textbook).unwrap();
    suite.general_base(&products);
    suite.fixed_base(&products, 5);
}
