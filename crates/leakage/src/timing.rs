//! Welch's t between the times for one fixed input and for random ones, as in dudect. It runs on the
//! real processor, so it also reaches AVX-512 and VPCLMULQDQ, which Valgrind cannot run.

use dudect_bencher::ctbench::{BenchFn, BenchMetadata, BenchName, BenchOpts, run_benches_console};
use dudect_bencher::rand::RngExt;
use dudect_bencher::{BenchRng, Class, CtRunner};
use fieldcurve::{BigInt, Curve, FiniteField};

use crate::subjects::key;

const SAMPLES: usize = 10_000;

/// Makes all the inputs first, each from its seed, so that both classes lie alike in memory.
fn measure<I, O>(
    (runner, random): (&mut CtRunner, &mut BenchRng),
    input: impl Fn(u64) -> I,
    work: impl Fn(&I) -> O,
) {
    let seeds: Vec<u64> =
        (0..SAMPLES).map(|_| if random.random() { 0 } else { random.random() }).collect();
    let inputs: Vec<_> = seeds.iter().map(|&seed| input(seed)).collect();
    for (seed, input) in seeds.into_iter().zip(&inputs) {
        runner.run_one(if seed == 0 { Class::Left } else { Class::Right }, || work(input));
    }
}

/// The fixed array is all ones.
fn products(notation: &str, bench: (&mut CtRunner, &mut BenchRng)) {
    let field = FiniteField::new(notation).expect("it is a field");
    let array = |seed| {
        let elements = field.random_elements(seed).map(|a| if seed == 0 { field.one() } else { a });
        field.array(elements.take(32)).expect("they are of this field")
    };
    measure(bench, array, |array| array.mul(array));
}

fn exchanges(name: &str, bench: (&mut CtRunner, &mut BenchRng)) {
    let curve = Curve::named(name).expect("it is in the catalogue");
    let peer = key(&curve, 1);
    measure(bench, |seed| key(&curve, seed), |key| key.exchange(peer.public_key()));
}

/// As in signing, but with no nonce to reject. The fixed scalar has runs of zero digits.
fn generator_multiples(name: &str, bench: (&mut CtRunner, &mut BenchRng)) {
    let generator = Curve::named(name).ok().and_then(|curve| curve.generator());
    let generator = generator.expect("it is in the catalogue");
    let scalar = |seed: u64| (seed ^ 0x9e37_79b9_0000_7c15).to_be_bytes().repeat(3);
    measure(bench, scalar, |k| generator.mul(k));
}

/// The fixed scalar is 8 bits short.
fn control(bench: (&mut CtRunner, &mut BenchRng)) {
    let point = Curve::named("B-163").expect("it is there").random_points(0).next();
    let point = point.expect("they are endless");
    measure(bench, |seed| BigInt::from(seed | 1 << 55), |k| point.mul_vartime(k));
}

pub fn run() {
    let benches: [(_, BenchFn); 13] = [
        ("binary lanes", |runner, random| products("GF(2^233)", (runner, random))),
        ("long prime lanes", |runner, random| products("GF(2^255-19)", (runner, random))),
        ("short binary lanes", |runner, random| products("aes", (runner, random))),
        ("floating-point lanes", |runner, random| products("GF(2^50-27)", (runner, random))),
        ("64-bit lanes", |runner, random| products("goldilocks5", (runner, random))),
        ("32-bit lanes", |runner, random| products("babybear4", (runner, random))),
        ("ECDH on ecgfp5", |runner, random| exchanges("ecgfp5", (runner, random))),
        ("ECDH on gls254", |runner, random| exchanges("gls254", (runner, random))),
        ("ECDH on B-163", |runner, random| exchanges("B-163", (runner, random))),
        ("ECDH on P-192", |runner, random| exchanges("P-192", (runner, random))),
        ("ECDH on smart-oef", |runner, random| exchanges("smart-oef", (runner, random))),
        ("the table of B-233", |runner, random| generator_multiples("B-233", (runner, random))),
        ("control", |runner, random| control((runner, random))),
    ];
    let bench = |(name, benchfn)| BenchMetadata { name: BenchName(name), seed: None, benchfn };
    run_benches_console(BenchOpts::default(), benches.map(bench).into()).expect("it can print");
}
