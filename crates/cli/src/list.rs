//! `fieldcurve list`.

use fieldcurve::{Curve, FiniteField};
use serde_json::json;

use crate::failure::Failure;
use crate::output;

/// List the named fields and curves
#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let fields: Vec<_> = FiniteField::catalogue().collect();
        let curve = |name: &str| Ok((name.to_owned(), Curve::named(name)?.field().to_string()));
        let curves: Vec<_> = Curve::catalogue().map(curve).collect::<Result<_, Failure>>()?;

        if self.json {
            let entries = |list: &[(String, String)]| -> Vec<_> {
                list.iter().map(|(name, field)| json!({"name": name, "field": field})).collect()
            };
            return output::print_json(
                &json!({"fields": entries(&fields), "curves": entries(&curves)}),
            );
        }
        let width = fields.iter().chain(&curves).map(|(name, _)| name.len()).max().unwrap_or(0);
        let lines = |list: &[(String, String)]| -> String {
            list.iter().map(|(name, field)| format!("  {name:width$}  {field}\n")).collect()
        };
        output::print(format_args!("Fields\n{}\nCurves\n{}", lines(&fields), lines(&curves)))
    }
}
