//! General multiplication on `smart-oef`, against PARI's `ellmul`.

use fieldcurve::{BigInt, BigUint, Curve, Point};
use fieldcurve_lab::internals::Task;
use fieldcurve_oracle::Gp;

use crate::inputs::{integers, multiplications, one_by_one};
use crate::{Result, Times, race};

const CURVE: &str = "smart-oef";

/// How many PARI does for each request: enough to make the pipe's share under 0.2%.
const TIMED_IN_PARI: usize = 32;

pub fn one_point() -> Result<Times> {
    against_ellmul(TIMED_IN_PARI, |_, jobs| one_by_one(jobs))
}

pub fn batch() -> Result<Times> {
    against_ellmul(1024, |curve, jobs| {
        curve.mul_batch_vartime(jobs).expect("one curve").iter().map(integers).collect()
    })
}

fn against_ellmul(
    count: usize,
    multiply: impl Fn(&Curve, &[(BigInt, Point)]) -> Vec<Option<[BigUint; 2]>>,
) -> Result<Times> {
    let curve = Curve::named(CURVE)?;
    let jobs = multiplications(&curve, count);
    let mut pari = Pari::new(&curve, &jobs)?;

    let mut products = Vec::new();
    let request = format!("for(i = 1, {TIMED_IN_PARI}, ellmul(E, Q[i], K[i]))");
    let times = race(
        Task::new(count, || products = multiply(&curve, &jobs)),
        Task::new(TIMED_IN_PARI, || drop(pari.0.text(&request))),
    );
    pari.check(&products)?;
    Ok(times)
}

/// PARI, holding the scalars K and the points Q of some jobs.
pub struct Pari(Gp);

impl Pari {
    pub fn new(curve: &Curve, jobs: &[(BigInt, Point)]) -> Result<Self> {
        let mut gp = Gp::start().ok_or(format!("this row needs {}", Gp::NEEDED))?;
        gp.choose_curve(curve.name().ok_or("the curve has no name")?);
        gp.run(&format!("K = Q = vector({})", jobs.len()));
        for (i, (scalar, point)) in (1..).zip(jobs) {
            let [x, y] = integers(point).ok_or("infinity")?;
            gp.run(&format!("K[{i}] = {scalar}; Q[{i}] = point({x}, {y})"));
        }
        Ok(Self(gp))
    }

    pub fn check(&mut self, products: &[Option<[BigUint; 2]>]) -> Result<()> {
        for (i, product) in (1..).zip(products) {
            let text =
                product.as_ref().map_or("infinity".into(), |[x, y]| format!("{x:#x} {y:#x}"));
            if text != self.0.text(&format!("text(ellmul(E, Q[{i}], K[{i}]))")) {
                return Err(format!("PARI disagrees on product {i}").into());
            }
        }
        Ok(())
    }
}
