//! The programs that `scripts/check-leakage` runs. Each has a control that leaks on purpose, and
//! panics if a check fails or its control goes unseen.

mod memcheck;
mod residue;
mod subjects;
mod timing;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("memcheck") => memcheck::run(),
        Some("residue") => residue::run(),
        Some("timing") => timing::run(),
        _ => panic!("usage: leakage memcheck | residue | timing"),
    }
}
