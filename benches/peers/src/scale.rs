//! How the time for each item changes with more threads, and with longer inputs.

use std::time::Duration;

use fieldcurve::{Curve, FiniteField};
use fieldcurve_lab::internals::{best_times, duration, processor};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Result;
use crate::inputs::{Multiplications, array};
use crate::selection::Words;
use crate::table::{Column, Style, Table, factor, verdict};
use crate::works::{arrays, computing};

const CURVE: &str = "smart-oef";
const FIELD: &str = "babybear4";

const TARGET_ON_TWO_THREADS: f64 = 1.8;

/// Long enough that each thread gets several whole pieces of it.
const BATCH_FOR_THREADS: usize = 8192;

/// The nanoseconds for each of so many items.
type TimeForEach = fn(usize, Duration) -> Result<f64>;

enum Experiment {
    Threads,
    Lengths(TimeForEach),
}

pub fn run(words: &Words, budget: Duration, style: Style) -> Result {
    let experiments = vec![
        (format!("{CURVE}, batch, threads"), Experiment::Threads),
        (format!("{CURVE}, batch, length"), Experiment::Lengths(batch)),
        (format!("{FIELD}, array products, length"), Experiment::Lengths(products)),
        (format!("{FIELD}, array inverses, length"), Experiment::Lengths(inverses)),
    ];
    let experiments = words.keep(experiments, |(name, _)| name.clone())?;
    say!("{}; cores: {}", processor(), std::thread::available_parallelism()?);

    let columns = [
        Column::of_names("work", experiments.iter().map(|(name, _)| &name[..])),
        Column::Right("size", 0),
        Column::of_times("for each"),
        Column::Right("speed-up", 0),
        Column::Right("target", 0),
        Column::Left("verdict", 0),
    ];
    let table = Table::start(columns, style);
    for (name, experiment) in &experiments {
        match *experiment {
            Experiment::Threads => {
                let ([one, two], target) = (on_one_and_two_threads(budget)?, TARGET_ON_TWO_THREADS);
                let (speed_up, verdict) = (factor(one / two), verdict(one / two, target));
                table.print([name, "1", &duration(one), "", "", ""]);
                table.print([name, "2", &duration(two), &speed_up, &target.to_string(), verdict]);
            }
            Experiment::Lengths(time_for_each) => {
                let (thread, mut first) = (pool(1)?, None);
                for exponent in 5..=7 {
                    let measure = || time_for_each(10_usize.pow(exponent), budget);
                    let time = thread.install(|| measure().map_err(|error| error.to_string()))?;
                    let speed_up = factor(*first.get_or_insert(time) / time);
                    table.print([
                        name,
                        &format!("10^{exponent}"),
                        &duration(time),
                        &speed_up,
                        "",
                        "",
                    ]);
                }
            }
        }
    }
    Ok(())
}

fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

fn on_one_and_two_threads(budget: Duration) -> Result<[f64; 2]> {
    let (curve, pools) = (Curve::named(CURVE)?, [pool(1)?, pool(2)?]);
    let jobs = Multiplications::new(&curve, BATCH_FOR_THREADS)?;
    let jobs = jobs.borrowed();
    let multiply = |pool: &ThreadPool| pool.install(|| curve.mul_batch(&jobs));
    if multiply(&pools[0])? != multiply(&pools[1])? {
        return Err("one thread and two disagree".into());
    }
    let tasks = pools.iter().map(|pool| computing(jobs.len(), move || multiply(pool)));
    let times = best_times(tasks.collect(), budget, |_| ());
    Ok([times[0], times[1]])
}

fn batch(length: usize, budget: Duration) -> Result<f64> {
    let curve = Curve::named(CURVE)?;
    let jobs = Multiplications::new(&curve, length)?;
    let jobs = jobs.borrowed();
    let multiply = || curve.mul_batch(&jobs).expect("the points are the curve's");
    Ok(best_times(vec![computing(length, multiply)], budget, |_| ())[0])
}

fn products(length: usize, budget: Duration) -> Result<f64> {
    let field = FiniteField::new(FIELD)?;
    let (a, b) = (array(&field, length, 1)?, array(&field, length, 2)?);
    Ok(best_times(vec![arrays::multiplying(&a, &b, &mut a.clone())], budget, |_| ())[0])
}

fn inverses(length: usize, budget: Duration) -> Result<f64> {
    let a = array(&FiniteField::new(FIELD)?, length, 1)?;
    let invert = || a.inverses().expect("no element is zero");
    Ok(best_times(vec![computing(length, invert)], budget, |_| ())[0])
}
