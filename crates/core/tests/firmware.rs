//! What firmware uses, on the inputs that its known answers leave out.

use fieldcurve_core::arch::Portable;
use fieldcurve_core::curve::{
    Affine, BinaryWeierstrass, Curve, GeneralWeierstrass, ShortWeierstrass, mul_affine_vartime,
};
use fieldcurve_core::field::{
    BinaryField, Encoding, Field, Montgomery, Outlined, PrimeField, Quadratic, WordField, WordPrime,
};
use fieldcurve_core::{Bit, Limb, Mask, Scalar};

const F23: WordPrime<u32> = WordPrime::<u32>::fixed(23);

fn bytes<F: Encoding>(field: &F, a: &F::Element) -> Vec<u8> {
    let mut bytes = vec![0; field.byte_length()];
    field.encode(a, 0, &mut bytes);
    bytes
}

/// Every point times 0 to 255, against repeated addition in projective coordinates.
fn check_every_multiple<C: Curve<Field: Encoding<Mask = Bit>>>(curve: &C) {
    let field = curve.field();
    let elements = || (0..=255).filter_map(|integer| field.decode_vartime(&[integer]));
    let pairs = elements().flat_map(|x| elements().map(move |y| curve.point(x.clone(), y)));
    let mut points: Vec<_> = pairs.filter(|(_, on)| on.all_vartime()).map(|(p, _)| p).collect();
    assert!(points.len() > 10);
    points.push(Affine::infinity(field));

    let coordinates = |p: &Affine<C::Field>| {
        (!p.is_infinity().all_vartime()).then(|| [bytes(field, p.x()), bytes(field, p.y())])
    };
    for point in points {
        let mut sum = curve.to_projective(&Affine::infinity(field));
        for k in 0..=255 {
            let mut product = point.clone();
            mul_affine_vartime(curve, &mut product, Scalar::from_be_bytes(&[k]));
            assert_eq!(coordinates(&product), coordinates(&curve.to_affine(&sum)), "k = {k}");
            sum = curve.add_mixed(&sum, &point);
        }
    }
}

#[test]
fn the_product_without_a_table_is_complete() {
    let [zero, one, half] = [0, 1, 12].map(|residue| F23.element(residue));
    check_every_multiple(&ShortWeierstrass::fixed(Outlined(F23), one, one, half));
    // Three points of order 2.
    check_every_multiple(&ShortWeierstrass::new(F23, F23.neg(&one), zero).unwrap());
    let coefficients = [1, 2, 3, 4, 5].map(|residue| F23.element(residue));
    check_every_multiple(&GeneralWeierstrass::new(F23, coefficients).unwrap());
    let binary = BinaryField::<Portable, 1, 1>::fixed(&[5, 2, 0]);
    check_every_multiple(&BinaryWeierstrass::new(binary, binary.one(), binary.one()).unwrap());
}

/// Powers, sums, differences and inverses that start from the largest element and from `seed`.
fn trail<F: Encoding>(field: &F, seed: &[u8]) -> Vec<Vec<u8>> {
    let (mut a, mut b) = (field.neg(&field.one()), field.decode_vartime(seed).unwrap());
    let step = |_| {
        let (square, product) = (field.square(&a), field.mul(&a, &b));
        (a, b) = (field.sub(&product, &square), field.add(&a, &field.invert(&b)));
        [bytes(field, &a), bytes(field, &b)].concat()
    };
    (0..100).map(step).collect()
}

#[test]
fn a_fixed_tower_is_the_one_built_at_run_time() {
    let prime = WordPrime::<u32>::fixed((1 << 31) - 1);
    let fixed = Quadratic::fixed_tower(Outlined(Quadratic::fixed_complex(prime)), 2);
    let complex = Quadratic::new(prime, [prime.neg(&prime.one()), prime.zero()]);
    let built = Quadratic::new(complex.clone(), [complex.element([2, 1]), complex.zero()]);
    assert_eq!(trail(&fixed, &[7; 15]), trail(&built, &[7; 15]));
}

#[test]
fn narrow_limbs_agree_with_wide_ones() {
    fn modulo<L: Limb, const N: usize>(prime: &[u8]) -> Vec<Vec<u8>> {
        let reduction = Montgomery::<L, N>::new(prime).unwrap();
        trail(&PrimeField::new(Portable::new(), reduction), &vec![0xfe; prime.len() - 1])
    }
    let fills_a_limb = (u32::MAX - 4).to_be_bytes();
    assert_eq!(modulo::<u32, 1>(&fills_a_limb), modulo::<u64, 1>(&fills_a_limb));
    let fills_four = (u128::MAX - 158).to_be_bytes();
    assert_eq!(modulo::<u32, 4>(&fills_four), modulo::<u64, 2>(&fills_four));
    // 2^521 - 1 has more limbs than are written out.
    let mersenne = [&[1][..], &[0xff; 65]].concat();
    assert_eq!(modulo::<u32, 17>(&mersenne), modulo::<u64, 9>(&mersenne));
}
