//! Where results go.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use tempfile::NamedTempFile;

use crate::failure::Failure;

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A large integer, as JSON has it.
pub fn hex(integer: &fieldcurve::BigUint) -> String {
    format!("{integer:#x}")
}

pub fn print(text: impl Display) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    let written = write!(output, "{text}").and_then(|()| output.flush());
    Ok(written.map_err(fieldcurve::Error::Write)?)
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let text = serde_json::to_string_pretty(value);
    print(format_args!("{}\n", text.map_err(|cause| fieldcurve::Error::Write(cause.into()))?))
}

/// Draws a bar on standard error if that is a terminal, given the share done. Dropping the
/// closure clears it.
pub fn progress_bar(activity: &'static str) -> impl FnMut(f64) {
    const STEPS: u64 = 1000;
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
    let bar = ProgressBar::new(STEPS)
        .with_style(style.expect("the template is valid"))
        .with_message(activity)
        .with_finish(ProgressFinish::AndClear);
    move |share| bar.set_position((share * STEPS as f64) as u64)
}

/// A file that will appear whole or not at all.
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Finds out now, before any long work, whether the file can be written.
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let file = Self(path.to_owned());
        let checked = match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(()),
            _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
                Err(io::ErrorKind::IsADirectory.into())
            }
            _ => draft_beside(&file.target()).map(drop),
        };
        checked.map_err(|cause| file.failure(cause)).map(|()| file)
    }

    pub fn write(&self, contents: &[u8]) -> Result<(), Failure> {
        self.replace(contents).map_err(|cause| self.failure(cause))
    }

    fn replace(&self, contents: &[u8]) -> io::Result<()> {
        let existing = fs::metadata(&self.0).ok();
        // A device or a pipe is written to, never replaced.
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return fs::write(&self.0, contents);
        }
        let target = self.target();
        let mut draft = draft_beside(&target)?;
        draft.as_file_mut().write_all(contents)?;
        if let Some(found) = existing {
            draft.as_file().set_permissions(found.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(|refusal| refusal.error)
    }

    /// The file itself, if the path is a link to it.
    fn target(&self) -> PathBuf {
        fs::canonicalize(&self.0).unwrap_or_else(|_| self.0.clone())
    }

    fn failure(&self, cause: io::Error) -> Failure {
        Failure::WriteFile(self.0.clone(), cause)
    }
}

/// A temporary file that can be renamed to `path`, with the permissions of any new file.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    tempfile::Builder::new().make_in(folder, |name| File::create_new(name))
}
