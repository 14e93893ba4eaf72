//! Tries candidates on several threads, for the result that one thread would find.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::candidates::Candidates;
use crate::curve::Curve;
use crate::curve::count::PointCounter;
use crate::error::Error;
use crate::patience::Patience;

const POLL: Duration = Duration::from_millis(50);

/// The first in `range` that fits, with its number. An error counts only if it comes before that.
///
/// Patience and `progress` stay on this thread. It takes the outcomes in order, whenever they arrive.
pub(super) fn first(
    candidates: &Candidates<'_>,
    range: Range<u64>,
    threads: usize,
    patience: Patience<'_>,
    progress: &mut dyn FnMut(u64),
) -> Result<Option<(u64, Curve)>, Error> {
    // No candidate from `end` on is wanted any more.
    let (next, end) = (&AtomicU64::new(range.start), &AtomicU64::new(range.end));
    let (sender, outcomes) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                let mut counter = PointCounter::default();
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, SeqCst));
                for number in numbers.take_while(|&number| number < end.load(SeqCst)) {
                    let is_unwanted = || number >= end.load(SeqCst);
                    let patience = Patience::default().until(&is_unwanted);
                    let outcome = candidates.test(number, &mut counter, patience).transpose();
                    if outcome.is_some() {
                        end.fetch_min(number + 1, SeqCst);
                    }
                    let _ = sender.send((number, outcome));
                }
            });
        }

        let (mut frontier, mut early) = (range.start, std::collections::HashMap::new());
        let result = loop {
            match early.remove(&frontier) {
                Some(Some(outcome)) => break Result::map(outcome, |curve| Some((frontier, curve))),
                Some(None) => frontier += 1,
                None => {
                    progress(frontier);
                    if let Err(error) = patience.check("searching for a curve") {
                        break Err(error);
                    }
                    match outcomes.recv_timeout(POLL) {
                        Ok((number, outcome)) => drop(early.insert(number, outcome)),
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => break Ok(None),
                    }
                }
            }
        };
        end.store(0, SeqCst);
        result
    })
}
