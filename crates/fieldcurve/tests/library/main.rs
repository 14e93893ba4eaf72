//! The library as its users call it.

mod arrays;
mod counts;
mod field_notation;
mod lines;
mod multiplication;
mod notation;
mod operations;
mod pari;

use fieldcurve::FiniteField;
use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn field(notation: &str) -> FiniteField {
    FiniteField::new(notation).unwrap_or_else(|error| panic!("{notation}: {error}"))
}
