//! `fieldcurve suggest`.

use std::time::Duration;

use crate::experiment::seconds;
use crate::failure::Failure;
use crate::output;

/// Find fields of a size that suit the processor, and time them, fastest first
#[derive(clap::Args)]
pub struct Arguments {
    /// About how many bits a field should have, from 32 to 1024
    #[arg(long, value_name = "N")]
    bits: u32,

    /// The bits of the word that holds a coefficient: 16, 32 or 64 [default: 32 and 64]
    #[arg(long, value_name = "W")]
    word: Option<u32>,

    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,

    /// How long to go on timing; longer is steadier on a busy machine
    #[arg(long, value_name = "S", default_value = "2", value_parser = seconds)]
    seconds: Duration,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let progress = output::progress_bar("Timing");
        let report = fieldcurve_lab::suggest(self.bits, self.word, self.seconds, progress)?;
        if self.json { output::print_json(&report) } else { output::print(&report) }
    }
}
