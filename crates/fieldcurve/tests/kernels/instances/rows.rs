//! Sums over rows of vectors, at each length about the runs of four terms, against plain residues.

use fieldcurve_core::arch::Simd;
use fieldcurve_core::field::{LanePrime, WordField, WordPrime};

use crate::samples::Random;

fn check_each_length<F: WordField<Residues = u64, Element: Copy>>(field: &F) {
    let (p, mut random) = (field.characteristic(), Random::new());
    let greatest_word = WordPrime::new(p as u32).unwrap().residues(&(p as u32 - 1), 0);
    let others: Vec<_> = (0..100).map(|_| random.index(p as usize) as u64).collect();
    for residues in [vec![greatest_word; 100], others] {
        let elements: Vec<_> = residues.iter().map(|&a| field.element(a)).collect();
        for (n, rows) in (0..=17).flat_map(|n| (0..=3).map(move |rows| (n, rows))) {
            let (a, entries) = elements.split_at(n);
            let (mut sliding, mut matrix) = (vec![field.one(); rows], vec![field.one(); rows]);
            field.mul_rows::<true>(a, (entries, 1), &mut sliding);
            field.mul_rows::<false>(a, (entries, n), &mut matrix);

            let (a, entries) = residues.split_at(n);
            let add_term = |sum, (a, b): (&u64, &u64)| (sum + a * b) % p;
            for k in 0..rows {
                let expected = [
                    a.iter().rev().zip(&entries[k..]).fold(0, add_term),
                    a.iter().zip(&entries[k * n..]).fold(0, add_term),
                ];
                let found = [sliding[k], matrix[k]].map(|sum| field.residues(&sum, k));
                assert_eq!(found, expected, "p = {p}, n = {n}, row {k} of {rows}");
            }
        }
    }
}

pub fn check<S: Simd>(simd: S) {
    for p in [3, (1 << 31) - 1] {
        check_each_length(&LanePrime::new(simd, p).unwrap());
    }
    for p in [(1 << 31) + 11, u32::MAX - 4] {
        check_each_length(&LanePrime::full(simd, p).unwrap());
    }
}
