//! Curves that no one has tuned for: a search finds them, over fields of a random 31-bit prime.

use std::fs;

use fieldcurve::{Curve, FiniteField, Patience, Search};

use crate::inputs::Random;
use crate::moduli::{binomial, first_irreducible, prime_field};
use crate::{Result, built};

/// Over an extension of degree 5.
pub fn over_an_extension() -> Result<Curve> {
    from_its_file("extension", &binomial(&prime_field(&Random::new(1).prime(31, 5))?, 5)?)
}

/// Over a cubic step on a quadratic one.
pub fn over_a_tower() -> Result<Curve> {
    let quadratic = binomial(&prime_field(&Random::new(2).prime(31, 1))?, 2)?;
    from_its_file("tower", &first_irreducible(&quadratic, 3, |w| format!("u^3-(z+{w})"))?)
}

/// Searches only if there is no file yet for this field.
fn from_its_file(name: &str, field: &FiniteField) -> Result<Curve> {
    let path = built(&format!("searched-{name}.json"));
    if !Curve::open(&path).is_ok_and(|curve| curve.field() == field) {
        eprintln!("Searching once for a curve over {field}");
        fs::write(&path, Search::new(field).seed(1).run(Patience::default())?.to_json())?;
    }
    Ok(Curve::open(&path)?)
}
