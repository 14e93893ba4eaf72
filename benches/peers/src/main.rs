//! Times fieldcurve beside other libraries, in one run on one core, and prints the ratios.
//!
//! An argument keeps only the rows whose name contains it.

mod inputs;
mod openssl_ecdh;
mod pari_ellmul;

use std::error::Error;
use std::time::Duration;

use fieldcurve_lab::internals::{Table, Task, best_times, duration, processor};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Row {
    work: &'static str,
    peer: &'static str,
    /// The ratio to reach.
    target: f64,
    /// Times both sides, and checks their results.
    measure: fn() -> Result<Times>,
}

/// Nanoseconds for one operation.
struct Times {
    ours: f64,
    peer: f64,
}

const ROWS: [Row; 4] = [
    Row {
        work: "smart-oef, one point",
        peer: "PARI ellmul",
        target: 15.0,
        measure: pari_ellmul::one_point,
    },
    Row {
        work: "smart-oef, each of 1024",
        peer: "PARI ellmul",
        target: 45.0,
        measure: pari_ellmul::batch,
    },
    Row {
        work: "smart-binary, one point",
        peer: "OpenSSL ECDH, c2tnb191v1",
        target: 10.0,
        measure: openssl_ecdh::binary,
    },
    Row {
        work: "secp192r1, one point",
        peer: "OpenSSL ECDH, P-192",
        target: 5.0,
        measure: openssl_ecdh::prime,
    },
];

/// The best time of each side, in interleaved rounds.
fn race(ours: Task<'_>, peer: Task<'_>) -> Times {
    let times = best_times(vec![ours, peer], Duration::from_secs(10), |_| ());
    Times { ours: times[0], peer: times[1] }
}

fn main() -> Result<()> {
    // Threads and programs started from here on inherit the core, and so does the thread count.
    let core = core_affinity::get_core_ids().and_then(|cores| cores.last().copied());
    if !core.is_some_and(core_affinity::set_for_current) {
        return Err("cannot pin the process to one core".into());
    }
    let filter = std::env::args().nth(1).unwrap_or_default();
    let rows: Vec<_> = ROWS.iter().filter(|row| row.work.contains(&filter)).collect();
    if rows.is_empty() {
        return Err(format!("no row's name contains {filter}").into());
    }

    let mut table = Table::default();
    table.line("work", ["ours", "peer", "its time", "ratio", "target", ""].map(String::from));
    for row in rows {
        let Times { ours, peer } = (row.measure)()?;
        let ratio = peer / ours;
        let verdict = if ratio >= row.target { "reached" } else { "short" };
        let times = [duration(ours), row.peer.to_owned(), duration(peer)];
        let ratios = [format!("{ratio:.1}"), row.target.to_string(), verdict.to_owned()];
        table.line(row.work, times.into_iter().chain(ratios));
    }
    println!("{}; {}\n\n{table}", processor(), openssl::version::version());
    Ok(())
}
