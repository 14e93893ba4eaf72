//! Aligned text tables, and the figures in them.

use std::fmt;

/// Lines of cells. The first column is set to the left, and the others to the right.
#[derive(Default)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// Adds a line.
    pub fn line(&mut self, label: &str, cells: impl IntoIterator<Item = String>) {
        self.0.push([label.to_owned()].into_iter().chain(cells).collect());
    }

    /// Adds an empty line.
    pub fn gap(&mut self) {
        self.0.push(Vec::new());
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.0.iter().filter_map(|line| line.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.0 {
            let set = |(column, cell)| match (column, self.width(column)) {
                (0, width) => format!("{cell:<width$}"),
                (_, width) => format!("  {cell:>width$}"),
            };
            let text: String = line.iter().enumerate().map(set).collect();
            writeln!(formatter, "{}", text.trim_end())?;
        }
        Ok(())
    }
}

/// A positive number with three significant digits, or with all its whole ones.
pub(crate) fn figure(value: f64) -> String {
    let decimals = match value {
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}

/// A time in nanoseconds, in the unit that suits it.
pub fn duration(ns: f64) -> String {
    let (scale, unit) = match ns {
        ..999.5 => (1.0, "ns"),
        ..999.5e3 => (1e3, "us"),
        ..999.5e6 => (1e6, "ms"),
        _ => (1e9, "s"),
    };
    format!("{} {unit}", figure(ns / scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_keep_three_digits_where_they_round_up() {
        let texts = [0.512, 9.996, 99.96, 999.4, 999.6, 18_040.0, 2.5e6, 4e12].map(duration);
        let expected =
            ["0.51 ns", "10.0 ns", "100 ns", "999 ns", "1.00 us", "18.0 us", "2.50 ms", "4000 s"];
        assert_eq!(texts, expected);
    }

    #[test]
    fn columns_line_up() {
        let mut table = Table::default();
        table.line("long label", ["1".to_owned(), String::new()]);
        table.gap();
        table.line("µ", ["100".to_owned(), "2".to_owned()]);
        assert_eq!(table.to_string(), "long label    1\n\nµ           100  2\n");
    }
}
