//! Passwords, which never stand on the command line.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use console::Term;
use fieldcurve::{Error, Secret};

use crate::failure::Failure;
use crate::input;
use crate::output::is_standard_stream;

const VARIABLE: &str = "FIELDCURVE_PASSWORD";
const MOST_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Password {
    /// Take the password from the first line of FILE, not from FIELDCURVE_PASSWORD or a prompt
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,

    /// A pipe can be read only once, and two keys may need it.
    #[arg(skip)]
    from_file: OnceLock<Secret>,
}

impl Password {
    pub fn file(&self) -> Option<&Path> {
        self.password_file.as_deref()
    }

    pub fn is_in_the_environment() -> bool {
        env::var_os(VARIABLE).is_some()
    }

    pub fn to_open(&self, key: &Path) -> Result<Secret, Failure> {
        self.given()?.map_or_else(|| prompt(&format!("Password for {key:?}: ")), Ok)
    }

    pub fn to_set(&self) -> Result<Secret, Failure> {
        if let Some(password) = self.given()? {
            return Ok(password);
        }
        let (first, second) = (prompt("New password: ")?, prompt("The same again: ")?);
        (*first == *second).then_some(first).ok_or(Failure::Usage("the two passwords differ"))
    }

    fn given(&self) -> Result<Option<Secret>, Failure> {
        let Some(path) = self.file() else {
            return Ok(env::var_os(VARIABLE).map(|text| text.into_encoded_bytes().into()));
        };
        if is_standard_stream(path) && io::stdin().is_terminal() {
            return Ok(None);
        }
        if self.from_file.get().is_none() {
            let contents = input::with_file(path, |file| Secret::read(file, MOST_BYTES))?;
            let contents =
                contents.ok_or(Error::Limit("a password file is over the limit of 64 KiB"))?;
            let _ = self.from_file.set(first_line(&contents)?);
        }
        Ok(self.from_file.get().cloned())
    }
}

fn first_line(text: &[u8]) -> Result<Secret, Failure> {
    if matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Err(Failure::Usage("the password file is in UTF-16: save it as UTF-8"));
    }
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    Ok(text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default().to_vec().into())
}

/// An empty answer is also what the end of input gives.
fn prompt(question: &str) -> Result<Secret, Failure> {
    let terminal = Term::stderr();
    if !terminal.is_term() {
        return Err(Failure::Usage(
            "a password is needed, and standard error is no terminal to ask on: \
             give --password-file, or set FIELDCURVE_PASSWORD",
        ));
    }
    match terminal.write_str(question).and_then(|()| terminal.read_secure_line()) {
        Ok(answer) if !answer.is_empty() => Ok(answer.into_bytes().into()),
        Ok(_) => Err(Failure::Usage("no password was typed")),
        Err(_) => Err(Failure::Usage("the password could not be read as UTF-8 from the terminal")),
    }
}
