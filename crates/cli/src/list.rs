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

#[derive(serde::Serialize)]
struct Entry {
    name: String,
    aliases: &'static [&'static str],
    field: String,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let fields: Vec<_> = FiniteField::catalogue()
            .map(|(name, field)| Entry { name, aliases: &[], field })
            .collect();
        let curve = |(name, aliases): (&str, _)| {
            Ok(Entry {
                name: name.to_owned(),
                aliases,
                field: Curve::named(name)?.field().to_string(),
            })
        };
        let curves: Vec<_> = Curve::catalogue().map(curve).collect::<Result<_, Failure>>()?;
        if self.json {
            return output::print_json(&json!({"fields": fields, "curves": curves}));
        }
        let width = fields.iter().chain(&curves).map(|entry| entry.name.len()).max().unwrap_or(0);
        let line = |Entry { name, aliases, field }: &Entry| match aliases {
            [] => format!("  {name:width$}  {field}\n"),
            _ => format!("  {name:width$}  {field}  (also {})\n", aliases.join(", ")),
        };
        let [fields, curves] =
            [fields, curves].map(|list| list.iter().map(line).collect::<String>());
        output::print(format_args!("Fields\n{fields}\nCurves\n{curves}"))
    }
}
