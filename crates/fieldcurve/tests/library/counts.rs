//! Operation counts, against those of the papers with their misprints corrected.

use fieldcurve::{BigInt, Counter, Counts, Element, FiniteField, Method, PowerTable, Powering};

use crate::field;

/// Two random elements of `field` by these methods, with operations counted in its subfield.
fn counted(
    field: &FiniteField,
    subfield: &FiniteField,
    methods: &[Method],
) -> (Element, Element, Counter) {
    let field =
        methods.iter().fold(field.clone(), |field, &method| field.with_vartime(method).unwrap());
    let (field, counter) = field.counting(subfield).unwrap();
    let mut random = field.random_elements(1);
    (random.next().unwrap(), random.next().unwrap(), counter)
}

fn over_prime_field(notation: &str, methods: &[Method]) -> (Element, Element, Counter) {
    let field = field(notation);
    counted(&field, field.prime_field(), methods)
}

/// Nogami and Morikawa count squarings as products.
fn additions_and_products(counts: Counts) -> (u64, u64) {
    (counts.additions, counts.products + counts.squarings)
}

#[test]
fn nogami_and_morikawas_base_fields() {
    let table = [
        ("1", [(5, 3), (3, 2), (2, 4)]),
        ("2", [(6, 3), (2, 3), (3, 4)]),
        ("3", [(4, 3), (4, 2), (2, 4)]),
        ("4", [(4, 3), (3, 3), (2, 4)]),
        ("5", [(4, 3), (4, 2), (2, 4)]),
    ];
    for (base, expected) in table {
        let tower = field(&format!("tower-{base}a"));
        let base = tower.base_field().unwrap().base_field().unwrap();
        let (a, b, counter) = counted(base, base.prime_field(), &[Method::QuadraticSteps]);
        let counts =
            [counter.of(|| &a * &b), counter.of(|| a.square()), counter.of(|| a.inverse())];
        assert_eq!(
            (counts.map(additions_and_products), counts[2].inversions),
            (expected, 1),
            "{base}"
        );
    }
}

#[test]
fn nogami_and_morikawas_towers() {
    let table = [
        ("1a", [(111, 27), (83, 18), (138, 44), (491, 116), (590, 134)]),
        ("1b", [(97, 27), (69, 18), (132, 48), (443, 120), (528, 138)]),
        ("4a", [(94, 27), (75, 27), (118, 52), (429, 133), (520, 160)]),
        ("4b", [(92, 27), (73, 27), (124, 52), (429, 133), (518, 160)]),
        ("2a", [(108, 27), (62, 27), (121, 52), (447, 133), (525, 160)]),
        ("2b", [(106, 27), (60, 27), (139, 52), (459, 133), (535, 160)]),
        ("3a", [(98, 27), (88, 18), (132, 44), (464, 116), (568, 134)]),
        ("3b", [(92, 27), (82, 18), (128, 48), (442, 120), (540, 138)]),
        ("5a", [(98, 27), (88, 18), (132, 44), (464, 116), (568, 134)]),
        ("5b", [(88, 27), (78, 18), (122, 48), (424, 120), (518, 138)]),
    ];
    for (name, expected) in table {
        let (x, y, counter) = over_prime_field(&format!("tower-{name}"), &[Method::QuadraticSteps]);
        let on_line =
            |slope: Element, sum_of_x: Element| &slope * (&x - (slope.square() - sum_of_x)) - &y;
        let counts = [
            counter.of(|| &x * &y),
            counter.of(|| x.square()),
            counter.of(|| x.inverse()),
            counter.of(|| on_line((&x - &y) / (&y - &x), &x + &y)),
            counter.of(|| {
                let square = x.square();
                on_line((&square + &square + &square + &y) / (&y + &y), &x + &x)
            }),
        ];
        assert_eq!(counts.map(additions_and_products), expected, "{name}");
    }
}

#[test]
fn lim_and_hwangs_products() {
    for n in [3, 5, 6, 7, 10, 13] {
        let products = |method| {
            let (a, b, counter) = over_prime_field(&format!("oef-{n}"), &[method]);
            (counter.of(|| &a * &b), counter.of(|| a.square()))
        };
        let (product, square) = products(Method::Accumulate);
        assert_eq!(
            (product.products, product.reductions, square.products),
            (n * n, n, n * (n + 1) / 2)
        );
        assert_eq!(products(Method::Schoolbook).0.reductions, n * n);
        assert_eq!(products(Method::KaratsubaByCoefficients).0.products, n * (n + 1) / 2);
        if n == 6 {
            assert_eq!(products(Method::KaratsubaByHalves { block: 3 }).0.products, 27);
        }
    }
}

#[test]
fn lim_and_hwangs_inversions() {
    for n in [3, 4, 5, 7, 10, 13] {
        let prime = field("GF(2^31-1)");
        let mut random = prime.random_elements(n);
        let mut modulus =
            || (0..n).map(|k| format!("+{}*z^{k}", random.next().unwrap())).collect::<String>();
        let dense = std::iter::repeat_with(|| prime.extend(&format!("z^{n}{}", modulus())))
            .find_map(Result::ok)
            .unwrap();
        let binomial = field(&if n == 4 { "babybear4".to_owned() } else { format!("oef-{n}") });

        let (square, linear) = (n * n, n * n + 4 * n);
        let table = [
            (&dense, Method::EuclidIe, [2 * square + n - 5, 2 * square + n - 5], 2 * n - 1),
            (&dense, Method::EuclidIp, [2 * square + n - 5, linear - 7], n),
            (&dense, Method::EuclidIm, [3 * square - 7, linear - 7], 1),
            (&binomial, Method::EuclidIm, [3 * square - n - 6, linear - 8], 1),
        ];
        for (field, method, expected, inversions) in table {
            let (a, _, counter) = counted(field, field.prime_field(), &[method]);
            let counts = counter.of(|| a.inverse());
            let ours = [counts.products + counts.squarings, counts.reductions];
            assert_eq!(counts.inversions, inversions, "{method:?}, n = {n}");
            assert!(
                (0..2).all(|i| ours[i].abs_diff(expected[i]) <= 2),
                "{method:?}, n = {n}: {ours:?} for {expected:?}"
            );
        }
    }
}

/// The product's additions, and then those of its reduction.
#[test]
fn guajardo_and_paars_products() {
    let composite = field("composite-176");
    let karatsuba = Method::KaratsubaByHalves { block: 3 };
    for (method, expected) in
        [(Method::Accumulate, (121, 143, 100 + 20)), (karatsuba, (76, 128, 129 + 20))]
    {
        let (a, b, counter) =
            counted(&composite, composite.base_field().unwrap(), &[Method::LogTables, method]);
        let counts = counter.of(|| &a * &b);
        assert_eq!((counts.products, counts.lookups, counts.additions), expected);
    }

    // 2^t * l coefficients, over a subfield of odd degree, where the trinomials stay irreducible.
    for (t, l, modulus) in
        [(1, 2_u64, "y^4+y+1"), (1, 3, "y^6+y+1"), (2, 3, "y^12+y^3+1"), (2, 5, "y^20+y^3+1")]
    {
        let subfield = field("GF(2^13)");
        let methods = [Method::LogTables, Method::KaratsubaByHalves { block: l as usize }];
        let (a, b, counter) = counted(&subfield.extend(modulus).unwrap(), &subfield, &methods);
        let (counts, blocks, m) = (counter.of(|| &a * &b), 3_u64.pow(t), l << t);
        let additions = ((l - 1).pow(2) + 8 * l - 2) * blocks - 8 * m + 2;
        assert_eq!(
            (counts.products, counts.lookups, counts.additions),
            (l * l * blocks, l * (l + 2) * blocks, additions + 2 * (m - 1))
        );
    }
}

#[test]
fn guajardo_and_paars_inversion() {
    let composite = field("composite-176");
    let (a, _, counter) =
        counted(&composite, composite.base_field().unwrap(), &[Method::LogTables]);
    let maps = [16, 32, 64].map(|power| counter.of(|| a.frobenius(power)));
    assert_eq!(maps.map(|counts| (counts.additions, counts.products)), [(39, 0), (20, 0), (45, 0)]);

    // Four full products; maps of powers 1, 1, 2, 4 and 2; the norm; the scaling.
    let counts = counter.of(|| a.inverse());
    assert_eq!((counts.products, counts.inversions), (4 * 121 + 12 + 11, 1));
    assert_eq!(counts.additions, 4 * 120 + (2 * 39 + 2 * 20 + 45) + 11);
}

#[test]
fn frobenius_maps_in_binomial_and_normal_bases() {
    let (a, _, counter) = over_prime_field("paff-large-32", &[]);
    assert_eq!(counter.of(|| a.frobenius(1)).products, 31);
    let (a, _, counter) =
        over_prime_field("GF(2^32-99)[z]/(z^4+z^3+z^2+z+1)", &[Method::NormalBasis]);
    assert_eq!(counter.of(|| a.frobenius(1)), Counts::default());
}

#[test]
fn avanzi_and_mihailescus_powers() {
    for (m, l) in [(4_u64, 4_u64), (8, 2), (16, 3), (32, 6)] {
        let field = field(&format!("paff-large-{m}"));
        let (g, exponent, counter) = counted(&field, &field, &[]);
        let digits: Vec<u64> =
            exponent.coefficients().iter().map(|digit| digit.try_into().unwrap()).collect();
        let exponent = BigInt::from(exponent.to_integer());
        let counts = |method| {
            counter.of(|| {
                PowerTable::new(&g, method, Some(l as usize)).unwrap().pow_vartime(&exponent)
            })
        };
        let (u, rows) = (32, 32_u64.div_ceil(l));
        let windows = |l: u64| {
            digits
                .iter()
                .flat_map(|digit| {
                    (0..u).step_by(l as usize).filter(move |j| digit >> j & ((1 << l) - 1) != 0)
                })
                .count() as u64
        };

        let lenstra = counts(Powering::Lenstra);
        assert_eq!(
            (lenstra.products, lenstra.squarings, lenstra.frobenius_maps),
            (windows(1) - 1, u - 1, m - 1)
        );

        let first = counts(Powering::BabyGiant);
        let entries = (rows - 1) * ((1 << l) - 1) + (1 << (u - (rows - 1) * l)) - 1;
        assert_eq!(
            (first.products + first.squarings, first.frobenius_maps),
            (windows(l) - 1 + entries - 1, m - 1)
        );

        let second = counts(Powering::FrobeniusHeavy);
        assert_eq!(second.products, windows(l) + (1 << (l - 1)) - 2);
        assert!(
            second.squarings < (1 << (l - 1)) + (rows - 1) * l
                && second.frobenius_maps <= (m - 1) * rows
        );

        // For each digit: its windows join a running product, which joins the power for each value.
        let yao = counts(Powering::Yao);
        let highest = |digit: &u64| (0..rows).map(|j| digit >> (j * l) & ((1 << l) - 1)).max();
        let values: u64 = digits.iter().filter_map(highest).sum();
        assert_eq!(
            (yao.products, yao.squarings, yao.frobenius_maps),
            (windows(l) - m + values - 1, (rows - 1) * l, m - 1)
        );

        let bits = format!("{exponent:b}");
        let starts = std::iter::successors(Some(0), |start| {
            Some(start + l as usize + bits.get(start + l as usize..)?.find('1')?)
        });
        let first_window = bits[..l as usize].trim_end_matches('0').len() as u64;
        let sliding = counts(Powering::SlidingWindow);
        assert_eq!(
            (sliding.products, sliding.squarings),
            ((1 << (l - 1)) - 1 + starts.count() as u64 - 1, 1 + exponent.bits() - first_window)
        );

        let binary = counts(Powering::SquareAndMultiply);
        assert_eq!(
            (binary.products + 1, binary.squarings + 1),
            (exponent.magnitude().count_ones(), exponent.bits())
        );
    }
}

/// Each of these has lanes of another kind, which a counted field must do without.
#[test]
fn the_products_of_an_array_are_counted() {
    for field in ["m31", "goldilocks", "GF(2^89-1)", "aes"].map(crate::field) {
        let (field, counter) = field.counting(&field).unwrap();
        let array = field.array(field.random_elements(1).take(37)).unwrap();
        assert_eq!(counter.of(|| array.mul(&array)).products, 37, "{field}");
    }
}
