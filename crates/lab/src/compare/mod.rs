//! Smart's experiment: the same operations on curves of one size over different fields.

mod cases;
mod operations;
mod report;

use std::time::Duration;

use fieldcurve::Curve;
use fieldcurve::internals::{Backend, Preference};

use self::cases::Cases;
use self::operations::OPERATIONS;
pub use self::report::Comparison;
use crate::Error;
use crate::timing::{Task, best_times};

/// The four implementations of Smart, "A Comparison of Different Finite Fields for Elliptic Curve
/// Cryptosystems" (2001).
const SMART: [(&str, Preference); 4] = [
    ("secp192r1", Preference::General),
    ("secp192r1", Preference::Fastest),
    ("smart-oef", Preference::Fastest),
    ("smart-binary", Preference::Fastest),
];

/// Times the field and curve operations of the named `curves` side by side, on this thread, for
/// about as long as `budget`. No endomorphism is used.
///
/// With no names the curves are Smart's: `secp192r1` with Montgomery's reduction and with its
/// special one, `smart-oef` and `smart-binary`. `progress` hears what share is done, up to 1.
///
/// # Errors
///
/// If a name is unknown, or anything that was timed gave a wrong result.
pub fn compare(
    curves: &[impl AsRef<str>],
    budget: Duration,
    progress: impl FnMut(f64),
) -> Result<Comparison, Error> {
    let backend = Backend::from_environment()?;
    let named = curves.iter().map(|name| (name.as_ref(), Preference::Fastest));
    let wanted: Vec<_> = if curves.is_empty() { SMART.into() } else { named.collect() };
    let curves = (wanted.into_iter())
        .map(|(name, preference)| Curve::named_on(name, backend, preference))
        .collect::<Result<Vec<_>, _>>()?;
    let cases = curves.iter().map(Cases::new).collect::<Result<Vec<_>, _>>()?;

    // Rivals in one operation take their turns one after the other, under the same noise.
    let mut trials = Vec::new();
    for timed in OPERATIONS {
        for (curve, cases) in curves.iter().zip(&cases) {
            let workload = curve.workload(timed.operation, cases.operands(timed.operands));
            trials.push((timed, curve, cases, workload));
        }
    }
    let tasks = (trials.iter_mut())
        .map(|(timed, _, _, workload)| Task::new(timed.operands, || workload.run()));
    let times = best_times(tasks.collect(), budget, progress);

    for (timed, curve, cases, workload) in &trials {
        if workload.outcomes() != cases.expected(timed.operation, timed.operands)? {
            let (name, variant) = (curve.name(), curve.kernel().variant);
            return Err(Error::WrongResult(format!("{} on {name} ({variant})", timed.key)));
        }
    }
    let times_of = |index| times.iter().copied().skip(index).step_by(curves.len()).collect();
    Ok(Comparison::new(curves.iter().enumerate().map(|(i, curve)| (curve, times_of(i)))))
}
