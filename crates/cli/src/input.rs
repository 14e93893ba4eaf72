//! Where a curve comes from.

use std::io;
use std::path::Path;

use fieldcurve::{Curve, Error};

use crate::output::is_standard_stream;

/// A name of the catalogue, the path of a curve file, or `-` for one on standard input.
pub fn curve(name_or_path: &Path) -> Result<Curve, Error> {
    if is_standard_stream(name_or_path) {
        Curve::read(io::stdin())
    } else {
        Curve::open(name_or_path)
    }
}
