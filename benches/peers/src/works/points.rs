//! General scalar multiplication in constant time. PARI checks every product of ours.

use std::time::Duration;

use fieldcurve::{BigUint, Curve, Point};
use fieldcurve_lab::internals::Task;

use super::keys::{self, AWS_LC, Keys};
use super::{Times, computing, race, race_and_check};
use crate::Result;
use crate::inputs::Multiplications;
use crate::pari::Pari;
use crate::rival::{List, Rival};

const ONE_BY_ONE: usize = 32;
const IN_A_BATCH: usize = 1024;

#[derive(Clone, Copy)]
pub enum Amount {
    One,
    Batch,
}

#[derive(Clone, Copy)]
pub enum Against {
    /// PARI's `ellmul` on the same curve.
    Ellmul,
    /// aws-lc's ECDH on P-256.
    P256,
    /// crrl on GLS254.
    Gls254,
}

pub fn measure(curve: &Curve, amount: Amount, peer: Against, budget: Duration) -> Result<Times> {
    let count = match amount {
        Amount::One => ONE_BY_ONE,
        Amount::Batch => IN_A_BATCH,
    };
    let jobs = Multiplications::new(curve, count)?;
    let borrowed = jobs.borrowed();
    let multiply = || match amount {
        Amount::One => jobs.one_by_one(),
        Amount::Batch => curve.mul_batch(&borrowed).expect("the points are the curve's"),
    };
    let mut pari = Pari::new(curve, &jobs)?;
    pari.check(&multiply())?;

    let ours = computing(count, multiply);
    match peer {
        Against::Ellmul => Ok(race(ours, pari.task(), budget)),
        Against::P256 => {
            let (peer, secrets) = Keys::new("P-256")?.ecdh_by(AWS_LC)?;
            race_and_check(ours, vec![peer], keys::COUNT, &secrets, budget)
        }
        Against::Gls254 => against_crrl(ours, budget),
    }
}

fn against_crrl(ours: Task<'_>, budget: Duration) -> Result<Times> {
    let jobs = Multiplications::new(&Curve::named("gls254")?, ONE_BY_ONE)?;
    let expected = jobs.one_by_one().iter().map(in_crrl).collect();
    let (scalars, points): (List, List) =
        jobs.0.iter().map(|(scalar, point)| (scalar.clone(), in_crrl(point))).unzip();
    let peer = Rival::new(&["crrl", "mul"], &[scalars, points])?;
    race_and_check(ours, vec![peer], ONE_BY_ONE, &expected, budget)
}

/// crrl maps (X, Y) to (X^4, Y^4 + B^2) on an isogenous curve, adds the point of order 2, and encodes
/// the sum as one element w (see its `gls254` module). That comes to w = (Y/X + X + A + 1)^2, whose
/// two halves of 127 bits are little-endian. Infinity is 0.
fn in_crrl(point: &Point) -> Vec<u8> {
    let (a, one) = (&point.curve().coefficients()[1], point.curve().field().one());
    let w = point.coordinates().map(|(x, y)| (y / &x + x + a + one).square().to_integer());
    let (w, half) = (w.unwrap_or_default(), BigUint::from(1_u8) << 127);
    let halves: [BigUint; 2] = [&w % &half, w / half];
    halves.map(|half| u128::try_from(half).expect("it has 127 bits").to_le_bytes()).concat()
}
