//! The programs that `scripts/check_leakage.py` runs. Each has a control that leaks on purpose.

mod divisions;
mod memcheck;
mod residue;
mod subjects;
mod timing;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("divisions") => divisions::run(),
        Some("memcheck") => memcheck::run(),
        Some("residue") => residue::run(),
        Some("timing") => timing::run(),
        _ => panic!("usage: leakage divisions | memcheck | residue | timing"),
    }
}
