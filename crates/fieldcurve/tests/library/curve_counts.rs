//! The field operations that each method of multiplication takes, against the papers' formulas.

use fieldcurve::{BigInt, Counter, Counts, MultipleTable, Multiplication, Point, Strategy};

use crate::named;

/// A point that is not the generator, over a field that counts, and some scalars of so many bits.
fn counted(name: &str, bits: usize) -> (Point, Vec<BigInt>, Counter) {
    let curve = named(name);
    let (field, counter) = curve.field().counting(curve.field()).unwrap();
    let top = BigInt::from(1) << (bits - 1);
    let scalars = field.random_elements(1).map(|a| BigInt::from(a.to_integer()) % &top + &top);
    (
        curve.over(&field).unwrap().random_points(1).next().unwrap(),
        scalars.take(40).collect(),
        counter,
    )
}

fn cost(counts: Counts) -> [u64; 3] {
    [counts.inversions, counts.products, counts.squarings]
}

#[test]
fn lim_and_hwangs_windows() {
    let (p, scalars, counter) = counted("lim-hwang-6", 160);
    let windows = |w| Strategy::new(Multiplication::Jacobian).window(w as usize);
    for w in 2..=6_u64 {
        let table = counter.of(|| MultipleTable::new(&p, windows(w)));
        assert_eq!(cost(table), [w, (5 << (w - 1)) + 2 * w - 10, (1 << (w - 1)) + 2 * w - 3]);
    }
    // The corrected mean is 4I + 882M + 725S, before the 1I + 5M + S that lead back to x and y.
    let all = counter.of(|| scalars.iter().for_each(|k| drop(p.mul_by_vartime(k, windows(4)))));
    let [inversions, products, squarings] = cost(all).map(|count| count / 40);
    assert!(
        inversions == 5 && products.abs_diff(887) < 8 && squarings.abs_diff(726) < 8,
        "{all:?}"
    );
}

/// In affine coordinates each addition and each doubling is one inversion.
#[test]
fn additions_and_doublings() {
    let (p, scalars, counter) = counted("guajardo-paar", 160);
    for k in &scalars[..8] {
        let inversions = |strategy: Strategy| {
            let mut table = None;
            let building = counter.of(|| table = MultipleTable::new(&p, strategy.affine()).ok());
            [building.inversions, counter.of(|| table.unwrap().mul_vartime(k)).inversions]
        };
        let hex = format!("{k:x}");
        let digits = hex.bytes().filter(|&digit| digit != b'0').count() as u64;
        let highest = hex.chars().filter_map(|digit| digit.to_digit(16)).max().unwrap();
        let sixteen = |method| Strategy::new(method).window(4);
        let (size, triple) = (k.magnitude(), k.magnitude() * 3_u8);

        assert_eq!(inversions(Multiplication::Binary.into()), [0, 159 + size.count_ones() - 1]);
        let naf_weight = ((&triple ^ size) >> 1_u8).count_ones();
        assert_eq!(inversions(Multiplication::Naf.into()), [0, triple.bits() - 2 + naf_weight - 1]);
        assert_eq!(inversions(sixteen(Multiplication::KAry)), [14, 156 + digits - 1]);
        let runs = digits - 1 + u64::from(hex.ends_with('0'));
        assert_eq!(inversions(sixteen(Multiplication::DirectDoubling)), [14, runs + digits - 1]);
        assert_eq!(inversions(sixteen(Multiplication::Bgmw))[1], digits + u64::from(highest) - 2);
    }
}

#[test]
fn frobenius_expansion_saves_the_doublings() {
    let mean = |name, strategy: Strategy| {
        let (p, scalars, counter) = counted(name, 160);
        let table = MultipleTable::new(&p, strategy.affine()).unwrap();
        counter.of(|| scalars.iter().for_each(|k| drop(table.mul_vartime(k)))).inversions / 40
    };
    let with = |method, window| Strategy::new(method).window(window);
    // One addition for w + 2 of the 163 digits.
    assert!(mean("K-163", with(Multiplication::Frobenius, 1)).abs_diff(163 / 3) <= 2);
    assert!(mean("K-163", with(Multiplication::Frobenius, 4)).abs_diff(163 / 6) <= 3);
    // Seven digits of 27 bits and a sign
    let name = "lim-hwang-subfield-7";
    assert!(mean(name, with(Multiplication::Frobenius, 3)).abs_diff(27 + 7 * 28 / 5) <= 4);
    assert!(mean(name, with(Multiplication::FrobeniusBabyGiant, 3)).abs_diff(7 * 9 * 7 / 8) <= 2);
    assert!(mean(name, with(Multiplication::FrobeniusHeavy, 3)).abs_diff(24 + 7 * 9 * 7 / 8) <= 2);
}
