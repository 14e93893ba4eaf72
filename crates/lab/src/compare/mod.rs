//! Smart's experiment: the same operations on curves of one size over different fields.

mod operations;
mod report;

use std::time::Duration;

use fieldcurve::{Curve, Method};

use self::operations::OPERATIONS;
pub use self::report::Comparison;
use crate::Error;
use crate::timing::best_times;
use crate::trial::{Subject, Trial};

/// The four implementations of Smart, "A Comparison of Different Finite Fields for Elliptic Curve
/// Cryptosystems" (2001).
fn smarts_curves() -> Result<Vec<Curve>, fieldcurve::Error> {
    let special = Curve::named("secp192r1")?;
    let general = special.over(&special.field().with(Method::Montgomery)?)?;
    Ok(vec![general, special, Curve::named("smart-oef")?, Curve::named("smart-binary")?])
}

/// Times the field, curve and protocol operations of `curves` side by side, on this thread, for about as long
/// as `budget`. No endomorphism is used.
///
/// With no curves they are Smart's: `secp192r1` with Montgomery's reduction and with its special
/// one, `smart-oef` and `smart-binary`. `progress` hears what share is done, up to 1.
///
/// # Errors
///
/// If anything that was timed gave a wrong result.
pub fn compare(
    curves: &[Curve],
    budget: Duration,
    progress: impl FnMut(f64),
) -> Result<Comparison, Error> {
    let curves = if curves.is_empty() { smarts_curves()? } else { curves.to_vec() };
    let subjects = curves.iter().map(|curve| Subject::new(&curve.without_endomorphism()));
    let subjects = subjects.collect::<Result<Vec<_>, _>>()?;

    // Rivals in one operation take their turns one after the other, under the same noise.
    let rivals = |timed: &'static operations::Timed| {
        subjects.iter().map(|subject| {
            let trial = || subject.operation(timed.operation, timed.operands);
            subject.can_do(timed.operation).then(trial).transpose()
        })
    };
    let mut trials = OPERATIONS.iter().flat_map(rivals).collect::<Result<Vec<_>, _>>()?;
    let tasks = trials.iter_mut().flatten().map(Trial::task).collect();
    let mut measured = best_times(tasks, budget, progress).into_iter();
    trials.iter().flatten().try_for_each(Trial::check)?;

    let time = |trial: &Option<_>| trial.as_ref().and_then(|_| measured.next()).unwrap_or(f64::NAN);
    let times: Vec<_> = trials.iter().map(time).collect();
    let times_of = |index| times.iter().copied().skip(index).step_by(curves.len()).collect();
    Ok(Comparison::new(curves.iter().enumerate().map(|(i, curve)| (curve, times_of(i)))))
}
