//! The `fieldcurve` command: arguments and printing, and nothing else.

mod compare;
mod failure;
mod mul;
mod output;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Fast arithmetic in finite fields, and elliptic curves over them.
#[derive(Parser)]
#[command(name = "fieldcurve", version, after_help = ENVIRONMENT)]
enum Command {
    Compare(compare::Arguments),
    Mul(mul::Arguments),
}

const ENVIRONMENT: &str = "\
Environment:
  FIELDCURVE_BACKEND=portable  Turn off every processor-specific kernel
  RAYON_NUM_THREADS=N          Use at most N threads";

/// The exit status for bad input or any other refusal, as clap has it for bad arguments.
const REFUSED: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Compare(arguments) => arguments.run(),
        Command::Mul(arguments) => arguments.run(),
    };
    match outcome {
        Err(failure) if !failure.is_closed_pipe() => {
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(REFUSED)
        }
        _ => ExitCode::SUCCESS,
    }
}
