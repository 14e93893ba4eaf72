//! Seeded random fields, against PARI/GP.

use fieldcurve::{BigInt, BigUint, Element, FiniteField, Patience};
use fieldcurve_oracle::Gp;

use crate::field;

/// A tower in PARI: `X[k]` is a root of step k's modulus in one flat field. `tower` takes an
/// element's integer there.
const TOWERS: &str = "
tower(n, k = #X) = if(k == 0, n * ONE, my(d = digits(n, B[k])); \
    sum(j = 1, #d, tower(d[j], k - 1) * X[k]^(#d - j), 0 * ONE));
draw(p, n) = my(f); until(polisirreducible(Mod(f, p)), f = z^n + sum(j = 0, n - 1, random(p) * z^j)); f;
";

pub fn start() -> Option<Gp> {
    let mut gp = Gp::for_test()?;
    gp.run(TOWERS);
    gp.run("setrand(1)");
    Some(gp)
}

pub fn choose(gp: &mut Gp, field: &FiniteField) {
    let (p, degree) = (field.characteristic(), field.degree());
    gp.run(&format!("field({p}, lift(ffinit({p}, {degree}, 'z))); X = B = []"));
    for step in &field.definition().steps {
        let tail: String =
            step.modulus.tail.iter().map(|(k, c)| format!(" - tower({c}) * 'x^{k}")).collect();
        gp.run(&format!("f = ONE * 'x^{}{tail}", step.modulus.degree));
        gp.run(&format!("X = concat(X, polrootsmod(f)[1]); B = concat(B, {})", step.base_order));
    }
}

fn agrees(gp: &mut Gp, field: &FiniteField) {
    choose(gp, field);
    let mut random = field.random_elements(7).filter(|element| !element.is_zero());
    let (a, b) = (random.next().unwrap(), random.next().unwrap());
    gp.run(&format!(
        "a = tower({}); b = tower({}); n = {}",
        a.to_integer(),
        b.to_integer(),
        field.degree()
    ));
    let exponent = BigInt::from(b.to_integer()) * -12345;
    let results: [(Element, &str); 10] = [
        (&a + &b, "a + b"),
        (&a - &b, "a - b"),
        (&a * &b, "a * b"),
        (&a / &b, "a / b"),
        (a.pow_vartime(&exponent).unwrap(), &format!("a^({exponent})")),
        (a.pow(&exponent.magnitude().to_bytes_be()), &format!("a^abs({exponent})")),
        (a.frobenius(1), "a^P"),
        (a.frobenius(-1), "a^(P^(n - 1))"),
        (a.norm(), "a^((P^n - 1) / (P - 1))"),
        (a.trace(), "my(s = a); for(i = 2, n, s = s^P + a); s"),
    ];
    for (ours, theirs) in results {
        gp.run(&format!("theirs() = {theirs}"));
        assert_eq!(
            gp.text(&format!("theirs() == tower({})", ours.to_integer())),
            "1",
            "{theirs} in {field}"
        );
    }
    for (element, name) in [(&a, "a"), (&b, "b")] {
        let is_square = gp.text(&format!("issquare({name})")) == "1";
        assert_eq!(
            (element.is_square(), element.sqrt_vartime().is_some()),
            (is_square, is_square),
            "{field}"
        );
    }
    let minimal = format!("{:?}", a.minimal_polynomial_vartime());
    assert_eq!(minimal, gp.text("Vecrev(lift(minpoly(a)))"), "{field}");
    if field.order().bits() <= 100 {
        let order = a.multiplicative_order_vartime(Patience::default()).unwrap();
        assert_eq!(order, gp.number("if(n > 1, fforder(a), znorder(a))"), "{field}");
    }
}

#[test]
fn the_catalogue() {
    let Some(mut gp) = start() else { return };
    for field in FiniteField::catalogue()
        .map(|(name, _)| field(&name))
        .filter(|field| field.order().bits() < 600)
    {
        agrees(&mut gp, &field);
    }
}

#[test]
fn random_primes_with_dense_moduli() {
    let Some(mut gp) = start() else { return };
    for bits in [1, 2, 8, 16, 31, 32, 33, 61, 64, 65, 130] {
        for degree in [1, 2, 3, 4, 5, 7, 8, 9, 12, 17] {
            let p = gp.number(&format!(
                "if({bits} == 1, 2, randomprime([2^({bits} - 1) + 1, 2^{bits}]))"
            ));
            let modulus = gp.text(&format!("draw({p}, {degree})"));
            agrees(&mut gp, &field(&format!("GF({p})[z]/({modulus})")));
        }
    }
    for degree in [63, 64, 65, 130, 260, 600] {
        let modulus = gp.text(&format!("draw(2, {degree})"));
        agrees(&mut gp, &field(&format!("GF(2)[z]/({modulus})")));
    }
    agrees(&mut gp, &field("GF(3^80)"));
}

/// Each random modulus is accepted just if PARI finds it irreducible, and otherwise the factor that
/// is named is one of least degree.
#[test]
fn random_towers() {
    let Some(mut gp) = start() else { return };
    let shapes: [(&str, &[usize]); 9] = [
        ("2", &[2, 2, 2, 3]),
        ("2", &[7, 6]),
        ("2", &[3, 70]),
        ("3", &[3, 3, 2]),
        ("5", &[2, 9]),
        ("2^31-1", &[3, 2]),
        ("2^32-5", &[2, 4]),
        ("2^64-59", &[2, 3]),
        ("2^89-1", &[2, 3, 2]),
    ];
    for (p, degrees) in shapes {
        let mut tower = field(&format!("GF({p})"));
        for (level, &degree) in degrees.iter().enumerate() {
            // The flat field must be this level's own, for PARI to factor over it.
            choose(&mut gp, &tower);
            let mut random = tower.random_elements(level as u64);
            tower = loop {
                let tail: Vec<BigUint> =
                    random.by_ref().take(degree).map(|c| c.to_integer()).collect();
                let written = |term: &dyn Fn(&BigUint, usize) -> String| -> String {
                    tail.iter().enumerate().map(|(k, c)| term(c, k)).collect()
                };
                let theirs = written(&|c, k| format!(" + tower({c}) * 'x^{k}"));
                gp.run(&format!("F = factormod(ONE * 'x^{degree}{theirs})[, 1]"));
                let least = gp.text("vecmin(apply(poldegree, F))");
                let ours = written(&|c, k| format!(" + {c:#x} * v{level}^{k}"));
                match tower.extend(&format!("v{level}^{degree}{ours}")) {
                    Ok(extended) => {
                        assert_eq!(least, degree.to_string(), "{extended}");
                        break extended;
                    }
                    Err(error) => {
                        let factor =
                            error.to_string().split_once("the factor ").unwrap().1.to_owned();
                        let step = tower.extend(&factor).unwrap().definition().steps[level]
                            .modulus
                            .clone();
                        assert_eq!(least, step.degree.to_string(), "{factor} over {tower}");
                        let tail: String = step
                            .tail
                            .iter()
                            .map(|(k, c)| format!(" - tower({c}) * 'x^{k}"))
                            .collect();
                        let is_listed = format!("#[f | f <- F, f == ONE * 'x^{least}{tail}]");
                        assert_eq!(gp.text(&is_listed), "1", "{factor} over {tower}");
                    }
                }
            };
        }
        agrees(&mut gp, &tower);
    }
}

/// The rule, as PARI reads it, for fields that have no Conway polynomial.
#[test]
fn default_moduli() {
    let Some(mut gp) = start() else { return };
    gp.run(
        "ok(f, p) = polisirreducible(Mod(f, p));
         odd(p, n) = for(w = 1, 300, if(ok(z^n - w, p), return(z^n - w))); \
             for(k = p, oo, my(f = z^n + Pol(digits(k, p), z)); if(ok(f, p), return(f)));
         even(n) = for(k = 1, n - 1, if(ok(z^n + z^k + 1, 2), return(z^n + z^k + 1))); \
             for(c = 3, n, for(b = 2, c - 1, for(a = 1, b - 1, \
                 my(f = z^n + z^c + z^b + z^a + 1); if(ok(f, 2), return(f)))))",
    );
    let odd = ["2^31-1", "2^31-19", "2^64-59", "110017"]
        .into_iter()
        .flat_map(|p| (2..=12).map(move |n| (p, n)));
    for (p, n) in odd.chain([("3", 100), ("65537", 12), ("5", 64)]) {
        let modulus = gp.text(&format!("odd({p}, {n})"));
        assert_eq!(field(&format!("GF(({p})^{n})")), field(&format!("GF({p})[z]/({modulus})")));
    }
    for n in (410..426).chain([93, 94, 104, 128, 160, 256, 512, 571]) {
        let modulus = gp.text(&format!("even({n})"));
        assert_eq!(field(&format!("GF(2^{n})")), field(&format!("GF(2)[z]/({modulus})")));
    }
}
