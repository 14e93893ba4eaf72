//! Times the fields given as arguments: `cargo bench --bench fields -- [--methods] FIELD...`.
//!
//! With `--methods`, each field is also timed by every method that applies to it.

use std::hint::black_box;
use std::time::Duration;

use fieldcurve::core::field::{Encoding, Field};
use fieldcurve::{BigInt, Error, FiniteField, Method};
use fieldcurve_lab::internals::{Table, Task, best_times, duration, processor};

const COLUMNS: [&str; 7] =
    ["build", "multiply", "square", "invert", "power", "in an array", "all inverses"];
const ARRAY: usize = 256;

const METHODS: [&[Method]; 20] = [
    &[Method::Schoolbook],
    &[Method::Accumulate],
    &[Method::KaratsubaByHalves { block: 3 }],
    &[Method::KaratsubaByHalves { block: 8 }],
    &[Method::KaratsubaByHalves { block: 64 }],
    &[Method::KaratsubaByCoefficients],
    &[Method::NormalBasis],
    &[Method::ItohTsujii],
    &[Method::EuclidIe],
    &[Method::EuclidIp],
    &[Method::EuclidIm],
    &[Method::ClosedForm],
    &[Method::QuadraticSteps],
    &[Method::Montgomery],
    &[Method::Barrett],
    &[Method::IncompleteReduction],
    &[Method::Folding],
    &[Method::InverseTable],
    &[Method::InverseTable, Method::EuclidIp],
    &[Method::LogTables],
];

fn times(build: impl Fn() -> Result<FiniteField, Error>) -> Result<Vec<f64>, Error> {
    let field = build()?;
    let array = field.array(field.random_elements(1).filter(|a| !a.is_zero()).take(ARRAY))?;
    let a = array.get(0).expect("it is not empty");
    let exponent = BigInt::from(a.to_integer());
    let kernel = field.kernel();
    let bare = kernel.decode_vartime(&a.to_integer().to_bytes_be()).expect("it is an element");
    let tasks = vec![
        Task::new(1, || drop(build())),
        Task::new(1, || drop(black_box(kernel.mul(black_box(&bare), &bare)))),
        Task::new(1, || drop(black_box(kernel.square(black_box(&bare))))),
        Task::new(1, || drop(black_box(kernel.invert(black_box(&bare))))),
        Task::new(1, || drop(black_box(a.pow_vartime(&exponent)))),
        Task::new(ARRAY, || drop(black_box(array.mul(&array)))),
        Task::new(ARRAY, || drop(black_box(array.inverses()))),
    ];
    Ok(best_times(tasks, Duration::from_millis(200), |_| ()))
}

fn main() -> Result<(), Error> {
    let (flags, fields): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let mut table = Table::default();
    table.line("", COLUMNS.map(String::from));
    for notation in &fields {
        table.line(notation, times(|| FiniteField::new(notation))?.into_iter().map(duration));
        let field = FiniteField::new(notation)?;
        for methods in METHODS.iter().filter(|_| flags.iter().any(|flag| flag == "--methods")) {
            let build = || {
                methods.iter().try_fold(field.clone(), |field, &method| field.with_vartime(method))
            };
            if let Ok(times) = times(build) {
                table.line(&format!("  {methods:?}"), times.into_iter().map(duration));
            }
        }
    }
    println!("{}\n\n{table}", processor());
    Ok(())
}
