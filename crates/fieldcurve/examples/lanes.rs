//! Your own loop, on the lanes of a field named at run time.

use fieldcurve::core::field::Field;
use fieldcurve::{Array, Element, Error, FiniteField, Lanes, Visitor};

/// Evaluates a polynomial at many points, by Horner's rule.
struct Horner<'a> {
    highest_first: &'a [Element],
    points: &'a Array,
}

impl Visitor for Horner<'_> {
    type Output = Result<Array, Error>;

    #[inline(always)]
    fn visit<F: Field>(self, lanes: &Lanes<'_, F>) -> Self::Output {
        let (field, points) = (lanes.kernel(), lanes.read(self.points)?);
        let mut values = vec![field.zero(); points.len()];
        for coefficient in self.highest_first {
            let coefficient = lanes.splat(coefficient)?;
            for (value, point) in values.iter_mut().zip(points.iter()) {
                *value = field.add(&field.mul(value, point), &coefficient);
            }
        }
        Ok(lanes.array(&values, self.points.len()))
    }
}

fn main() -> Result<(), Error> {
    let field = FiniteField::new("babybear4")?;
    let points = field.array(field.random_elements(1).take(100))?;
    let highest_first = &[field.one(), field.zero(), field.generator()];

    let values = field.visit(Horner { highest_first, points: &points })?;
    assert!(values.iter().eq(points.iter().map(|x| x.square() + field.generator())));
    Ok(())
}
