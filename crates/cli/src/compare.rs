//! `fieldcurve compare`.

use std::path::PathBuf;
use std::time::Duration;

use crate::failure::Failure;
use crate::output::{self, OutputFile};

/// Time field and curve operations side by side, on this machine
#[derive(clap::Args)]
pub struct Arguments {
    /// The curves to time [default: secp192r1 with two reductions, smart-oef, smart-binary]
    #[arg(value_name = "CURVE")]
    curves: Vec<String>,

    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,

    /// Also draw a chart into FILE; with -, print only the chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// How long to go on timing; longer is steadier on a busy machine
    #[arg(long, value_name = "S", default_value = "4", value_parser = seconds)]
    seconds: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let in_range = text.trim().parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    in_range.map(Duration::from_secs_f64).ok_or("expected a number from 0 to 3600")
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let prints_chart = self.svg.as_deref().is_some_and(output::is_standard_stream);
        if prints_chart && self.json {
            return Err(Failure::Usage("--json and --svg - both want standard output"));
        }
        let chart =
            self.svg.as_deref().filter(|_| !prints_chart).map(OutputFile::new).transpose()?;

        let progress = output::progress_bar("Timing");
        let comparison = fieldcurve_lab::compare(&self.curves, self.seconds, progress)?;

        let printed = match (prints_chart, self.json) {
            (true, _) => output::print(comparison.to_svg()),
            (_, true) => output::print_json(&comparison),
            _ => output::print(&comparison),
        };
        chart.map_or(Ok(()), |file| file.write(comparison.to_svg().as_bytes())).and(printed)
    }
}
