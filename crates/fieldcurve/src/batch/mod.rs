//! Multiplies a stream of lines.

mod lines;

use std::io::{Read, Write};

use num_bigint::BigInt;
use rayon::prelude::*;

use crate::curve::{Curve, Point};
use crate::error::Error;
use crate::notation::{columns, parse_integer};

/// How many lines each thread has in hand at once.
const LINES_FOR_EACH_THREAD: usize = 4096;

/// For each line `K` or `K X Y` of `input`, writes K times the generator or the point as a line
/// of `output`: in order, on all cores, in constant memory.
///
/// K is as in [`parse_integer`], and the point as in [`Curve::parse_point`]. Spaces, tabs, commas
/// or semicolons separate them. Blank lines, and comments from `#` on, are skipped. The text is
/// UTF-8, or UTF-16 with a byte-order mark, with any kind of line end.
///
/// A result is written as soon as the input has to be waited for, so another program can send a
/// line and wait for its answer. A thread of its own reads `input`.
///
/// ```
/// let curve = fieldcurve::Curve::named("smart-binary")?;
/// let mut output = Vec::new();
/// fieldcurve::mul_lines_vartime(&curve, "0\n\n1\n".as_bytes(), &mut output)?;
/// assert_eq!(output, format!("infinity\n{}\n", curve.generator()).as_bytes());
/// # Ok::<(), fieldcurve::Error>(())
/// ```
///
/// # Errors
///
/// At the first line that is refused, after the results of all the lines before it; or if reading
/// or writing fails.
pub fn mul_lines_vartime(
    curve: &Curve,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> Result<(), Error> {
    let receiver = lines::blocks(input)?;
    while let Ok(first) = receiver.recv() {
        let waiting = [first].into_iter().chain(receiver.try_iter().take(lines::BACKLOG));
        let (blocks, failure) = until_error(waiting);
        let mut lines = blocks.iter().flat_map(lines::Block::lines).peekable();
        while lines.peek().is_some() {
            let in_hand = LINES_FOR_EACH_THREAD * rayon::current_num_threads();
            mul_lines(curve, &lines.by_ref().take(in_hand).collect::<Vec<_>>(), &mut output)?;
        }
        failure?;
    }
    Ok(())
}

fn mul_lines(curve: &Curve, lines: &[(u64, &str)], output: &mut impl Write) -> Result<(), Error> {
    let parse = |&(number, line): &(u64, &str)| {
        job(curve, line).map_err(|cause| Error::Line { number, cause: Box::new(cause) }).transpose()
    };
    let (jobs, failure) = until_error(lines.par_iter().filter_map(parse).collect::<Vec<_>>());
    let products = curve.mul_batch_vartime(&jobs)?;
    let text: String = products.par_iter().map(|product| format!("{product}\n")).collect();
    output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(Error::Write)?;
    failure
}

/// What a line asks for, if it is not blank.
fn job(curve: &Curve, line: &str) -> Result<Option<(BigInt, Point)>, Error> {
    let content = line.split_once('#').map_or(line, |(content, _comment)| content);
    let columns = columns(content, 3);
    let Some((scalar, coordinates)) = columns.split_first() else {
        return Ok(None);
    };
    let point = match coordinates {
        [] => Ok(curve.generator()),
        _ => curve.point_from_columns(coordinates).ok_or_else(|| {
            Error::Notation(format!("expected K or K X Y, but found {} values", columns.len()))
        })?,
    };
    // A short line can stand for a long scalar, so it is reduced before it waits its turn.
    let scalar = parse_integer(scalar)? % BigInt::from(curve.order().clone());
    Ok(Some((scalar, point?)))
}

/// The values before the first error, and that error.
fn until_error<T>(
    results: impl IntoIterator<Item = Result<T, Error>>,
) -> (Vec<T>, Result<(), Error>) {
    let mut values = Vec::new();
    let outcome = results.into_iter().try_for_each(|result| result.map(|value| values.push(value)));
    (values, outcome)
}
