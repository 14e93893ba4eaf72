//! The named fields and curves.

mod curves;
mod fields;

pub(crate) use curves::{curve, curves};
pub(crate) use fields::fields;

/// The notation of the field with this name.
pub(crate) fn field(name: &str) -> Option<String> {
    let wanted = essentials(name);
    fields().find(|(known, _)| essentials(known) == wanted).map(|(_, notation)| notation)
}

/// A name without its letter case, spaces, dashes and underscores.
pub(crate) fn essentials(name: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '_' | '‐'..='—' | '−');
    name.chars().filter(|&c| !is_filler(c)).map(|c| c.to_ascii_lowercase()).collect()
}
