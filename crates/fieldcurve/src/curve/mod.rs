//! Curves and their points, as users hold them.

mod definition;
mod engine;
mod instances;
mod workload;

use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Zero;
use rayon::prelude::*;

pub(crate) use self::definition::{Coordinates, CurveDefinition};
use self::engine::Engine;
pub use self::instances::{KernelInfo, Preference};
pub use self::workload::{Operands, Operation, Outcome, Workload};
use crate::catalogue;
use crate::error::{Error, quoted};
use crate::field::{Element, FiniteField};
use crate::kernel::Backend;
use crate::notation::{self, Expression};

/// An elliptic curve with its generator, and the kernels chosen for it. Clones share them.
#[derive(Clone)]
pub struct Curve(Arc<Shared>);

struct Shared {
    definition: CurveDefinition,
    engine: Box<dyn Engine>,
    kernel: KernelInfo,
}

/// A point that is known to lie on its curve. It prints as `0xX 0xY`, or as `infinity`.
#[derive(Clone, PartialEq, Eq)]
pub struct Point {
    curve: Curve,
    coordinates: Option<Coordinates>,
}

impl Curve {
    /// The curve of the catalogue with this name, in any letter case.
    ///
    /// # Errors
    ///
    /// If there is no such curve, or `FIELDCURVE_BACKEND` names no backend.
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::named_on(name, Backend::from_environment()?, Preference::Fastest)
    }

    /// The curve's preferred name.
    pub fn name(&self) -> &str {
        self.0.definition.name
    }

    /// The preferred names of the catalogue's curves.
    pub fn catalogue() -> impl Iterator<Item = &'static str> {
        catalogue::curve_names().into_iter()
    }

    /// The field of the coordinates.
    pub fn field(&self) -> &FiniteField {
        &self.0.definition.field
    }

    /// a1, a2, a3, a4 and a6 of y^2 + a1*x*y + a3*y = x^3 + a2*x^2 + a4*x + a6.
    pub fn coefficients(&self) -> [Element; 5] {
        let CurveDefinition { field, a, b, .. } = &self.0.definition;
        let [a, b] = [a, b].map(|integer| field.wrap(field.kernel().element(integer)));
        match field.definition().is_binary() {
            true => [field.one(), a, field.zero(), field.zero(), b],
            false => [field.zero(), field.zero(), field.zero(), a, b],
        }
    }

    /// The generator G.
    pub fn generator(&self) -> Point {
        self.trusted_point(Some(self.0.definition.generator.clone()))
    }

    /// The point at infinity.
    pub fn infinity(&self) -> Point {
        self.trusted_point(None)
    }

    /// The order of the generator, a prime.
    pub fn subgroup_order(&self) -> &BigUint {
        &self.0.definition.subgroup_order
    }

    /// The number of points.
    pub fn order(&self) -> &BigUint {
        &self.0.definition.order
    }

    /// The point whose coordinates have these integers. It need not be a multiple of G.
    ///
    /// An element's integer has its coefficients as digits in base p, lowest degree first.
    ///
    /// # Errors
    ///
    /// If an integer is not below the field's order, or the point is not on the curve.
    pub fn point(&self, x: BigUint, y: BigUint) -> Result<Point, Error> {
        self.field().check_element(&x)?;
        self.field().check_element(&y)?;
        let coordinates = (x, y);
        if !self.0.engine.contains(&coordinates) {
            return Err(Error::NotOnCurve(self.name().to_owned()));
        }
        Ok(self.trusted_point(Some(coordinates)))
    }

    /// Reads `X,Y`, `X Y`, `(X, Y)` or `infinity`.
    ///
    /// A coordinate is an element's integer in decimal or hex, with a minus sign for the
    /// element's negation, or an expression such as `3*z+1`.
    ///
    /// # Errors
    ///
    /// If the text is not a point, or the point is not on the curve.
    pub fn parse_point(&self, text: &str) -> Result<Point, Error> {
        notation::check_length(text)?;
        self.point_from_columns(&notation::columns(text, 2)).unwrap_or_else(|| {
            Err(Error::Notation(format!("{} is not a point: write X,Y or infinity", quoted(text))))
        })
    }

    /// Each point times its scalar, in order, on all cores.
    ///
    /// The points share their inversions and fill vector lanes where that pays. It runs in the
    /// current `rayon` pool, whose size `RAYON_NUM_THREADS` limits.
    ///
    /// # Errors
    ///
    /// If a point belongs to another curve.
    pub fn mul_batch_vartime(&self, jobs: &[(BigInt, Point)]) -> Result<Vec<Point>, Error> {
        if jobs.iter().any(|(_, point)| point.curve != *self) {
            return Err(Error::NotOnCurve(self.name().to_owned()));
        }
        // A few pieces for each thread, so that none waits long for another.
        let capacity = self.0.engine.batch_capacity();
        let pieces = jobs.len().div_ceil(capacity).next_multiple_of(rayon::current_num_threads());
        let length = jobs.len().div_ceil(pieces.max(1)).max(capacity / 4);
        let products = jobs.par_chunks(length).flat_map_iter(|piece| self.mul_piece(piece));
        Ok(products.collect())
    }

    /// One thread's share of a batch. Multiples of the generator go apart, to use its table.
    fn mul_piece(&self, jobs: &[(BigInt, Point)]) -> Vec<Point> {
        let (mut of_generator, mut general, mut points) = (Vec::new(), Vec::new(), Vec::new());
        for (scalar, point) in jobs {
            match &point.coordinates {
                None => {}
                Some(_) if point.is_generator() => {
                    of_generator.push(residue(scalar, self.subgroup_order()))
                }
                Some(coordinates) => {
                    general.push(residue(scalar, self.order()));
                    points.push(coordinates);
                }
            }
        }
        let mut of_generator = self.0.engine.mul_generator(&of_generator).into_iter();
        let mut general = self.0.engine.mul(&general, &points).into_iter();
        let product = |(_, point): &(BigInt, Point)| match point.coordinates {
            None => None,
            Some(_) if point.is_generator() => of_generator.next().flatten(),
            Some(_) => general.next().flatten(),
        };
        jobs.iter().map(product).map(|coordinates| self.trusted_point(coordinates)).collect()
    }

    /// The point in these columns of text, or `None` if they are too few or too many.
    pub(crate) fn point_from_columns(&self, columns: &[&str]) -> Option<Result<Point, Error>> {
        let element = |text| self.parse_element(text);
        match columns {
            [word] if word.eq_ignore_ascii_case("infinity") => Some(Ok(self.infinity())),
            [x, y] => Some(element(x).and_then(|x| self.point(x, element(y)?))),
            _ => None,
        }
    }

    fn parse_element(&self, text: &str) -> Result<BigUint, Error> {
        let expression = Expression::parse(text)?;
        let Some((sign, integer)) = expression.as_signed_literal() else {
            return Ok(expression.element(self.field())?.to_integer());
        };
        self.field().check_element(integer)?;
        Ok(if sign == Sign::Minus {
            self.field().definition().negate(integer)
        } else {
            integer.clone()
        })
    }

    fn trusted_point(&self, coordinates: Option<Coordinates>) -> Point {
        Point { curve: self.clone(), coordinates }
    }
}

/// For the project's own benchmarks and tests. These may change in any release.
#[doc(hidden)]
impl Curve {
    pub fn named_on(name: &str, backend: Backend, preference: Preference) -> Result<Self, Error> {
        let definition = catalogue::curve(name, backend)?;
        let (engine, kernel) = instances::choose(&definition, backend, preference);
        Ok(Self(Arc::new(Shared { definition, engine, kernel })))
    }

    pub fn kernel(&self) -> &KernelInfo {
        &self.0.kernel
    }

    pub fn workload(&self, operation: Operation, operands: &[Operands]) -> Box<dyn Workload + '_> {
        self.0.engine.workload(operation, operands)
    }
}

impl Point {
    /// The integers of x and y, or `None` for the point at infinity.
    pub fn coordinates(&self) -> Option<(&BigUint, &BigUint)> {
        self.coordinates.as_ref().map(|(x, y)| (x, y))
    }

    /// This point times any integer. The generator is multiplied from a table.
    #[must_use]
    pub fn mul_vartime(&self, scalar: &BigInt) -> Self {
        self.curve.mul_piece(&[(scalar.clone(), self.clone())]).swap_remove(0)
    }

    fn is_generator(&self) -> bool {
        self.coordinates.as_ref() == Some(&self.curve.0.definition.generator)
    }
}

/// `scalar` modulo `order`, which is a multiple of the order of the point in hand.
fn residue(scalar: &BigInt, order: &BigUint) -> BigUint {
    let remainder = scalar.magnitude() % order;
    if scalar.sign() == Sign::Minus && !remainder.is_zero() { order - remainder } else { remainder }
}

impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Curve {}

impl fmt::Debug for Curve {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Curve({})", self.name())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.coordinates {
            Some((x, y)) => write!(formatter, "{x:#x} {y:#x}"),
            None => formatter.write_str("infinity"),
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Point({}: {self})", self.curve.name())
    }
}
