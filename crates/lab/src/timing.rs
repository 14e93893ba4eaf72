//! Timing on a noisy machine.
//!
//! Noise only ever adds time, and it comes in bursts. So the tasks take turns, in many short
//! samples, and each is credited with its best: a burst then spoils a few samples of every task,
//! and not all the samples of one.

use std::time::{Duration, Instant};

/// The shortest sample: long enough for reading the clock to cost under one part in a thousand.
const SAMPLE: Duration = Duration::from_micros(50);

/// How long a task goes on taking samples before the next one's turn.
const TURN: Duration = Duration::from_millis(1);

/// Something to time.
pub struct Task<'a> {
    time: Box<dyn FnMut(u32) -> Duration + 'a>,
    operations: usize,
    runs_in_a_sample: u32,
    best_ns: f64,
}

impl<'a> Task<'a> {
    /// A task that does this many `operations` each time it is run.
    pub fn new(operations: usize, mut run: impl FnMut() + 'a) -> Self {
        Self::self_timed(operations, move |runs| {
            let start = Instant::now();
            (0..runs).for_each(|_| run());
            start.elapsed()
        })
    }

    /// The same for a task that reads its own clock, as one in another process must: `time` does as
    /// many runs as it is given, and returns what they took.
    pub fn self_timed(operations: usize, time: impl FnMut(u32) -> Duration + 'a) -> Self {
        Self { time: Box::new(time), operations, runs_in_a_sample: 1, best_ns: f64::INFINITY }
    }

    /// Takes at least one sample that is long enough to count.
    fn take_turn(&mut self) {
        let turn = Instant::now();
        loop {
            let elapsed = (self.time)(self.runs_in_a_sample);
            if elapsed < SAMPLE {
                self.runs_in_a_sample *= 2;
                continue;
            }
            let operations = f64::from(self.runs_in_a_sample) * self.operations as f64;
            self.best_ns = self.best_ns.min(elapsed.as_secs_f64() * 1e9 / operations);
            if turn.elapsed() >= TURN {
                return;
            }
        }
    }
}

/// The best time of each task in nanoseconds for one operation.
///
/// Rounds go on until `budget` is spent, and there is at least one. After each, `progress` hears
/// what share is done, up to 1.
pub fn best_times(
    mut tasks: Vec<Task<'_>>,
    budget: Duration,
    mut progress: impl FnMut(f64),
) -> Vec<f64> {
    let start = Instant::now();
    loop {
        tasks.iter_mut().for_each(Task::take_turn);
        let elapsed = start.elapsed();
        if elapsed >= budget {
            progress(1.0);
            return tasks.iter().map(|task| task.best_ns).collect();
        }
        progress(elapsed.div_duration_f64(budget));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::thread::sleep;

    use super::*;

    #[test]
    fn tasks_take_turns_and_times_are_for_one_operation() {
        let order = RefCell::new(Vec::new());
        let sleeper = |name, operations| {
            let order = &order;
            Task::new(operations, move || {
                order.borrow_mut().push(name);
                sleep(TURN);
            })
        };
        let mut shares = Vec::new();
        let tasks = vec![sleeper('a', 1), sleeper('b', 1000)];
        let times = best_times(tasks, 20 * TURN, |share| shares.push(share));

        assert_eq!(*order.borrow(), ['a', 'b'].repeat(shares.len()));
        assert!(shares.is_sorted() && shares.last() == Some(&1.0));
        // A sleep is never short, so these bounds hold on any machine.
        assert!(times[0] >= 1e6 && times[1] >= 1e3);
    }

    #[test]
    fn a_self_timed_task_is_taken_at_its_word() {
        let task = Task::self_timed(4, |runs| runs * Duration::from_micros(1));
        let times = best_times(vec![task], Duration::ZERO, |_| ());
        assert!((times[0] - 250.0).abs() < 1e-6);
    }
}
