//! Reading keys.

use std::fs::File;
use std::path::PathBuf;

use fieldcurve::KeyFile;
use pyo3::prelude::*;

use crate::argument::bytes_or_text;
use crate::curve::Curve;
use crate::error::OrRaise;
use crate::key::{PrivateKey, PublicKey};

fn key_file(
    data: &Bound<'_, PyAny>,
    password: Option<&Bound<'_, PyAny>>,
    curve: Option<&Bound<'_, PyAny>>,
) -> PyResult<KeyFile> {
    let file = match data.hasattr("__fspath__")? {
        true => KeyFile::read(File::open(data.extract::<PathBuf>()?)?),
        false => KeyFile::read(&*bytes_or_text("a key file", data)?),
    };
    let password = password.map(|password| bytes_or_text("the password", password)).transpose()?;
    let file = password.into_iter().fold(file.or_raise()?, KeyFile::with_password);
    Ok(curve
        .map(Curve::named)
        .transpose()?
        .into_iter()
        .fold(file, |file, curve| file.with_curve(&curve.get().inner)))
}

/// The private key in `data`: the contents of a file as bytes or text, or a `pathlib.Path`.
///
/// It reads SEC 1 and PKCS#8, in PEM or DER, or a scalar in hex if the `curve` is given.
///
/// >>> key = fc.load_private_key("0x1234", curve="P-256")
/// >>> fc.load_private_key(key.to_pem("secret"), password="secret").scalar
/// 4660
#[pyfunction]
#[pyo3(signature = (data, password=None, *, curve=None))]
pub fn load_private_key(
    data: &Bound<'_, PyAny>,
    password: Option<&Bound<'_, PyAny>>,
    curve: Option<&Bound<'_, PyAny>>,
) -> PyResult<PrivateKey> {
    let (py, file) = (data.py(), key_file(data, password, curve)?);
    let inner = py.detach(|| file.private_key()).or_raise()?;
    Ok(PrivateKey { curve: Py::new(py, Curve::wrap(py, inner.curve().clone())?)?, inner })
}

/// The public key in `data`: of a public or private key's file, of a certificate, or a point in hex if
/// the `curve` is given.
#[pyfunction]
#[pyo3(signature = (data, password=None, *, curve=None))]
pub fn load_public_key(
    data: &Bound<'_, PyAny>,
    password: Option<&Bound<'_, PyAny>>,
    curve: Option<&Bound<'_, PyAny>>,
) -> PyResult<PublicKey> {
    let (py, file) = (data.py(), key_file(data, password, curve)?);
    let inner = py.detach(|| file.public_key()).or_raise()?;
    Ok(PublicKey { curve: Py::new(py, Curve::wrap(py, inner.curve().clone())?)?, inner })
}
