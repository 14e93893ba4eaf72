//! `fieldcurve calc`.

use fieldcurve::FiniteField;
use serde_json::json;

use crate::failure::Failure;
use crate::output::{self, hex};

/// Evaluate an expression in any finite field; for public data
#[derive(clap::Args)]
pub struct Arguments {
    /// The field, such as "GF(2^8)", "GF(13)[x]/(x^2-2)" or qm31
    field: String,

    /// Numbers and the field's variables, with + - * / ^, sqrt, norm, trace and frobenius
    #[arg(value_name = "EXPR", allow_hyphen_values = true, value_parser = crate::signed_value)]
    expression: String,

    /// Print the element's integer in decimal, instead of a polynomial
    #[arg(long, conflicts_with = "json")]
    int: bool,

    /// Print the field, the polynomial and the integer as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let field = FiniteField::new(&self.field)?;
        let value = field.evaluate_vartime(&self.expression)?;
        if self.json {
            output::print_json(&json!({
                "field": field.to_string(),
                "value": value.to_string(),
                "integer": hex(&value.to_integer()),
            }))
        } else if self.int {
            output::print(format_args!("{}\n", value.to_integer()))
        } else {
            output::print(format_args!("{value}\n"))
        }
    }
}
