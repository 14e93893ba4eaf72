//! Published vectors, from the folder that `FIELDCURVE_CONFORMANCE` names.

use std::path::PathBuf;
use std::{env, fs};

use num_bigint::BigUint;
use serde_json::Value;

use crate::or_skip;

/// One line of a vector file.
pub struct Record(Value);

impl Record {
    /// The string under `key`.
    pub fn text(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap_or_else(|| panic!("no string {key} in {}", self.0))
    }

    /// The whole record.
    pub fn json(&self) -> &Value {
        &self.0
    }

    /// The number under `key`, which is written in bare hex.
    pub fn number(&self, key: &str) -> BigUint {
        BigUint::parse_bytes(self.text(key).as_bytes(), 16).expect("a hex number")
    }
}

/// The records of a JSON Lines `file`, or `None` if the test must skip.
pub fn records(file: &str) -> Option<Vec<Record>> {
    let folder = env::var_os("FIELDCURVE_CONFORMANCE").map(PathBuf::from);
    let text = folder.and_then(|folder| fs::read_to_string(folder.join(file)).ok());
    let text = or_skip(text, &format!("{file} in the folder FIELDCURVE_CONFORMANCE"))?;
    Some(text.lines().map(|line| Record(serde_json::from_str(line).expect("JSON"))).collect())
}
