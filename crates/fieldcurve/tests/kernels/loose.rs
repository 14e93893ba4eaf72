//! Residues that are not fully reduced, against integers, at the values where a carry comes twice.

use fieldcurve::BigUint;
use fieldcurve_core::arch::{Multiplier, Portable};
use fieldcurve_core::field::{Encoding, Field, Montgomery, PrimeField, PseudoMersenne};
use fieldcurve_core::internals::{LongQuadratic, LoosePrime, MersenneQuadratic};
use fieldcurve_core::{Bit, Mask};

use crate::samples::Random;

fn check<const N: usize>(cpu: impl Multiplier<Limb = u64>, p: &str) {
    let (p, range) =
        (fieldcurve::parse_integer(p).unwrap().into_parts().1, BigUint::from(1_u8) << (64 * N));
    let twin = PrimeField::new(cpu, PseudoMersenne::<_, N>::new(&p.to_bytes_be()).unwrap());
    let (field, carry, mut random) = (LoosePrime::new(twin).unwrap(), &range % &p, Random::new());
    let limbs = |a: &BigUint| -> [u64; N] {
        std::array::from_fn(|i| a.iter_u64_digits().nth(i).unwrap_or(0))
    };
    let centres = [
        carry.clone(),
        BigUint::from(1_u8) << 64,
        p.clone(),
        &range - &carry,
        range.clone(),
        &range >> 1,
        &p * 3_u8,
    ];
    let edges = centres
        .iter()
        .flat_map(|centre| (0..5_u8).map(move |step| centre + step - 2_u8))
        .map(|a| a % &range);
    let values: Vec<_> = edges.chain([(); 20].map(|()| random.below(&range))).collect();
    for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        let (x, y) = (limbs(a), limbs(b));
        let found = [
            field.add(&x, &y),
            field.sub(&x, &y),
            field.mul(&x, &y),
            field.square(&x),
            field.times_limb(&x, u64::MAX >> 32),
        ];
        let expected = [a + b, a + &range * &p - b, a * b, a * a, a * u32::MAX];
        assert_eq!(
            found.map(|c| field.reduced(&c)),
            expected.map(|c| limbs(&(c % &p))),
            "{a:x} {b:x}"
        );
        for (bit, expected) in [(Bit::new(true), x), (Bit::new(false), y)] {
            assert_eq!([field.select(bit, &x, &y), field.select_fresh(bit, &x, &y)], [expected; 2]);
        }
        assert_eq!(field.equals(&x, &y).all_vartime(), a % &p == b % &p);
        assert_eq!(field.is_zero(&x).all_vartime(), a % &p == BigUint::ZERO, "{a:x}");
    }
}

/// Each coordinate takes both forms of zero, and the values on either side of a limb's end.
fn check_mersenne_quadratic(cpu: impl Multiplier<Limb = u64>) {
    const P: u128 = u128::MAX >> 1;
    let base = PrimeField::new(cpu, Montgomery::<_, 2>::new(&P.to_be_bytes()).unwrap());
    let field =
        MersenneQuadratic::new(LongQuadratic::new(base, &base.neg(&base.one())).unwrap()).unwrap();
    let (p, random) = (BigUint::from(P), u128::try_from(Random::new().below(&P.into())).unwrap());
    let values = [0, 1, u64::MAX.into(), 1 << 64, 1 << 126, random, P - (1 << 64), P - 1, P];
    let elements: Vec<_> = values.iter().flat_map(|&a| values.map(|b| [a, b])).collect();
    let limbs = |a: [u128; 2]| a.map(|a| [a as u64, (a >> 64) as u64]);
    let exported =
        |a: [BigUint; 2]| a.map(|a| base.decode_vartime(&(a % &p).to_bytes_be()).unwrap());
    for (&a, &b) in elements.iter().flat_map(|a| elements.iter().map(move |b| (a, b))) {
        let ([x, y], [[a0, a1], [b0, b1]]) =
            ([a, b].map(limbs), [a, b].map(|a| a.map(BigUint::from)));
        let found = [
            field.add(&x, &y),
            field.sub(&x, &y),
            field.mul(&x, &y),
            field.square(&x),
            field.import(&field.export(&x)),
        ];
        let expected = [
            [&a0 + &b0, &a1 + &b1],
            [&a0 + &p - &b0, &a1 + &p - &b1],
            [&a0 * &b0 + &a1 * (&p - &b1), &a0 * &b1 + &a1 * &b0],
            [&a0 * &a0 + &a1 * (&p - &a1), &a0 * &a1 * 2_u8],
            [a0, a1],
        ];
        assert!(found.as_flattened().iter().all(|[_, high]| high >> 63 == 0), "{a:x?} {b:x?}");
        assert_eq!(found.map(|c| field.export(&c)), expected.map(exported), "{a:x?} {b:x?}");
        assert_eq!(field.equals(&x, &y).all_vartime(), a.map(|a| a % P) == b.map(|b| b % P));
    }
    for a in elements {
        let is_one = field.equals(&field.mul(&limbs(a), &field.invert(&limbs(a))), &field.one());
        assert_eq!(is_one.all_vartime(), a.map(|a| a % P) != [0; 2]);
    }
    assert!(
        MersenneQuadratic::new(
            LongQuadratic::new(base, &base.neg(&base.double(&base.one()))).unwrap()
        )
        .is_none()
    );
}

fn check_all(cpu: impl Multiplier<Limb = u64>) {
    for p in ["2^255-19", "2^256-189", "2^251-9", "2^256-2^32-977"] {
        check::<4>(cpu, p);
    }
    check::<3>(cpu, "2^192-237");
    check_mersenne_quadratic(cpu);
}

#[test]
fn loose_residues_agree_with_integers() {
    check_all(Portable::new());
}

#[cfg(target_arch = "x86_64")]
#[test]
fn so_they_do_in_assembly() {
    let cpu = fieldcurve_oracle::with_instructions(fieldcurve_core::arch::Mulx::detect(), "ADX");
    cpu.into_iter().for_each(check_all);
}
