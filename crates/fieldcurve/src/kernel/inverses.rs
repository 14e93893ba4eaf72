//! Many inverses for the price of one: Montgomery's trick, a row at a time.

use super::{Arithmetic, Buffer, with_scratch};

/// Enough elements in a row to hide a product's latency and the call through the pointer.
const ROW: usize = 16;

/// The inverses of `elements`, none of which is zero in any lane, given a way to `invert` one.
/// Cost: three products each.
pub(crate) fn invert_all(
    field: &dyn Arithmetic,
    elements: &[u8],
    invert: &dyn Fn(&[u8]) -> Buffer,
) -> Buffer {
    let size = field.size();
    let row = match elements.len() / size {
        0 => return Buffer::zeroed(0),
        1 => return invert(elements),
        2..=ROW => size,
        _ => ROW * size,
    };

    // Each place first holds the product of the elements above it in its column.
    let mut results = Buffer::zeroed(elements.len());
    let mut running = Buffer::copy_of(&elements[..row]);
    for (elements, above) in elements.chunks(row).zip(results.chunks_mut(row)).skip(1) {
        let running = &mut running[..elements.len()];
        above.copy_from_slice(running);
        field.mul(above, elements, running);
    }

    let mut running = invert_all(field, &running, invert);
    with_scratch(row, |scratch| {
        for (elements, above) in elements.chunks(row).zip(results.chunks_mut(row)).skip(1).rev() {
            let (running, scratch) =
                (&mut running[..elements.len()], &mut scratch[..elements.len()]);
            field.mul(running, above, scratch);
            above.copy_from_slice(scratch);
            field.mul(running, elements, scratch);
            running.copy_from_slice(scratch);
        }
    });
    results[..row].copy_from_slice(&running);
    results
}
