//! An equation on its kernels. Curves that differ only in their generator or name share one.

use std::fmt;
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use num_traits::One;

use super::engine::{self, Bare, Engine, Ladder, Multiplier};
use super::model::{Model, invariants};
use crate::error::{Error, shortened};
use crate::field::{Element, FiniteField};
use crate::kernel::Buffer;
use crate::limits;
use crate::notation::print;

pub(super) struct Equation {
    /// The user's a1, a2, a3, a4 and a6.
    pub(super) coefficients: [Element; 5],
    pub(super) model: Model,
    pub(super) engine: Arc<dyn Engine>,
    single: OnceLock<Arc<dyn Multiplier>>,
    lanes: OnceLock<Option<Arc<dyn Multiplier>>>,
    ladder: OnceLock<Option<Ladder>>,
}

pub(super) fn check_coefficient_count(count: usize) -> Result<(), Error> {
    matches!(count, 2 | 5).then_some(()).ok_or_else(|| {
        Error::InvalidCurve(format!(
            "a curve has 2 coefficients, [a4, a6], or 5, [a1, a2, a3, a4, a6], not {count}"
        ))
    })
}

impl Equation {
    pub(super) fn new(field: &FiniteField, coefficients: &[Element]) -> Result<Self, Error> {
        limits::check_curve(field.characteristic(), field.degree()).map_err(Error::Limit)?;
        let mut all = std::array::repeat(field.zero());
        check_coefficient_count(coefficients.len())?;
        for (place, coefficient) in all[5 - coefficients.len()..].iter_mut().zip(coefficients) {
            *place = field.lift(coefficient)?;
        }
        if invariants(&all).discriminant.is_zero() {
            let is_short_in_even =
                field.definition().is_binary() && all[0].is_zero() && all[2].is_zero();
            let hint =
                if is_short_in_even { "; in characteristic 2, a1 or a3 must not be 0" } else { "" };
            return Err(Error::InvalidCurve(format!(
                "the curve is singular: its discriminant is 0{hint}"
            )));
        }
        let model = Model::new(&all);
        let engine = engine::single(&model).expect("the last class takes any size");
        Ok(Self {
            coefficients: all,
            model,
            engine,
            single: OnceLock::new(),
            lanes: OnceLock::new(),
            ladder: OnceLock::new(),
        })
    }

    pub(super) fn field(&self) -> &FiniteField {
        self.model.field()
    }

    pub(super) fn lanes(&self) -> Option<&Arc<dyn Multiplier>> {
        self.lanes.get_or_init(|| engine::in_lanes(&self.model)).as_ref()
    }

    /// The fastest engine for `count` points.
    pub(super) fn multiplier(&self, count: usize) -> &Arc<dyn Multiplier> {
        let single = || {
            self.single.get_or_init(|| engine::compiled(&self.model).unwrap_or(self.engine.clone()))
        };
        let lanes = (count >= 4).then(|| self.lanes()).flatten();
        lanes.filter(|lanes| count >= lanes.lanes()).unwrap_or_else(single)
    }

    /// The ladder, if the curve has a Montgomery form.
    pub(super) fn montgomery_ladder(&self) -> Option<&Ladder> {
        let form =
            || (!self.field().definition().is_binary()).then(|| self.model.montgomery_form())?;
        self.ladder.get_or_init(|| Some(self.engine.clone().montgomery_ladder(&form()?))).as_ref()
    }

    /// The model's point for the user's coordinates, if they satisfy the equation.
    pub(super) fn to_model(&self, coordinates: [Element; 2]) -> Option<Bare> {
        let [x, y] = match &self.model.isomorphism {
            Some(map) => map.preimage(coordinates),
            None => coordinates,
        };
        self.engine.contains(&x.value, &y.value).then(|| Bare::new(&x.value, &y.value))
    }

    /// The user's coordinates of a finite point of the model.
    pub(super) fn coordinates(&self, point: &Bare) -> Option<[Element; 2]> {
        let coordinates =
            point.coordinates()?.map(|value| self.field().wrap(Buffer::copy_of(value)));
        Some(match &self.model.isomorphism {
            Some(map) => map.image(coordinates),
            None => coordinates,
        })
    }

    /// The h and f for which the points with this abscissa have y^2 + h*y = f.
    pub(super) fn at(&self, x: &Element) -> (Element, Element) {
        let [a1, a2, a3, a4, a6] = &self.coefficients;
        (a1 * x + a3, ((x + a2) * x + a4) * x + a6)
    }

    /// Short enough for a message.
    pub(super) fn summary(&self) -> String {
        shortened(&self.to_string())
    }
}

impl PartialEq for Equation {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.coefficients == other.coefficients
    }
}

impl fmt::Display for Equation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a1, a2, a3, a4, a6] = self.coefficients.each_ref().map(Element::to_integer);
        let field = self.field().definition();
        // The field may have taken these letters.
        let is_taken =
            field.steps.iter().any(|step| matches!(&*step.variable, "x" | "X" | "y" | "Y"));
        let [x, y] = if is_taken { ["x'", "y'"] } else { ["x", "y"] };
        let [y_squared, x_y] = [format!("{y}^2"), format!("{x}*{y}")];
        let [x_cubed, x_squared] = [3, 2].map(|exponent| format!("{x}^{exponent}"));
        let left = print::combination(field, &[(BigUint::one(), &y_squared), (a1, &x_y), (a3, y)]);
        let right = print::combination(
            field,
            &[(BigUint::one(), &x_cubed), (a2, &x_squared), (a4, x), (a6, "")],
        );
        write!(formatter, "{left} = {right}")
    }
}
