//! Factors of integers, and the orders that need them, against PARI/GP.

use std::time::Duration;

use fieldcurve::internals::{
    Backend, Builder, by_elliptic_curves, by_quadratic_sieve, is_prime, prime_factors,
};
use fieldcurve::{BigUint, Error, Patience};
use fieldcurve_oracle::Gp;

use crate::curves::{choose, in_pari};
use crate::{field, named, pari};

fn prime(gp: &mut Gp, bits: u32) -> BigUint {
    gp.number(&format!("randomprime([2^{}, 2^{bits}])", bits - 1))
}

fn builders() -> [Builder; 3] {
    [Backend::Portable, Backend::Avx2, Backend::Auto].map(Builder)
}

/// Many of the composites pass Miller and Rabin's test: Mersenne's and Fermat's numbers to the base 2, and those that
/// are written out to the first primes.
#[test]
fn primes_are_those_of_pari() {
    let Some(mut gp) = pari::start() else { return };
    let lists = [
        "[0..10^4]",
        "concat([[2^k - 300..2^k + 300] | k <- [32, 33, 63, 64, 65, 128]])",
        "concat([[2^k - 1, 2^k + 1, 3*2^k - 1] | k <- [1..300]])",
        "[1093^2, 3511^2, 3215031751, 4759123141, 2152302898747, 341550071728321, 3825123056546413051]",
        "[318665857834031151167461, 3317044064679887385961981, (2^61 - 1)^2]",
        "[p * (2*p - 1) | p <- concat([primes([2^k, 2^k + 9000]) | k <- [15, 31, 40]]), isprime(2*p - 1)]",
        "[randomprime(2^k) | k <- [33..300]]",
    ];
    for list in lists {
        let length: usize = gp.number(&format!("#(numbers = {list})")).try_into().unwrap();
        for index in 1..=length {
            let packed =
                gp.number(&format!("2*numbers[{index}] + ispseudoprime(numbers[{index}])"));
            assert_eq!(is_prime(&(&packed >> 1)), packed.bit(0), "{}", packed >> 1);
        }
    }
}

#[test]
fn a_word_is_the_product_of_its_primes() {
    let Some(mut gp) = pari::start() else { return };
    let hard = [
        67 * 67,
        67_u64.pow(10),
        4_294_967_291 * 4_294_967_291,
        4_294_967_279 * 4_294_967_291,
        u64::MAX,
    ];
    let random: Vec<u64> =
        (0..200).map(|_| gp.number("random(2^64 - 1) + 1").try_into().unwrap()).collect();
    for n in (1..1000).chain(4400..9000).chain(hard).chain(random) {
        let primes = prime_factors(n);
        assert!(primes.is_sorted() && primes.iter().product::<u64>() == n, "{n}");
        assert_eq!(gp.number(&format!("bigomega({n})")), primes.len().into(), "{n}");
    }
}

/// The lengths give each kind of lanes, and none.
#[test]
fn elliptic_curves_find_a_short_factor_of_a_long_number() {
    let Some(mut gp) = pari::start() else { return };
    for builder in builders() {
        for (short, long) in [(33, 34), (44, 60), (48, 110), (40, 200), (36, 560), (30, 1100)] {
            let (p, q) = (prime(&mut gp, short), prime(&mut gp, long));
            let found = by_elliptic_curves(&(&p * &q), 1 << 12, builder, Patience::default());
            assert!([Some(p), Some(q)].contains(&found.unwrap()), "{short} and {long} bits");
        }
    }
}

/// By the orders of such curves in PARI, 16 of them with the bound 256 find about 50 of 100 such primes, and by their
/// first stage alone about 2.
#[test]
fn the_second_stage_finds_what_the_first_misses() {
    let Some(mut gp) = pari::start() else { return };
    let (q, builder) = (prime(&mut gp, 100), Builder(Backend::Auto));
    let is_found = |p: &BigUint| {
        by_elliptic_curves(&(p * &q), 256, builder, Patience::default()).unwrap().as_ref()
            == Some(p)
    };
    let found = (0..100).map(|_| prime(&mut gp, 38)).filter(is_found).count();
    assert!(found > 35, "{found}");
}

#[test]
fn the_sieve_splits_numbers_with_no_short_factor() {
    let Some(mut gp) = pari::start() else { return };
    let shapes: [&[u32]; 5] = [&[51, 50], &[55, 56], &[40, 40, 40], &[64, 70], &[76, 76]];
    let mut numbers: Vec<BigUint> = (shapes.iter().chain(&[shapes[0]; 30]))
        .map(|shape| shape.iter().map(|&bits| prime(&mut gp, bits)).product())
        .collect();
    numbers.extend([prime(&mut gp, 40).pow(2) * prime(&mut gp, 41), prime(&mut gp, 110) * 101_u8]);
    for n in numbers {
        let factor = by_quadratic_sieve(&n, Patience::default()).unwrap();
        assert_eq!(gp.text(&format!("{n} % {factor} == 0 && 1 < {factor} && {factor} < {n}")), "1");
    }
}

#[test]
fn both_methods_give_up_in_time() {
    let Some(mut gp) = pari::start() else { return };
    let n = prime(&mut gp, 128) * prime(&mut gp, 128);
    let briefly = || Patience::default().within(Duration::from_millis(30));
    let by_curves = by_elliptic_curves(&n, u64::MAX, Builder(Backend::Auto), briefly());
    assert!(matches!(by_curves, Err(Error::TimedOut { .. })));
    assert!(matches!(by_quadratic_sieve(&n, briefly()), Err(Error::TimedOut { .. })));
}

/// 2^137 - 1 has two primes of 65 and 73 bits. 2^256 - 1 splits into the Fermat numbers.
#[test]
fn orders_and_primitive_elements() {
    let Some(mut gp) = pari::start() else { return };
    for field in ["GF(2^137)", "GF(2^256)", "GF(3^97)", "koalabear8", "GF(2^255-19)"].map(field) {
        pari::choose(&mut gp, &field);
        let primitive = field.primitive_element(Patience::default()).unwrap();
        let power = primitive.pow_vartime(&(3 * 5 * 1024).into()).unwrap();
        let order =
            |integer| format!("if(type(ONE) == \"t_FFELT\", fforder, znorder)(tower({integer}))");
        assert_eq!(gp.number(&order(primitive.to_integer())), field.order() - 1_u8);
        assert_eq!(
            gp.number(&order(power.to_integer())),
            power.multiplicative_order_vartime(Patience::default()).unwrap()
        );
    }
}

/// The order over GF(p^2) has 384 bits, and splits only by way of the orders over GF(p).
#[test]
fn a_points_order_takes_the_factors_from_a_subfield() {
    let Some(mut gp) = pari::start() else { return };
    let below = named("P-192");
    let field = below.field().extend_to_degree(2, Patience::default()).unwrap();
    let extended = below.base_extend(&field, Patience::default()).unwrap();
    let curve = extended.quadratic_twist().quadratic_twist();
    assert_eq!(curve.subgroup_order(), None);
    pari::choose(&mut gp, &field);
    choose(&mut gp, &curve);
    let (point, r) = (curve.random_points(1).next().unwrap(), below.order().unwrap());
    let patience = Patience::default().within(Duration::from_secs(120));
    // The twist's two largest primes, which PARI would take seconds to find.
    gp.run(&format!("addprimes([{r}, 10864375060560251605900677743])"));
    assert_eq!(
        point.order_vartime(curve.order().unwrap(), patience).unwrap(),
        gp.number(&format!("ellorder(E, {}, {})", in_pari(&point), curve.order().unwrap()))
    );
}
