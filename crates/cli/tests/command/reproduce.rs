//! `fieldcurve reproduce`. Times differ from run to run, so only counts are held to the papers.

use serde_json::{Value, json};

use crate::{assert_refused, fieldcurve, printed};

/// Reruns a paper, and checks what all have in common.
fn reproduce(paper: &str, claims: usize) -> Value {
    let chart = tempfile::NamedTempFile::new().unwrap();
    let mut command = fieldcurve(&["reproduce", paper, "--json", "--seconds", "0", "--svg"]);
    let report = printed(command.arg(chart.path())).parse::<Value>().unwrap()["papers"][0].take();
    assert_eq!(report["claims"].as_array().unwrap().len(), claims);
    assert!(!report["claims"].to_string().contains("NaN"));

    let chart = std::fs::read_to_string(chart).unwrap();
    let chart = roxmltree::Document::parse(&chart).unwrap();
    let rows = || {
        report["tables"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|table| table["rows"].as_array().unwrap())
    };
    let figures = |side: &str| {
        rows().flat_map(|row| row[side].as_array().unwrap()).filter(|cell| cell.is_number()).count()
    };
    assert!(rows().all(|row| row["ours"][0].is_number()));
    // The background and the legend are three more.
    assert_eq!(
        chart.descendants().filter(|node| node.has_tag_name("rect")).count(),
        figures("paper") + figures("ours") + 3
    );
    report
}

fn rows(report: &Value, table: usize) -> &[Value] {
    report["tables"][table]["rows"].as_array().unwrap()
}

#[test]
fn lim_hwang() {
    let report = reproduce("lim-hwang", 7);
    assert_eq!(rows(&report, 0).len(), 11);
    for row in rows(&report, 2) {
        assert_eq!([&row["ours"][1], &row["ours"][5]], [&row["paper"][1], &row["paper"][5]]);
    }
    assert_eq!(report["claims"][4]["holds"], true);
}

#[test]
fn smart() {
    assert_eq!(
        rows(&reproduce("Smart", 5), 0)[2]["paper"],
        json!([1000.0, 5040.0, 4840.0, 20000.0, 3.97])
    );
}

#[test]
fn guajardo_paar() {
    let report = reproduce("guajardo-paar", 4);
    for (row, counts) in rows(&report, 2).iter().zip([[7.0, 9.0], [11.0, 14.0], [15.0, 19.0]]) {
        assert_eq!([&row["ours"][0], &row["ours"][2]], counts);
    }
}

#[test]
fn nogami_morikawa() {
    let report = reproduce("nogami-morikawa", 4);
    for row in rows(&report, 0).iter().chain(rows(&report, 1)) {
        assert_eq!(row["ours"], row["paper"], "{}", row["label"]);
    }
    assert_eq!(
        [&rows(&report, 4)[0]["ours"], &rows(&report, 4)[1]["ours"]],
        [&json!([15053.0, 1.0, 1.0]), &json!([23917.0, 0.0, 0.0])]
    );
    assert_eq!([&report["claims"][0]["holds"], &report["claims"][3]["holds"]], [true; 2]);
}

#[test]
fn avanzi_mihailescu() {
    for row in rows(&reproduce("avanzi-mihailescu", 4), 0) {
        let binary = row["ours"][0].as_f64().unwrap() / row["paper"][0].as_f64().unwrap();
        assert!((0.97..1.03).contains(&binary), "{row}");
    }
}

#[test]
fn an_unknown_paper_is_refused() {
    assert_refused(&mut fieldcurve(&["reproduce", "lim"]), "the papers are lim-hwang, smart");
}
