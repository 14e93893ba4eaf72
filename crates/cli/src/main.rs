//! The `fieldcurve` command: arguments and printing, and nothing else.

mod calc;
mod compare;
mod experiment;
mod failure;
mod input;
mod list;
mod mul;
mod output;
mod reproduce;
mod show;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Fast arithmetic in finite fields, and elliptic curves over them.
#[derive(Parser)]
#[command(name = "fieldcurve", version, after_help = ENVIRONMENT)]
enum Command {
    Compare(compare::Arguments),
    Mul(mul::Arguments),
    Calc(calc::Arguments),
    List(list::Arguments),
    Show(show::Arguments),
    Reproduce(reproduce::Arguments),
}

const ENVIRONMENT: &str = "\
Environment:
  FIELDCURVE_BACKEND=portable  Turn off every processor-specific kernel
  FIELDCURVE_BACKEND=avx2      Turn off those for AVX-512
  RAYON_NUM_THREADS=N          Use at most N threads";

/// The exit status for bad input or any other refusal, as clap has it for bad arguments.
const REFUSED: u8 = 2;

/// A value may start with a minus sign, so clap hands over a misspelt option as one.
fn signed_value(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") { Err("there is no such option") } else { Ok(text.to_owned()) }
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Compare(arguments) => arguments.run(),
        Command::Mul(arguments) => arguments.run(),
        Command::Calc(arguments) => arguments.run(),
        Command::List(arguments) => arguments.run(),
        Command::Show(arguments) => arguments.run(),
        Command::Reproduce(arguments) => arguments.run(),
    };
    match outcome {
        Err(failure) if !failure.is_closed_pipe() => {
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(REFUSED)
        }
        _ => ExitCode::SUCCESS,
    }
}
