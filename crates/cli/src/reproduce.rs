//! `fieldcurve reproduce`.

use std::fmt;

use fieldcurve_lab::{Paper, Reproduction, reproduce};
use serde::Serialize;

use crate::experiment;
use crate::failure::Failure;

/// Rerun a paper's experiment, and see which of its claims hold on this machine
#[derive(clap::Args)]
pub struct Arguments {
    /// lim-hwang, smart, guajardo-paar, nogami-morikawa or avanzi-mihailescu [default: all]
    paper: Option<String>,

    #[command(flatten)]
    options: experiment::Options,
}

#[derive(Serialize)]
struct Report {
    papers: Vec<Reproduction>,
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(
            &self.papers.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"),
        )
    }
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let papers = match &self.paper {
            Some(name) => vec![name.parse()?],
            None => Paper::all().collect(),
        };
        let experiment = |budget, progress: &mut dyn FnMut(f64)| {
            let rerun = |(done, &paper): (usize, &Paper)| {
                reproduce(paper, budget, |share| {
                    progress((done as f64 + share) / papers.len() as f64)
                })
            };
            Ok(Report { papers: papers.iter().enumerate().map(rerun).collect::<Result<_, _>>()? })
        };
        self.options.run(experiment, |report| Reproduction::to_svg(&report.papers))
    }
}
