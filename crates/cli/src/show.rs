//! `fieldcurve show`.

use fieldcurve::{Curve, Error, FiniteField};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{self, hex};

/// Show one field or curve, with the kernels chosen for it
#[derive(clap::Args)]
pub struct Arguments {
    /// A curve's name, or a field's name or notation
    name: String,

    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let facts = match Curve::named(&self.name) {
            Err(Error::UnknownCurve(_)) => of_field(&FiniteField::new(&self.name)?),
            curve => of_curve(&curve?),
        };
        if self.json {
            return output::print_json(&facts);
        }
        let line =
            |(key, value): (&String, _)| format!("{:16}{}\n", key.replace('_', " "), text(value));
        output::print(facts.as_object().into_iter().flatten().map(line).collect::<String>())
    }
}

fn of_field(field: &FiniteField) -> Value {
    json!({
        "field": field.to_string(),
        "characteristic": hex(field.characteristic()),
        "degree": field.degree(),
        "bits": (field.order() - 1_u8).bits(),
        "order": hex(field.order()),
        "kernel": field.kernel_description(),
        "lanes": field.lanes(),
    })
}

fn of_curve(curve: &Curve) -> Value {
    let kernel = curve.kernel();
    json!({
        "name": curve.name(),
        "field": curve.field().to_string(),
        "a": curve.coefficients().map(|coefficient| hex(&coefficient.to_integer())),
        "generator": curve.generator().coordinates().map(|(x, y)| [hex(x), hex(y)]),
        "subgroup_order": hex(curve.subgroup_order()),
        "cofactor": hex(&(curve.order() / curve.subgroup_order())),
        "kernel": format!("{}, {}", kernel.variant, kernel.instructions),
        "lanes": kernel.lanes,
    })
}

fn text(value: &Value) -> String {
    match value {
        Value::String(string) => string.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
