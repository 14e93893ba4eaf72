//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use fieldcurve::KeyFile;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::output::{is_standard_stream, print_bytes};

/// What may be replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replace {
    Nothing,
    AllButKeys,
    Anything,
}

impl Replace {
    pub fn unless_forced(self, force: bool) -> Self {
        if force { Self::Anything } else { self }
    }
}

/// A path to write to, or `-` for standard output.
pub struct OutputFile {
    path: PathBuf,
    replace: Replace,
}

impl OutputFile {
    /// Finds out now, before any long work, whether the file can be written.
    pub fn new(path: &Path, replace: Replace) -> Result<Self, Failure> {
        // Replacing the file behind these would lose what `>>` should keep.
        let is_output = ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path);
        let path = if is_output { Path::new("-") } else { path };
        let file = Self { path: path.to_owned(), replace };
        let holds_a_key = || File::open(path).is_ok_and(KeyFile::may_hold_a_key);
        let checked = match fs::metadata(path) {
            _ if is_standard_stream(path) => Ok(()),
            Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(()),
            Ok(_) if replace == Replace::Nothing => Err(ErrorKind::AlreadyExists.into()),
            Ok(_) if replace == Replace::AllButKeys && holds_a_key() => {
                return Err(Failure::WouldOverwrite(file.path, "may hold a key"));
            }
            _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
                Err(ErrorKind::IsADirectory.into())
            }
            _ => draft_beside(&file.target(), false).map(drop),
        };
        checked.map_err(|cause| file.failure(cause)).map(|()| file)
    }

    /// Whether it is or will be a file in a folder, and not a stream or a device.
    pub fn is_regular(&self) -> bool {
        !is_standard_stream(&self.path)
            && fs::metadata(&self.path).ok().is_none_or(|found| found.is_file())
    }

    pub fn write(&self, contents: &[u8]) -> Result<(), Failure> {
        self.write_as(contents, false)
    }

    /// For its owner alone, from the first byte on.
    pub fn write_private(&self, contents: &[u8]) -> Result<(), Failure> {
        self.write_as(contents, true)
    }

    fn write_as(&self, contents: &[u8], is_private: bool) -> Result<(), Failure> {
        match is_standard_stream(&self.path) {
            true => print_bytes(contents),
            false => self.publish(contents, is_private).map_err(|cause| self.failure(cause)),
        }
    }

    fn publish(&self, contents: &[u8], is_private: bool) -> io::Result<()> {
        let existing = fs::metadata(&self.path).ok();
        // A device or a pipe is written to, never replaced.
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return fs::write(&self.path, contents);
        }
        let target = self.target();
        let mut draft = draft_beside(&target, is_private)?;
        draft.as_file_mut().write_all(contents)?;
        if let Some(found) = existing.filter(|_| !is_private) {
            draft.as_file().set_permissions(found.permissions())?;
        }
        draft.as_file().sync_all()?;
        let published = match self.replace {
            Replace::Nothing => draft.persist_noclobber(target),
            _ => draft.persist(target),
        };
        published.map(drop).map_err(|refusal| refusal.error)
    }

    /// The file itself, if the path is a link to it.
    fn target(&self) -> PathBuf {
        fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone())
    }

    fn failure(&self, cause: io::Error) -> Failure {
        match cause.kind() {
            ErrorKind::AlreadyExists => Failure::WouldOverwrite(self.path.clone(), "exists"),
            _ => Failure::WriteFile(self.path.clone(), cause),
        }
    }
}

/// Refuses an `output` that is one of the command's own `inputs`, even with `--force`.
pub fn check_apart(output: &Path, inputs: &[Option<&Path>]) -> Result<(), Failure> {
    let target = fs::canonicalize(output).ok().filter(|target| target.is_file());
    let is_target = |path: &&Path| target.is_some() && fs::canonicalize(path).ok() == target;
    match inputs.iter().flatten().any(is_target) {
        true => Err(Failure::Usage("the output file is also an input, which would be lost")),
        false => Ok(()),
    }
}

/// A temporary file that can be renamed to `path`. It has the mode 0600 if it `is_private`, and else
/// the permissions of any new file.
fn draft_beside(path: &Path, is_private: bool) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(ErrorKind::InvalidFilename)?;
    match is_private {
        true => NamedTempFile::new_in(folder),
        false => tempfile::Builder::new().make_in(folder, |name| File::create_new(name)),
    }
}
