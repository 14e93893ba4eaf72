//! A field from a string.

use fieldcurve::{Error, FiniteField};

fn main() -> Result<(), Error> {
    let field = FiniteField::new("GF(2^31-1)[i]/(i^2+1)[u]/(u^2-(i+2))")?;
    assert_eq!(field, FiniteField::new("qm31")?);

    let (u, a) = (field.generator(), field.evaluate_vartime("3*u + i")?);
    assert_eq!((&a * &u).to_string(), "i*u+3*i+6");
    assert_eq!(a.square().sqrt_vartime(), Some(a.clone()));
    assert_eq!(a.pow_vartime(&field.characteristic().clone().into()), Some(a.frobenius(1)));
    Ok(())
}
