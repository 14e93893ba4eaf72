//! `fieldcurve mul`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::{assert_refused, fieldcurve, printed};

/// 2G on P-192, from OpenSSL.
const X: &str = "0xdafebf5828783f2ad35534631588a3f629a70fb16982a888";
const Y: &str = "0xdd6bda0d993da0fa46b27bbc141b868f59331afa5c7e93ab";

#[test]
fn scalars_and_coordinates_may_be_negative() {
    let negated = format!("{X},-{Y}");
    for arguments in [&["2"][..], &["-1", "--point", &negated], &["--point", &negated, "-0x1"]] {
        assert_eq!(printed(fieldcurve(&["mul", "P-192"]).args(arguments)), format!("{X} {Y}\n"));
    }
}

#[test]
fn options_change_no_product() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let encoded = format!("03{}", &X[2..]);
    fs::write(&file, format!("2\n-1 {X} -{Y}\n1, {encoded}\n-2\n-1 {encoded}\n")).unwrap();
    let options = [
        &[][..],
        &["--secret"],
        &["--method", "BGMW", "--window", "3", "--affine"],
        &["--method", "buckets"],
    ];
    for options in options {
        let mul = |arguments: &[&str]| {
            printed(fieldcurve(&["mul", "P-192"]).args(arguments).args(options))
        };
        let path = file.path().to_str().unwrap();
        assert_eq!(mul(&["2"]), format!("{X} {Y}\n"));
        assert!(mul(&["--batch", path]).starts_with(&format!("{X} {Y}\n").repeat(3)));
        assert_eq!(
            mul(&["--batch", path, "--sum", "--encode", "compressed"]),
            format!("{encoded}\n")
        );
    }
}

#[test]
fn a_curve_with_no_generator_needs_a_point() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, r#"{"field": "GF(23)", "a": [1, 1]}"#).unwrap();
    assert_refused(fieldcurve(&["mul"]).arg(file.path()).arg("2"), "no generator");
}

#[test]
fn bad_input_is_refused() {
    let refusals = [
        (&["P-192", "2", "--point", "1,2"][..], "not on the curve"),
        (&["P-193", "2"], "unknown curve"),
        (&["P-192", "two"], "expected an integer"),
        (&["P-192"], "required"),
        (&["P-192", "2", "--method", "fast"], "possible values: binary, naf"),
        (&["P-192", "2", "--method", "frobenius"], "does not apply to secp192r1"),
        (&["P-192", "2", "--method", "ladder"], "Montgomery form"),
        (&["P-192", "2", "--method", "naf", "--window", "3"], "has no window"),
        (&["P-192", "2", "--method", "k-ary", "--window", "40"], "1 to 12 bits"),
        (&["P-192", "2", "--method", "jacobian", "--affine"], "no affine form"),
        (&["P-192", "2", "--method", "naf", "--secret"], "cannot be used with"),
        (&["P-192", "2", "--sum"], "--sum"),
        (&["-", "--batch", "-"], "both want standard input"),
        (&[".", "2"], "\".\": cannot read"),
        (&["P-192", "--bach"], "no such option"),
        (&["P-192", "2", "--batch", "-"], "cannot be used with"),
        (&["P-192", "--batch", "no-such-file"], "cannot read \"no-such-file\""),
        (&["P-192", "--batch", "."], "cannot read \".\""),
    ];
    for (arguments, cause) in refusals {
        assert_refused(fieldcurve(&["mul"]).args(arguments), cause);
    }
    let mut command = fieldcurve(&["mul", "P-192", "2"]);
    assert_refused(command.env("FIELDCURVE_BACKEND", "fast"), "FIELDCURVE_BACKEND");
}

#[test]
fn a_batch_file_from_a_spreadsheet() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("\u{feff}2,,\r\n\r\n1,{X},{Y}\r\n0,,\r\n")).unwrap();
    let output = printed(fieldcurve(&["mul", "P-192", "--batch"]).arg(file.path()));
    assert_eq!(output, format!("{X} {Y}\n{X} {Y}\ninfinity\n"));
}

fn piped_batch() -> Child {
    let mut command = fieldcurve(&["mul", "P-192", "--batch", "-"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_batch_answers_before_its_input_ends() {
    let mut child = piped_batch();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("2", format!("{X} {Y}")), ("0", "infinity".to_owned())] {
        writeln!(child.stdin.as_mut().unwrap(), "{question}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_reader_that_has_had_enough_is_no_error() {
    let mut child = piped_batch();
    drop(child.stdout.take());
    writeln!(child.stdin.as_mut().unwrap(), "2").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
