//! The conversation with the program that runs the benchmarks.
//!
//! A list is one line of hex byte strings with commas between them. Integers are big-endian. First
//! come the lists of the work's inputs, and then requests until the input ends:
//!
//! | Request | Answer |
//! | --- | --- |
//! | `time N` | the nanoseconds that N runs took |
//! | `results` | the list of the last run's results |

use std::hint::black_box;
use std::io::stdin;
use std::time::Instant;

use crate::{Result, unknown};

pub type Bytes = Vec<u8>;

/// The next list of inputs.
pub fn list() -> Result<Vec<Bytes>> {
    let line = stdin().lines().next().ok_or("a list of inputs is missing")??;
    line.split(',').map(|hex| Ok(base16ct::lower::decode_vec(hex).or(Err("bad hex"))?)).collect()
}

/// The next list, with each item parsed.
pub fn parsed<T>(mut parse: impl FnMut(&[u8]) -> Result<T>) -> Result<Vec<T>> {
    list()?.iter().map(|bytes| parse(bytes)).collect()
}

/// The next list, of integers below 2^64.
pub fn words() -> Result<Vec<u64>> {
    parsed(|bytes| {
        let mut word = [0; 8];
        let start = word.len().checked_sub(bytes.len()).ok_or("an integer is over 64 bits")?;
        word[start..].copy_from_slice(bytes);
        Ok(u64::from_be_bytes(word))
    })
}

/// Answers requests. Each `run` overwrites `outputs`, which `encode` turns into results.
pub fn answer<T>(
    mut outputs: T,
    mut run: impl FnMut(&mut T),
    encode: impl Fn(&T) -> Vec<Bytes>,
) -> Result {
    for request in stdin().lines() {
        let request = request?;
        if let Some(runs) = request.strip_prefix("time ") {
            let runs: u32 = runs.parse()?;
            let mut sample = || {
                let start = Instant::now();
                // The optimiser must take both the inputs and the outputs to be new in each run.
                (0..runs).for_each(|_| black_box(&mut run)(black_box(&mut outputs)));
                start.elapsed()
            };
            // The first pays for the caches and vector units that went cold during the wait.
            println!("{}", sample().min(sample()).as_nanos());
        } else if request == "results" {
            let results = encode(&outputs);
            let hex: Vec<_> = results.iter().map(|r| base16ct::lower::encode_string(r)).collect();
            println!("{}", hex.join(","));
        } else {
            return unknown("request", &request);
        }
    }
    Ok(())
}

/// As [`answer`], where a run makes one new value of each job.
pub fn answer_each<J, T>(
    jobs: impl IntoIterator<Item = J>,
    mut work: impl FnMut(&mut J) -> T,
    encode: impl Fn(&T) -> Bytes,
) -> Result {
    let mut jobs: Vec<_> = jobs.into_iter().collect();
    let run = |outputs: &mut Vec<T>| {
        outputs.clear();
        outputs.extend(jobs.iter_mut().map(&mut work));
    };
    answer(Vec::new(), run, |outputs| outputs.iter().map(&encode).collect())
}
