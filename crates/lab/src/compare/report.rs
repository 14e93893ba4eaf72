//! The times of a comparison, as text, JSON and a chart.

use std::fmt;

use fieldcurve::Curve;
use fieldcurve::internals::Operation;
use serde::{Serialize, Serializer};

use super::operations::{OPERATIONS, Timed};
use crate::chart::{Bar, Panel, Section, bar_panels};
use crate::machine;
use crate::table::{Table, duration, figure};

/// Curves side by side. It displays as a table, and serializes as the command's JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The instructions in use, joined by `+`.
    backend: String,
    cpu: String,
    rows: Vec<Row>,
    /// For each operation, the index of the fastest row that has it.
    winners: ByOperation<Option<usize>>,
}

#[derive(Clone, Debug, Serialize)]
struct Row {
    curve: String,
    variant: &'static str,
    field: String,
    kernel: &'static str,
    lanes: usize,
    /// NaN, which is JSON's null, for a protocol on a curve that has no keys.
    ns: ByOperation<f64>,
    invert_over_mul: f64,
}

/// One value for each of [`OPERATIONS`], in their order.
#[derive(Clone, Debug)]
struct ByOperation<T>(Vec<T>);

impl<T: Copy> ByOperation<T> {
    fn of(&self, operation: Operation) -> T {
        let index = OPERATIONS.iter().position(|timed| timed.operation == operation);
        self.0[index.expect("every operation is timed")]
    }
}

impl<T: Serialize> Serialize for ByOperation<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(OPERATIONS.iter().map(|timed| timed.key).zip(&self.0))
    }
}

impl Row {
    fn new(curve: &Curve, ns: Vec<f64>) -> Self {
        let (kernel, ns) = (curve.kernel(), ByOperation(ns));
        Self {
            curve: curve.name().map_or_else(|| shortened(&curve.equation_text()), String::from),
            variant: kernel.variant,
            field: curve.field().to_string(),
            kernel: kernel.instructions,
            lanes: kernel.lanes,
            invert_over_mul: ns.of(Operation::Invert) / ns.of(Operation::Mul),
            ns,
        }
    }

    fn title(&self) -> String {
        format!("{} ({})", self.curve, self.variant)
    }

    fn description(&self) -> String {
        let lanes = if self.lanes > 1 { format!(", {} lanes", self.lanes) } else { String::new() };
        format!("{} over {}, on {}{lanes}", self.title(), self.field, self.kernel)
    }
}

/// An equation that is short enough to head a column.
fn shortened(equation: &str) -> String {
    equation
        .get(..27)
        .filter(|_| equation.len() > 30)
        .map_or(equation.to_owned(), |start| format!("{start}..."))
}

fn time_or_dash(ns: f64) -> String {
    if ns.is_nan() { "-".to_owned() } else { duration(ns) }
}

/// The indices of `rows`, the least `cost` first.
fn ranking(rows: &[Row], cost: impl Fn(&Row) -> f64) -> Vec<usize> {
    let mut indices: Vec<_> = (0..rows.len()).collect();
    indices.sort_by(|&i, &j| cost(&rows[i]).total_cmp(&cost(&rows[j])));
    indices
}

impl Comparison {
    /// From at least one curve, each with its time for each of [`OPERATIONS`].
    pub(super) fn new<'a>(times: impl Iterator<Item = (&'a Curve, Vec<f64>)>) -> Self {
        let rows: Vec<_> = times.map(|(curve, ns)| Row::new(curve, ns)).collect();
        let mut kernels: Vec<_> = rows.iter().map(|row| row.kernel).collect();
        kernels.sort_unstable();
        kernels.dedup();
        let winner = |index: usize| {
            Some(ranking(&rows, |row| row.ns.0[index])[0])
                .filter(|&row| !rows[row].ns.0[index].is_nan())
        };
        let winners = ByOperation((0..OPERATIONS.len()).map(winner).collect());
        Self { backend: kernels.join("+"), cpu: machine::processor(), rows, winners }
    }

    /// Nanoseconds for one operation on the curve at `index`.
    pub(crate) fn time(&self, index: usize, operation: Operation) -> f64 {
        self.rows[index].ns.of(operation)
    }

    /// A bar chart for each operation, as one SVG document.
    pub fn to_svg(&self) -> String {
        let panel = |(index, timed): (usize, &Timed)| {
            let times = self.rows.iter().map(|row| row.ns.0[index]);
            let longest = times.clone().fold(0.0, f64::max);
            let bar = |(series, ns)| Bar { series, share: ns / longest, label: duration(ns) };
            let bars = times.enumerate().filter(|(_, ns)| !ns.is_nan()).map(bar).collect();
            Panel { title: timed.label.to_owned(), bars }
        };
        let panels = OPERATIONS.iter().enumerate().map(panel).collect();
        let series: Vec<_> = self.rows.iter().map(Row::description).collect();
        bar_panels(
            &format!("Time for one operation on {}", self.cpu),
            &series,
            &[Section { title: None, panels }],
        )
    }

    fn table(&self) -> Table {
        // Each cell ends in the winner's mark or a space, so the figures line up.
        let cells = |text: &dyn Fn(&Row) -> String, winner: Option<usize>| -> Vec<_> {
            let mark = |index| if self.rows.len() > 1 && winner == Some(index) { '*' } else { ' ' };
            self.rows
                .iter()
                .enumerate()
                .map(|(i, row)| format!("{}{}", text(row), mark(i)))
                .collect()
        };
        let mut table = Table::default();
        table.line("", cells(&|row| row.curve.clone(), None));
        table.line("", cells(&|row| row.variant.to_owned(), None));
        for (index, timed) in OPERATIONS.iter().enumerate() {
            let winner = self.winners.0[index];
            table.line(timed.label, cells(&|row| time_or_dash(row.ns.0[index]), winner));
            if timed.operation == Operation::Invert {
                let lowest = ranking(&self.rows, |row| row.invert_over_mul)[0];
                table.line("I/M", cells(&|row| figure(row.invert_over_mul), Some(lowest)));
            }
            if matches!(timed.operation, Operation::Invert | Operation::BatchMul) {
                table.gap();
            }
        }
        table
    }

    /// Which row multiplies fastest, by the better of these `methods`, and by what margin.
    fn verdict(&self, methods: &[Operation]) -> Option<String> {
        let best = |row: &Row| methods.iter().map(|&how| row.ns.of(how)).fold(f64::MAX, f64::min);
        let [first, second, ..] = ranking(&self.rows, best)[..] else {
            return None;
        };
        let (first, second) = (&self.rows[first], &self.rows[second]);
        let standing = match best(second) / best(first) {
            ..1.03 => "level with".to_owned(),
            margin => format!("{} times as fast as", figure(margin)),
        };
        Some(format!("{}, {standing} {}", first.title(), second.title()))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "CPU: {}", self.cpu)?;
        for row in &self.rows {
            writeln!(formatter, "  {}", row.description())?;
        }
        writeln!(formatter, "\n{}", self.table())?;
        let mark = if self.rows.len() > 1 { " * marks the winner." } else { "" };
        writeln!(formatter, "Best times on one thread; every result was checked.{mark}")?;
        let uses: [(_, &[_]); 3] = [
            ("the generator", &[Operation::FixedMul, Operation::FixedMulAffine]),
            ("one point", &[Operation::GeneralMul, Operation::GeneralMulAffine]),
            ("a batch", &[Operation::BatchMul]),
        ];
        for (subject, methods) in uses {
            if let Some(verdict) = self.verdict(methods) {
                writeln!(formatter, "For {subject}: {verdict}.")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The first curve takes 10 ns for everything. The second takes 20, but 2 to multiply and 4
    /// for each of a batch.
    fn comparison() -> Comparison {
        let curves = ["P-192", "smart-oef"].map(|name| Curve::named(name).unwrap());
        let second = OPERATIONS.iter().map(|timed| match timed.operation {
            Operation::Mul => 2.0,
            Operation::BatchMul => 4.0,
            _ => 20.0,
        });
        Comparison::new(curves.iter().zip([vec![10.0; OPERATIONS.len()], second.collect()]))
    }

    #[test]
    fn the_text_marks_winners_and_gives_margins() {
        let text = comparison().to_string();
        let cells = |label: &str| -> Vec<_> {
            let line = text.lines().find_map(|line| line.strip_prefix(label)).unwrap();
            line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
        };
        assert_eq!(cells("multiply"), ["10.0 ns", "2.00 ns*"]);
        assert_eq!(cells("square"), ["10.0 ns*", "20.0 ns"]);
        assert_eq!(cells("I/M"), ["1.00*", "10.0"]);
        assert!(text.contains("one point: secp192r1 (special), 2.00 times as fast as smart-oef"));
        assert!(text.contains("a batch: smart-oef (oef), 2.50 times as fast as secp192r1"));
    }

    #[test]
    fn the_json_keys_each_figure_by_its_operation() {
        let value = serde_json::to_value(comparison()).unwrap();
        assert_eq!(value["rows"][1]["ns"]["mul"], json!(2.0));
        assert_eq!(value["rows"][1]["ns"]["batch_mul"], json!(4.0));
        assert_eq!(value["rows"][1]["invert_over_mul"], json!(10.0));
        assert_eq!([&value["winners"]["mul"], &value["winners"]["add"]], [1, 0]);
    }
}
