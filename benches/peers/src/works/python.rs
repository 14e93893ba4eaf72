//! The Python package against its peers. Both sides are in `python_peers.py`.

use std::time::Duration;

use super::{Times, race};
use crate::Result;
use crate::rival::{Program, Rival};

/// The length of an array.
pub const LENGTH: usize = 1_000_000;

/// Ours does `counts[0]` operations in a run, and `library` does `counts[1]`.
pub fn measure(
    library: &str,
    work: &str,
    field: &str,
    counts: [usize; 2],
    budget: Duration,
) -> Result<Times> {
    let start = |library, count: usize| -> Result<Rival> {
        Program::Python.start(&[library, work, field, &count.to_string()])
    };
    let (mut ours, mut peer) = (start("fieldcurve", counts[0])?, start(library, counts[1])?);
    let times = race(ours.task(counts[0])?, peer.task(counts[1])?, budget);
    peer.check(&ours.results()?)?;
    Ok(times)
}
