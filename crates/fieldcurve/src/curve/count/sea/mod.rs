//! Schoof, Elkies and Atkin's method, in characteristic above 3.
//!
//! Each *level* l tells the trace modulo l, or leaves some choices. The steps are taken by their cost for each
//! bit that they should give, until the next would cost more than it saves the final search.

mod atkin;
mod eigenvalue;
mod isogeny;
mod modular;
mod newton;

use std::sync::Arc;

use num_modular::{ModularCoreOps, ModularUnaryOps};

use self::eigenvalue::{Multiples, eigenvalue};
use self::isogeny::kernel_polynomial;
use self::modular::{Level, ModularPolynomials};
use super::Abandon;
use super::congruences::{Congruences, MAX_BITS, remainder};
use super::costs::Costs;
use crate::curve::Curve;
use crate::curve::model::whole;
use crate::field::Element;
use crate::polynomial::{Dense, Divisor, Ring};
use crate::support::error::Error;
use crate::support::patience::Patience;
use crate::support::primes::primes;
use crate::support::threads::Context;

/// Levels go up to so many times the bits of the field. A typical curve needs them to two thirds of the bits.
const MAX_LEVEL_FOR_A_BIT: u64 = 4;

/// Until the candidates are below 2^this, it is not clear which of Atkin's levels the final search will use.
const MAX_BITS_TO_REFINE: f64 = 72.0;

/// The order of Frobenius leaves about this part of the residues modulo l.
const PART_LEFT_BY_THE_ORDER: f64 = 0.2;

/// A search spreads the cost of a modular polynomial over about so many counts.
const COUNTS_IN_A_SEARCH: f64 = 16.0;

/// y^2 = x^3 + a*x + b, where j is neither 0 nor 1728.
struct ShortCurve {
    a: Element,
    b: Element,
    j: Element,
}

/// A level whose polynomial has no root, with the `image` x^q modulo it.
struct AtkinLevel {
    level: Level,
    modulus: Divisor,
    image: Dense,
}

enum Step {
    NextLevel,
    /// Finds the order of Frobenius at the one of Atkin's levels with this index.
    Refine(usize),
}

pub(super) enum Outcome {
    /// Few candidates are left.
    Narrowed(Congruences),
    Abandoned,
    /// The characteristic is too small for enough levels.
    OutOfLevels,
}

struct Sea<'a> {
    /// The polynomials over the field, and over GF(p).
    rings: [Ring<'a>; 2],
    costs: Costs,
    curve: ShortCurve,
    polynomials: Arc<ModularPolynomials>,
    multiples: Multiples,
    known: Congruences,
    /// Those that have not been tried, with their costs. The best is the last.
    levels: Vec<(Level, f64)>,
    unrefined: Vec<AtkinLevel>,
}

/// For a curve whose j-invariant is neither 0 nor 1728. `progress` hears what part of the trace's bits is known.
pub(super) fn narrow(
    curve: &Curve,
    mut abandon: Abandon,
    patience: Patience<'_>,
    progress: &mut dyn FnMut(f64),
) -> Result<Outcome, Error> {
    let (q, mut known) = (curve.field().order(), Congruences::new(curve.field().order()));
    let parity = u64::from(!curve.has_even_order());
    if abandon.applies(q, 2, parity) {
        return Ok(Outcome::Abandoned);
    }
    known.add(2, vec![parity]);
    let mut sea = Sea::new(curve, known, abandon.is_possible(), patience);
    let all_bits = sea.known.plan(None).bits;
    loop {
        let bits = sea.known.plan(None).bits;
        progress(1.0 - bits / all_bits);
        match sea.best_step(bits, abandon.is_possible()) {
            None if bits > MAX_BITS => return Ok(Outcome::OutOfLevels),
            None => return Ok(Outcome::Narrowed(sea.known)),
            Some(Step::Refine(index)) => sea.refine(index)?,
            Some(Step::NextLevel) => {
                let (level, _) = sea.levels.pop().expect("it was chosen");
                let l = level.0 as u64;
                if sea.try_level(level)?.is_some_and(|trace| abandon.applies(q, l, trace)) {
                    return Ok(Outcome::Abandoned);
                }
            }
        }
    }
}

/// Half of the levels give the trace. The others give a bit, and the chance of more.
fn expected_bits(level: Level) -> f64 {
    ((level.0 as f64).log2() + 1.5) / 2.0
}

impl<'a> Sea<'a> {
    fn new(curve: &'a Curve, known: Congruences, is_search: bool, patience: Patience<'a>) -> Self {
        let (field, context) = (curve.field(), Context::default().with_patience(patience));
        let rings = [field, field.prime_field()].map(|field| Ring::new(field, context));
        let coefficients @ [.., a, b] = &curve.equation().model().coefficients;
        let (a, b) = (a.clone(), b.clone());
        let curve = ShortCurve { a, b, j: curve.j_invariant() };

        let (costs, in_prime) = (Costs::of(field), Costs::of(field.prime_field()));
        let polynomials = field.kept::<ModularPolynomials>();
        let cost = |level @ Level(l): Level| {
            let (terms, uses) = (level.terms(), if is_search { COUNTS_IN_A_SEARCH } else { 1.0 });
            let table = 2.0 * ((l as f64).sqrt() + 2.0) * in_prime.of_product(terms)
                + (terms as f64).powi(2) / 6.0 * in_prime.product;
            let eigenvalue = 1.5 * costs.of_frobenius(l / 2) + 50.0 * costs.of_residues(l / 2);
            let roots = costs.of_frobenius(l + 1) + l as f64 * costs.of_product(1);
            roots + eigenvalue / 2.0 + if polynomials.has(level) { 0.0 } else { table / uses }
        };
        let end = u64::try_from(field.characteristic() - 1_u8).unwrap_or(u64::MAX);
        let levels = primes(end.min(MAX_LEVEL_FOR_A_BIT * field.order().bits()));
        let mut levels: Vec<_> = (levels.into_iter().filter(|&l| 2 < l && l < end))
            .map(|l| (Level(l as usize), cost(Level(l as usize))))
            .collect();
        levels.sort_by(|a, b| (b.1 / expected_bits(b.0)).total_cmp(&(a.1 / expected_bits(a.0))));

        let (multiples, unrefined) = (Multiples::new(&rings[0], coefficients), Vec::new());
        Self { rings, costs, curve, polynomials, multiples, known, levels, unrefined }
    }

    /// The cheapest for each bit of the steps that pay, while there are 2^`bits` candidates.
    fn best_step(&self, bits: f64, may_abandon: bool) -> Option<Step> {
        let next_level = self.levels.last().map(|&(level, cost)| {
            let chance = if may_abandon { 1.0 / level.0 as f64 } else { 0.0 };
            (Step::NextLevel, cost, expected_bits(level) - 2.0 * (1.0 - chance).log2())
        });
        let may_refine = bits < MAX_BITS_TO_REFINE || self.levels.is_empty();
        let refinements = self.unrefined.iter().enumerate().filter(|_| may_refine);
        let refinements = refinements.map(|(index, &AtkinLevel { level: Level(l), .. })| {
            let count = (PART_LEFT_BY_THE_ORDER * l as f64).max(1.5);
            let cost = 5.0 * (l as f64).powf(0.75) * self.costs.of_residues(l + 1);
            (Step::Refine(index), cost, bits - self.known.plan(Some((l as u64, count))).bits)
        });
        let pays = |&(_, cost, gain): &(Step, f64, f64)| {
            let saved = self.costs.of_matching(bits) - self.costs.of_matching(bits - gain);
            gain > 0.0 && (bits > MAX_BITS || saved > cost)
        };
        let steps = next_level.into_iter().chain(refinements).filter(pays);
        steps.min_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2))).map(|(step, ..)| step)
    }

    /// Notes what a level tells. If that is the trace modulo l, it returns it too.
    fn try_level(&mut self, level: Level) -> Result<Option<u64>, Error> {
        let (ring, l) = (&self.rings[0], level.0 as u64);
        let (field, q) = (ring.field(), remainder(ring.field().order(), l));
        let phi = self.polynomials.get(level, self.rings.each_ref())?;
        let modulus = ring.divisor(&phi.at(ring, &self.curve.j, 0))?;
        let image = ring.image_of_x(&modulus)?;
        let linear = ring.gcd(&modulus.polynomial, &ring.sub(image.clone(), &ring.x()))?;
        let coefficient = |exponent| field.wrap(ring.coefficient(&linear, exponent));
        let root = match linear.degree() {
            0 => {
                self.known.add(l, atkin::traces(l, q, None));
                if self.known.choices.last().is_some_and(|choices| choices.prime == l) {
                    self.unrefined.push(AtkinLevel { level, modulus, image });
                }
                return Ok(None);
            }
            1 => -coefficient(0),
            2 => {
                let half = coefficient(1) / whole(field, 2);
                (half.square() - coefficient(0)).sqrt_vartime().expect("it splits") - half
            }
            // Frobenius is a scalar, or roots coincide. Both are rare.
            _ => return Ok(None),
        };
        let Some(h) = kernel_polynomial(ring, &self.curve, (level, &phi), &root) else {
            return Ok(None);
        };
        let trace = eigenvalue(ring, (&self.curve, &mut self.multiples), &h)?
            .map(|k| k.addm(q * k.invm(&l).expect("it is a unit"), &l));
        trace.into_iter().for_each(|trace| self.known.add(l, vec![trace]));
        Ok(trace)
    }

    fn refine(&mut self, index: usize) -> Result<(), Error> {
        let AtkinLevel { level, modulus, image } = self.unrefined.swap_remove(index);
        let (ring, l) = (&self.rings[0], level.0 as u64);
        let order = ring.frobenius_order(&image, &modulus, level.0 + 1)?;
        let traces = atkin::traces(l, remainder(ring.field().order(), l), order);
        // Coinciding roots can give an order that no trace has.
        if !traces.is_empty() {
            self.known.add(l, traces);
        }
        Ok(())
    }
}
