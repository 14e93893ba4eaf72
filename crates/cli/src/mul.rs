//! `fieldcurve mul`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use fieldcurve::{Curve, Error, mul_lines_vartime, parse_integer};

use crate::failure::Failure;
use crate::output;

/// Multiply the generator, a point or a batch of points; for public data
#[derive(clap::Args)]
#[command(override_usage = "fieldcurve mul <CURVE> <K> [--point <X,Y>]\n       \
                            fieldcurve mul <CURVE> --batch <FILE>")]
pub struct Arguments {
    /// The curve's name, such as P-192 or smart-oef
    curve: String,

    /// The scalar: decimal, hex after 0x, or an expression such as 2^100-1
    #[arg(required_unless_present = "batch", allow_hyphen_values = true, value_parser = crate::signed_value)]
    k: Option<String>,

    /// Multiply this point instead of the generator
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    point: Option<String>,

    /// Multiply for each line "K" or "K X Y" of FILE; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["k", "point"])]
    batch: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let curve = Curve::named(&self.curve)?;
        if let Some(path) = &self.batch {
            return batch(&curve, path);
        }
        let scalar = parse_integer(&self.k.unwrap_or_default())?;
        let point = self.point.map_or(Ok(curve.generator()), |text| curve.parse_point(&text))?;
        output::print(format_args!("{}\n", point.mul_vartime(&scalar)))
    }
}

fn batch(curve: &Curve, path: &Path) -> Result<(), Failure> {
    let results = io::stdout().lock();
    if output::is_standard_stream(path) {
        return Ok(mul_lines_vartime(curve, io::stdin(), results)?);
    }
    let lines = File::open(path).map_err(Error::Read);
    lines.and_then(|lines| mul_lines_vartime(curve, lines, results)).map_err(|error| match error {
        Error::Read(cause) => Failure::ReadFile(path.to_owned(), cause),
        other => other.into(),
    })
}
