//! The `openssl` command, in a folder of its own.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::or_skip;

/// A folder to run `openssl` in, which is removed when this is dropped.
pub struct OpenSsl(TempDir);

impl OpenSsl {
    /// Finds `openssl`, or says that the test skips. It must have the binary curves.
    pub fn for_test() -> Option<Self> {
        let openssl = Self(tempfile::tempdir().expect("a temporary folder"));
        let is_there = openssl.try_run("ecparam -name sect163k1").is_some();
        or_skip(is_there.then_some(openssl), "openssl with binary curves, as Debian has it")
    }

    /// Where it runs.
    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// What it prints for these words, if it succeeds.
    pub fn try_run(&self, words: &str) -> Option<Vec<u8>> {
        let output = Command::new("openssl").args(words.split(' ')).current_dir(&self.0).output();
        output.ok().filter(|output| output.status.success()).map(|output| output.stdout)
    }

    /// The same, where it must succeed.
    pub fn run(&self, words: &str) -> Vec<u8> {
        self.try_run(words).unwrap_or_else(|| panic!("openssl {words} failed"))
    }

    /// The names of its curves, but for the Oakley ones.
    pub fn curves(&self) -> Vec<String> {
        let list = String::from_utf8(self.run("ecparam -list_curves")).expect("text");
        let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(':'));
        let names = names.map(|(name, _)| name.trim().to_owned());
        names.filter(|name| !name.starts_with("Oakley")).collect()
    }
}
