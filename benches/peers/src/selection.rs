//! Choosing rows by the words in their names.

use crate::Result;
use crate::rows::Row;

pub struct Words(Vec<String>);

/// A line of the table, which shows the worst of its rows. They share a peer and a target.
pub struct Line {
    pub name: String,
    pub rows: Vec<Row>,
}

impl Words {
    pub fn new(words: &[String]) -> Self {
        Self(words.iter().map(|word| word.to_lowercase()).collect())
    }

    /// The items whose names contain every word, in any case. It is an error if there are none.
    pub fn keep<T>(&self, mut items: Vec<T>, name: impl Fn(&T) -> String) -> Result<Vec<T>> {
        items.retain(|item| self.are_in(&name(item)));
        match items.is_empty() {
            true => Err(format!("no row's name contains all of {:?}", self.0).into()),
            false => Ok(items),
        }
    }

    /// The cases of a work share a line, unless it takes the name of a case to match the words.
    pub fn lines(&self, rows: Vec<Row>) -> Result<Vec<Line>> {
        let full_name = |row: &Row| match &row.case {
            Some(case) => format!("{}, {case}", row.work),
            None => row.work.clone(),
        };
        let mut lines: Vec<Line> = Vec::new();
        for row in self.keep(rows, full_name)? {
            let name = if self.are_in(&row.work) { row.work.clone() } else { full_name(&row) };
            match lines.last_mut() {
                Some(line) if line.name == name => line.rows.push(row),
                _ => lines.push(Line { name, rows: vec![row] }),
            }
        }
        Ok(lines)
    }

    fn are_in(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.0.iter().all(|word| name.contains(word))
    }
}
