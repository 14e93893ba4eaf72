//! Spreads tasks over threads that last for one call.
//!
//! A pool would not survive `fork`, and would keep its caller from looking for an interruption.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::patience::Patience;

/// Work that is worth a thread: several times what it takes to start one.
const SHARE: Duration = Duration::from_micros(300);

/// So many tiles fill a huge page, which two threads had better not fault in at once.
const MOST_TASKS_IN_HAND: usize = 64;

/// The first task runs alone, so it must be a small part of any long job.
const LONGEST_TASK: usize = 1024;

const POLL: Duration = Duration::from_millis(20);

pub(super) const WORK: &str = "computing on an array";

/// What a call may spend.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The most threads, the caller's included.
    pub threads: usize,
    /// It is asked on the caller's thread only.
    pub patience: Patience<'a>,
}

impl Effort<'_> {
    /// Does the `tasks`, and returns the error of the first that fails. The time of the first task
    /// decides how many threads join in.
    pub(super) fn run<T>(
        self,
        mut tasks: impl ExactSizeIterator<Item = T> + Send,
        work: &(dyn Fn(T, Patience<'_>) -> Result<(), Error> + Sync),
    ) -> Result<(), Error> {
        let start = Instant::now();
        tasks.next().map_or(Ok(()), |task| work(task, self.patience))?;
        let shares = start.elapsed().div_duration_f64(SHARE) * tasks.len() as f64;
        let threads = self.threads.min(shares as usize).min(tasks.len()).max(1);

        let mut numbered = tasks.enumerate();
        let queue = Queue {
            tasks: Mutex::new(&mut numbered),
            threads,
            end: AtomicUsize::new(usize::MAX),
            failure: Mutex::new(None),
        };
        thread::scope(|scope| {
            let (queue, (at_work, all_done)) = (&queue, mpsc::channel::<()>());
            for at_work in std::iter::repeat_n(at_work, threads - 1) {
                // Without this thread the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    queue.drain(work, Patience::default());
                    drop(at_work);
                });
            }
            queue.drain(work, self.patience);
            while all_done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let _ = self.patience.check(WORK).map_err(|error| queue.fail(0, error));
            }
        });
        lock(&queue.failure).take().map_or(Ok(()), Err)
    }

    /// Sets each of `results` to what `result` gives for its index.
    pub fn fill<T: Send>(
        self,
        results: &mut [T],
        result: &(dyn Fn(usize) -> Result<T, Error> + Sync),
    ) -> Result<(), Error> {
        let length = self.share_of(results.len()).min(LONGEST_TASK);
        self.run(results.chunks_mut(length).enumerate(), &|(task, results), patience| {
            (task * length..).zip(results).try_for_each(|(index, place)| {
                patience.check(WORK)?;
                result(index).map(|result| *place = result)
            })
        })
    }

    /// A length of tasks that leaves several of them for each thread.
    pub(super) fn share_of(self, length: usize) -> usize {
        (length / self.threads.max(1) / 16).max(1)
    }
}

struct Queue<'a, T> {
    tasks: Mutex<&'a mut (dyn ExactSizeIterator<Item = (usize, T)> + Send)>,
    threads: usize,
    /// No task from this number on is wanted any more.
    end: AtomicUsize,
    failure: Mutex<Option<Error>>,
}

impl<T> Queue<'_, T> {
    fn drain(&self, work: &dyn Fn(T, Patience<'_>) -> Result<(), Error>, patience: Patience<'_>) {
        while let Some(in_hand) = self.take() {
            for (number, task) in in_hand {
                let is_unwanted = || {
                    let _ = patience.check(WORK).map_err(|error| self.fail(0, error));
                    number >= self.end.load(Relaxed)
                };
                let patience = Patience::default().until(&is_unwanted);
                if let Err(error) = patience.check(WORK).and_then(|()| work(task, patience)) {
                    return self.fail(number, error);
                }
            }
        }
    }

    /// Fewer at a time toward the end, so that the threads finish together.
    fn take(&self) -> Option<Vec<(usize, T)>> {
        let mut tasks = lock(&self.tasks);
        let count = tasks.len().div_ceil(2 * self.threads).min(MOST_TASKS_IN_HAND);
        (count > 0).then(|| (&mut **tasks).take(count).collect())
    }

    fn fail(&self, number: usize, error: Error) {
        let mut failure = lock(&self.failure);
        if self.end.fetch_min(number, Relaxed) > number {
            *failure = Some(error);
        }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
