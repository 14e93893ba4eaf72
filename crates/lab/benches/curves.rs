//! Times the curves given as arguments: `cargo bench --bench curves -- [--methods | --sums] CURVE...`.
//!
//! With `--methods`, each curve is also timed by every method that applies to it. With `--sums`, a
//! sum of products is timed at sizes up to a million, on all cores.

use std::hint::black_box;
use std::time::Duration;

use fieldcurve::{BigInt, Curve, Error, MultipleTable, Multiplication, Point};
use fieldcurve_lab::internals::{Table, Task, best_times, duration, processor};

const BATCH: usize = 512;
const SUMS: [usize; 6] = [2, 100, 1000, 10_000, 100_000, 1_000_000];

fn jobs(curve: &Curve, count: usize) -> Vec<(BigInt, Point)> {
    let step = curve.random_points(1).next().expect("they are endless");
    let points = std::iter::successors(Some(step.clone()), |point| Some(point + &step));
    curve
        .field()
        .random_elements(1)
        .map(|a| a.to_integer().into())
        .zip(points)
        .take(count)
        .collect()
}

fn times(tasks: Vec<Task<'_>>) -> impl Iterator<Item = String> + use<> {
    best_times(tasks, Duration::from_millis(300), |_| ()).into_iter().map(duration)
}

fn each<'a>(
    jobs: &'a [(BigInt, Point)],
    multiply: impl Fn(&BigInt, &Point) -> Point + 'a,
) -> Task<'a> {
    Task::new(jobs.len(), move || jobs.iter().for_each(|(k, p)| drop(black_box(multiply(k, p)))))
}

fn products(table: &mut Table, name: &str, with_methods: bool) -> Result<(), Error> {
    let curve = Curve::open(name)?;
    let all = jobs(&curve, BATCH);
    let (few, base) = (&all[..16], curve.generator().unwrap_or_else(|| all[0].1.clone()));
    table.line(
        name,
        times(vec![
            each(few, |k, p| p.mul_vartime(k)),
            each(few, |k, _| base.mul_vartime(k)),
            each(few, |k, p| p.mul(&k.magnitude().to_bytes_be())),
            Task::new(BATCH, || drop(curve.mul_batch_vartime(&all))),
            Task::new(1, || drop(curve.msm_vartime(&all[..2]))),
            Task::new(1, || {
                drop(
                    Curve::open(name).map(|curve| {
                        curve.random_points(1).next().map(|p| p.mul_vartime(&all[0].0))
                    }),
                )
            }),
        ]),
    );
    for method in Multiplication::all().filter(|_| with_methods) {
        if let Ok(kept) = MultipleTable::new(&base, method) {
            let general = each(few, |k, p| p.mul_by_vartime(k, method).expect("it applies"));
            table.line(
                &format!("  {method}"),
                times(vec![general, each(few, |k, _| kept.mul_vartime(k))]),
            );
        }
    }
    Ok(())
}

fn sums(table: &mut Table, name: &str) -> Result<(), Error> {
    let curve = Curve::open(name)?;
    let all = jobs(&curve, SUMS[SUMS.len() - 1]);
    let (curve, all) = (&curve, &all);
    // Each sample of the last two is equally long, so neither is luckier with the noise.
    let tasks = SUMS.map(|count| {
        let sums = all.chunks(count).take(10);
        Task::new(sums.len(), move || sums.clone().for_each(|jobs| drop(curve.msm_vartime(jobs))))
    });
    table.line(
        name,
        best_times(tasks.into(), Duration::from_secs(10), |_| ()).into_iter().map(duration),
    );
    Ok(())
}

fn main() -> Result<(), Error> {
    let (flags, curves): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let has = |wanted: &str| flags.iter().any(|flag| flag == wanted);
    let mut table = Table::default();
    if has("--sums") {
        table.line("", SUMS.map(|count| count.to_string()));
        curves.iter().try_for_each(|name| sums(&mut table, name))?;
    } else {
        table.line(
            "",
            ["kP", "kG", "secret kP", "in a batch", "kP + lQ", "first kP"].map(String::from),
        );
        curves.iter().try_for_each(|name| products(&mut table, name, has("--methods")))?;
    }
    println!("{}\n\n{table}", processor());
    Ok(())
}
