//! Lambda coordinates, on all the points of odd order of small curves, against the textbook's law.

use fieldcurve::BigUint;
use fieldcurve_core::arch::Portable;
use fieldcurve_core::curve::BinaryWeierstrass;
use fieldcurve_core::field::{BinaryField, Field};
use fieldcurve_core::group::CurveGroup;
use fieldcurve_core::internals::{Lambda, Mapping, Split, mul_jointly};
use fieldcurve_core::{Mask, Scalar};

use crate::instances::binary;
use crate::samples::{pack, unpack};
use crate::textbook::{Point, Textbook};

#[test]
fn every_sum_of_points_of_odd_order() {
    let modulus = [4, 1, 0];
    let (field, definition) =
        (BinaryField::<_, 1, 1>::new(Portable::<u32>::new(), &modulus).unwrap(), binary(&modulus));
    let element = |integer: &BigUint| pack(&field, [integer].into_iter());
    let mut sums = 0;
    for (a, b) in
        [0_u8, 1, 8].into_iter().flat_map(|a| (1_u8..16).map(move |b| (a.into(), b.into())))
    {
        let curve = BinaryWeierstrass::new(field, element(&a), element(&b)).unwrap();
        let (textbook, group) = (Textbook::new(&definition, a, b), Lambda(&curve));
        let mut points = textbook.points(16);
        let odd_part = points.len() >> points.len().trailing_zeros();
        points.retain(|p| textbook.multiples(p).nth(odd_part).unwrap().is_none());

        let import = |p: &Point| {
            let affine = p
                .as_ref()
                .map_or(curve.affine_identity(), |(x, y)| curve.point(element(x), element(y)).0);
            group.import(&curve.to_projective(&affine))
        };
        let export = |p| {
            let ([x, y], is_infinity) = curve.coordinates(&curve.to_affine(&group.export(&p)));
            (!is_infinity.all_vartime()).then(|| (unpack(&field, &x, 0), unpack(&field, &y, 0)))
        };
        for (p, q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
            let (big_p, big_q) = (import(p), import(q));
            let (entry, are_distinct) = (group.to_affine(&big_q), p != q || p.is_none());
            for found in [
                group.add(&big_p, &big_q),
                group.add_mixed(&big_p, &entry),
                group.add_entry(&big_p, &entry, are_distinct),
            ] {
                assert_eq!(export(found), textbook.add(p, q), "{p:?} + {q:?}");
            }
            assert_eq!(
                export(group.double_times(&big_q, 2)),
                textbook.multiples(q).nth(4).unwrap()
            );
            for negative in
                [group.negate(&big_q), group.to_projective(&group.negate_affine(&entry))]
            {
                assert_eq!(export(negative), textbook.negate(q));
            }
            if q.is_some() {
                let ([x, lambda], _) = group.coordinates(&entry);
                assert!(group.point(x, lambda).1.all_vartime());
                assert!(
                    !group.point(x, field.add(&lambda, &element(&2_u8.into()))).1.all_vartime()
                );
            }
            sums += 1;
        }
    }
    assert!(sums > 1000);
}

/// Whether the joint table gives (k0 + k1*psi)P for all halves of eight bits, when it is told that the order has so many bits.
///
/// By PARI, on this curve of Galbraith, Lin and Scott's kind the point has the prime order 8209, and psi multiplies it by 1939.
fn joint_products_are_right(order_bits: usize) -> bool {
    let modulus = [14, 5, 0];
    let field = BinaryField::<_, 1, 1>::new(Portable::<u32>::new(), &modulus).unwrap();
    let element = |integer: u16| pack(&field, [&integer.into()].into_iter());
    let curve = BinaryWeierstrass::new(field, element(512), element(11482)).unwrap();
    let (base, s) = (curve.point(element(5679), element(6486)).0, element(3060));
    let textbook = Textbook::new(&binary(&modulus), 512_u16.into(), 11482_u16.into());
    let multiples: Vec<_> =
        textbook.multiples(&Some((5679_u16.into(), 6486_u16.into()))).take(8209).collect();
    let conjugate = |a: &_| (0..7).fold(*a, |a, _| field.square(&a));

    let mut halves = (-128..128_i32).flat_map(|k0| (-128..128).map(move |k1| [k0, k1]));
    halves.all(|[k0, k1]| {
        let bytes = [k0, k1].map(i32::to_be_bytes);
        let parts = bytes.each_ref().map(|bytes| Scalar::from_be_bytes(bytes));
        let split = Split {
            parts: &parts,
            count: 1,
            degree: 2,
            bits: 8,
            mapping: Mapping::Terms,
            order_bits,
        };
        let product = mul_jointly(&curve, (conjugate, &s), &base, (split, 0));
        let ([x, y], is_infinity) = curve.coordinates(&curve.to_affine(&product));
        let found =
            (!is_infinity.all_vartime()).then(|| (unpack(&field, &x, 0), unpack(&field, &y, 0)));
        found == multiples[(k0 + 1939 * k1).rem_euclid(8209) as usize]
    })
}

mod tiny_groups {
    #[test]
    fn a_joint_table_meets_equal_points_only_where_it_provides_for_them() {
        assert!(super::joint_products_are_right(14));
        assert!(!super::joint_products_are_right(64));
    }
}
