//! Sums over rows of vectors, whose length is known only at run time, against plain residues.

use fieldcurve::BigUint;
use fieldcurve::internals::FieldDefinition;
use fieldcurve_core::Mask;
use fieldcurve_core::field::Encoding;

use crate::samples::{Random, extreme_elements, pack, random_element, unpack};

/// The most terms that the digits of AVX2 and of IFMA take at once, and one more.
const LONG: [usize; 4] = [84, 85, 1022, 1023];

/// For a prime of one word.
pub fn check<F: Encoding>(field: &F, definition: &FieldDefinition) {
    let mut random = Random::new();
    let mut lanes =
        || (0..F::Mask::LANES).map(|_| random_element(definition, &mut random)).collect();
    check_cycle(field, definition, &(0..31).map(|_| lanes()).collect::<Vec<_>>());
    for extreme in extreme_elements(definition) {
        check_cycle(field, definition, &[vec![extreme; F::Mask::LANES]]);
    }
}

/// The factors, and then the rows, take the vectors of `cycle` in turn.
fn check_cycle<F: Encoding>(field: &F, definition: &FieldDefinition, cycle: &[Vec<BigUint>]) {
    let word = |integer: &BigUint| u128::try_from(integer).unwrap();
    let p = word(&definition.characteristic);
    let vectors: Vec<_> = cycle.iter().map(|lanes| pack(field, lanes.iter())).collect();
    for (n, rows) in (0..=17).map(|n| (n, 3 - n % 3)).chain(LONG.map(|n| (n, 2))) {
        let elements: Vec<_> = vectors.iter().cycle().take(4 * n + rows).cloned().collect();
        let (a, entries) = elements.split_at(n);
        let (mut sliding, mut matrix) = (vec![field.one(); rows], vec![field.one(); rows]);
        field.mul_rows::<true>(a, (entries, 1), &mut sliding);
        field.mul_rows::<false>(a, (entries, n), &mut matrix);

        for (k, lane) in (0..rows).flat_map(|k| (0..F::Mask::LANES).map(move |lane| (k, lane))) {
            let at = |i: usize| word(&cycle[i % cycle.len()][lane]);
            let expected = (0..n).fold([0; 2], |[sliding, matrix], j| {
                [sliding + at(n - 1 - j) * at(n + k + j), matrix + at(j) * at(n + k * n + j)]
                    .map(|sum| sum % p)
            });
            let found = [&sliding[k], &matrix[k]].map(|sum| word(&unpack(field, sum, lane)));
            assert_eq!(found, expected, "p = {p}, n = {n}, row {k} of {rows}, lane {lane}");
        }
    }
}
