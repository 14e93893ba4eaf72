//! A rerun experiment as text, JSON and a chart.

use std::fmt;

use serde::Serialize;

use super::figures::{Claim, Column, Figures, Unit};
use super::{Findings, Paper};
use crate::chart::{Bar, Panel, Section, bar_panels};
use crate::machine;
use crate::table::Table;

/// A paper's figures beside ours, and which of its claims hold. It displays as tables, and
/// serializes as the command's JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Reproduction {
    paper: &'static str,
    citation: &'static str,
    paper_cpu: &'static str,
    cpu: String,
    tables: Vec<Figures>,
    claims: Vec<Claim>,
}

impl Reproduction {
    pub(super) fn new(paper: Paper, (tables, claims): Findings) -> Self {
        let Paper { name, citation, machine, .. } = paper;
        Self {
            paper: name,
            citation,
            paper_cpu: machine,
            cpu: machine::processor(),
            tables,
            claims,
        }
    }

    /// A bar chart for each column of each table, and the claims, as one SVG document.
    pub fn to_svg(reproductions: &[Self]) -> String {
        let heading = |title: String| Section { title: Some(title), panels: Vec::new() };
        let mut sections = Vec::new();
        for reproduction in reproductions {
            sections
                .push(heading(format!("{}: {}", reproduction.citation, reproduction.paper_cpu)));
            sections.extend(reproduction.tables.iter().map(section));
            sections.extend(reproduction.claims.iter().map(|claim| heading(verdict(claim))));
        }
        let series = ["the paper".to_owned(), format!("ours, on {}", machine::processor())];
        bar_panels("Each side's times are drawn to its own scale", &series, &sections)
    }
}

fn verdict(claim: &Claim) -> String {
    format!("{}: {}", if claim.holds { "Holds" } else { "Does not hold" }, claim.claim)
}

fn section(table: &Figures) -> Section {
    let panel = |(index, column): (usize, &Column)| {
        let cells =
            || table.rows.iter().map(|row| (&row.label, [row.paper[index], row.ours[index]]));
        let longest =
            [0, 1].map(|side| cells().filter_map(|(_, cell)| cell[side]).fold(0.0, f64::max));
        let scale = |side: usize| {
            if column.unit == Unit::Ns { longest[side] } else { longest[0].max(longest[1]) }
        };
        let bars = cells().flat_map(|(label, cell)| {
            (0..2).filter_map(move |series| {
                let value = cell[series]?;
                let label = format!("{label}: {}", column.unit.text(value));
                Some(Bar { series, share: value / scale(series).max(f64::MIN_POSITIVE), label })
            })
        });
        Panel { title: column.name.to_owned(), bars: bars.collect() }
    };
    Section {
        title: Some(table.title.to_owned()),
        panels: table.columns.iter().enumerate().map(panel).collect(),
    }
}

/// Each column has a part for each side that has figures in it, and those parts line up.
fn text_table(figures: &Figures) -> Table {
    let column = |(index, column): (usize, &Column)| -> Vec<String> {
        let side = |side: usize| {
            let cells: Vec<_> =
                figures.rows.iter().map(|row| [&row.paper, &row.ours][side][index]).collect();
            let text =
                |cell: &Option<f64>| cell.map_or("-".to_owned(), |value| column.unit.text(value));
            (side == 1 || cells.iter().any(Option::is_some))
                .then(|| cells.iter().map(text).collect::<Vec<_>>())
        };
        let ours = side(1).unwrap_or_default();
        let width = ours.iter().map(String::len).max().unwrap_or(0);
        match side(0) {
            Some(paper) => paper
                .iter()
                .zip(ours)
                .map(|(paper, ours)| format!(" {paper} | {ours:>width$}"))
                .collect(),
            None => ours,
        }
    };
    let columns: Vec<_> = figures.columns.iter().enumerate().map(column).collect();
    let mut table = Table::default();
    table.line("", figures.columns.iter().map(|column| column.name.to_owned()));
    for (index, row) in figures.rows.iter().enumerate() {
        table.line(&row.label, columns.iter().map(|cells| cells[index].clone()));
    }
    table
}

impl fmt::Display for Reproduction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.citation)?;
        writeln!(
            formatter,
            "A pair is the paper's ({}) | ours ({}). A lone figure is ours.",
            self.paper_cpu, self.cpu
        )?;
        for table in &self.tables {
            write!(formatter, "\n{}\n{}", table.title, text_table(table))?;
        }
        writeln!(formatter, "\nThe paper's claims, on this CPU")?;
        for (number, claim) in (1..).zip(&self.claims) {
            writeln!(formatter, "{number}. {}\n   Here {}.", verdict(claim), claim.evidence)?;
        }
        Ok(())
    }
}
