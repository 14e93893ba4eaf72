//! What the project's own experiments, benchmarks and command reach in for.

use num_bigint::{BigInt, BigUint};

use super::engine::{Bare, ScalarBytes};
use super::{Curve, Point};
use crate::workload::{Operands, Operation, Outcome, Workload, staged};

/// How a curve is computed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KernelInfo {
    /// The kind of arithmetic, in one word.
    pub variant: &'static str,
    /// The instructions that single points use, or `portable`.
    pub instructions: &'static str,
    /// The shape of the equation that is computed on.
    pub form: &'static str,
    /// How many points a batch takes side by side.
    pub lanes: usize,
}

/// These may change in any release.
#[doc(hidden)]
impl Curve {
    pub fn kernel(&self) -> KernelInfo {
        let (field, equation) = (self.field(), self.equation());
        let variant = match &field.definition().steps[..] {
            _ if field.definition().is_binary() => "binary",
            _ if field.kernel_description().starts_with("Montgomery") => "montgomery",
            _ if field.degree() == 1 => "special",
            [step] if matches!(step.modulus.tail[..], [(0, _)]) => "oef",
            _ => "extension",
        };
        KernelInfo {
            variant,
            instructions: field.kernel().instructions(),
            form: equation.model.description(),
            lanes: equation.lanes().map_or(1, |lanes| lanes.lanes()),
        }
    }

    pub fn equation_text(&self) -> String {
        self.equation().to_string()
    }

    /// The q and the t of the Frobenius map that speeds up multiplication.
    pub fn frobenius_map(&self) -> Option<(&BigUint, &BigInt)> {
        self.subfield().map(|subfield| (subfield.ring.q.magnitude(), &subfield.ring.trace))
    }

    /// That q, unless the search for t may take long.
    pub fn subfield_order_at_hand(&self) -> Option<&BigUint> {
        self.subfield_at_hand().map(|subfield| subfield.ring.q.magnitude())
    }

    /// An equal curve on which no multiplication uses a Frobenius map.
    #[must_use]
    pub fn without_endomorphism(&self) -> Self {
        let curve =
            Self::assemble(self.0.name.clone(), self.0.equation.clone(), self.0.group.clone());
        curve.0.subfield.get_or_init(|| None);
        curve
    }

    /// The operands must lie on this curve. `base` is the G of a multiplication from a table.
    pub fn workload(&self, operation: Operation, base: &Point, operands: &[Operands]) -> Workload {
        if operation.is_on_elements() {
            let pairs: Vec<_> = operands.iter().map(|given| given.elements.clone()).collect();
            return self.field().workload(operation, &pairs);
        }
        let bare = |point| self.bare(point).expect("it lies on this curve").into_owned();
        let points: Vec<[Bare; 2]> =
            operands.iter().map(|given| given.points.each_ref().map(bare)).collect();
        let scalars = ScalarBytes::new(operands.iter().map(|given| &given.scalar));
        let work = if operation == Operation::BatchMul {
            let multiplier = self.equation().multiplier(points.len()).clone();
            let run = move |products: &mut Vec<Bare>| {
                let points: Vec<_> = points.iter().map(|[p, _]| p).collect();
                *products = multiplier.mul(&points, &scalars.scalars());
            };
            staged(Vec::new(), run, Vec::clone)
        } else {
            let points: Vec<_> = points.iter().map(<[Bare; 2]>::each_ref).collect();
            self.equation().engine.clone().workload(operation, &bare(base), &points, scalars)
        };
        let curve = self.clone();
        staged(
            work,
            |work| work.run(),
            move |work| {
                work.outcomes().into_iter().map(|bare| Outcome::Point(curve.wrap(bare))).collect()
            },
        )
    }
}
