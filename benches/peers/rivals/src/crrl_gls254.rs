//! General multiplication on GLS254, with crrl. The inputs are scalars, and points as crrl encodes them.

use crrl::gls254::{Point, Scalar};

use crate::Result;
use crate::protocol::{answer_each, parsed};

pub fn serve() -> Result {
    let scalars = parsed(|big_endian| {
        Ok(Scalar::decode_reduce(&big_endian.iter().rev().copied().collect::<Vec<_>>()))
    })?;
    let points = parsed(|bytes| Ok(Point::decode(bytes).ok_or("a point is not in the group")?))?;
    answer_each(
        scalars.into_iter().zip(points),
        |(scalar, point)| *point * *scalar,
        |product| product.encode().to_vec(),
    )
}
