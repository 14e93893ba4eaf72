//! The `fieldcurve` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    fieldcurve_cli::run(&std::env::args_os().collect::<Vec<_>>()).into()
}
