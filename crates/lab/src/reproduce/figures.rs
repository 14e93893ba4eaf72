//! A table of a paper's figures beside ours, and the claims that rest on them.

use serde::Serialize;

use crate::table::{duration, figure};

/// A figure that one side does not have.
pub(super) const NONE: f64 = f64::NAN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Unit {
    Ns,
    Count,
    Ratio,
    /// 1 for yes and 0 for no.
    Truth,
}

impl Unit {
    pub(super) fn text(self, value: f64) -> String {
        match self {
            Self::Ns => duration(value),
            Self::Count if value.fract() == 0.0 || value >= 100.0 => format!("{value:.0}"),
            Self::Count => format!("{value:.1}"),
            Self::Ratio => figure(value),
            Self::Truth => if value == 0.0 { "no" } else { "yes" }.to_owned(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Figures {
    pub(super) title: &'static str,
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Column {
    pub(super) name: &'static str,
    pub(super) unit: Unit,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Row {
    pub(super) label: String,
    pub(super) paper: Vec<Option<f64>>,
    pub(super) ours: Vec<Option<f64>>,
}

impl Figures {
    pub(super) fn new(title: &'static str, unit: Unit, names: &[&'static str]) -> Self {
        Self { title, columns: Vec::new(), rows: Vec::new() }.and(unit, names)
    }

    /// With more columns.
    pub(super) fn and(mut self, unit: Unit, names: &[&'static str]) -> Self {
        self.columns.extend(names.iter().map(|&name| Column { name, unit }));
        self
    }

    /// The paper's times are in microseconds, as it prints them. Its last figures may be left out.
    pub(super) fn row(&mut self, label: impl ToString, paper: &[f64], ours: &[f64]) {
        assert!(paper.len() <= ours.len() && ours.len() == self.columns.len());
        let known = |value: f64| Some(value).filter(|value| !value.is_nan());
        let paper = self.columns.iter().enumerate().map(|(index, column)| {
            let value = known(*paper.get(index)?)?;
            Some(if column.unit == Unit::Ns { (value * 1e3).round() } else { value })
        });
        let (paper, ours) = (paper.collect(), ours.iter().copied().map(known).collect());
        self.rows.push(Row { label: label.to_string(), paper, ours });
    }

    /// Our figures in one column over those in another, in each row that has both.
    pub(super) fn ratios(&self, numerator: &str, denominator: &str) -> Vec<f64> {
        let [above, below] = [numerator, denominator].map(|name| {
            self.columns.iter().position(|column| column.name == name).expect("a column's name")
        });
        self.rows.iter().filter_map(|row| Some(row.ours[above]? / row.ours[below]?)).collect()
    }
}

/// A claim of the paper, decided by this run's figures. A claimed gain holds if ours reaches it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Claim {
    pub(super) claim: &'static str,
    pub(super) holds: bool,
    pub(super) evidence: String,
}

impl Claim {
    /// It holds if none of the `ratios` is below `least`.
    pub(super) fn at_least(claim: &'static str, least: f64, what: &str, ratios: &[f64]) -> Self {
        let evidence =
            format!("{what} is {}, and must be at least {}", span(ratios), figure(least));
        Self { claim, holds: ratios.iter().all(|&ratio| ratio >= least), evidence }
    }
}

/// The least and the greatest.
pub(super) fn span(values: &[f64]) -> String {
    let [least, most] =
        [f64::min, f64::max].map(|pick| figure(values.iter().copied().fold(NONE, pick)));
    if least == most { least } else { format!("{least} to {most}") }
}

pub(super) fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The index of the least.
pub(super) fn least(values: &[f64]) -> usize {
    (0..values.len()).min_by(|&i, &j| values[i].total_cmp(&values[j])).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_follows_our_figures_and_not_the_papers() {
        let mut table = Figures::new("", Unit::Ns, &["slow", "fast"]);
        table.row("first", &[9.0, 1.0], &[30.0, 10.0]);
        table.row("second", &[9.0], &[15.0, 10.0]);
        table.row("third", &[], &[NONE, 10.0]);
        assert_eq!(table.rows[1].paper, [Some(9000.0), None]);

        let claim = |least| Claim::at_least("", least, "it", &table.ratios("slow", "fast"));
        assert!(claim(1.5).holds && !claim(2.0).holds);
        assert_eq!(claim(2.0).evidence, "it is 1.50 to 3.00, and must be at least 2.00");
    }
}
