//! Splits a line into its values.

use super::token::is_blank;

/// The values in `line`, where `expected` of them would make a full line.
///
/// Commas, semicolons and tabs always separate. Spaces do too, unless the others already give a
/// full line, which lets expressions hold spaces. Quotes around a value, brackets around a list
/// and empty values at the end are dropped, as spreadsheets and other programs add them.
pub(crate) fn columns(line: &str, expected: usize) -> Vec<&str> {
    let line = line.trim_matches(is_blank).trim_end_matches(|c| is_separator(c) || is_blank(c));
    let mut cells: Vec<_> = line.split(is_separator).map(unquoted).collect();
    while cells.last() == Some(&"") {
        cells.pop();
    }
    if cells.len() != expected {
        let words = |cell| words(cell).collect::<Vec<_>>();
        cells = cells.into_iter().flat_map(words).collect();
    }
    drop_list_brackets(&mut cells);
    cells
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    let words = cell.split(char::is_whitespace).map(unquoted).filter(|word| !word.is_empty());
    words.chain(cell.is_empty().then_some(""))
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim_matches(is_blank);
    let inside = |(open, close)| cell.strip_prefix(open)?.strip_suffix(close);
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    quotes.into_iter().find_map(inside).map_or(cell, |inner| inner.trim_matches(is_blank))
}

/// Removes a bracket that one cell leaves open and the last cell closes.
fn drop_list_brackets(cells: &mut [&str]) {
    let Some((last, others)) = cells.split_last_mut() else {
        return;
    };
    for cell in others {
        for (open, close) in [('(', ')'), ('[', ']')] {
            let unclosed = cell.matches(open).count() > cell.matches(close).count();
            if let (true, Some(head), Some(tail)) =
                (unclosed, cell.strip_prefix(open), last.strip_suffix(close))
            {
                (*cell, *last) = (unquoted(head), unquoted(tail));
            }
        }
    }
}
