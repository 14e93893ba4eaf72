//! Points as bytes, by SEC 1, and as text.

use fieldcurve_core::field::Encoding;
use num_bigint::BigUint;

use super::{Curve, Point};
use crate::error::{Error, quoted};
use crate::field::Element;
use crate::integers::write_be;
use crate::notation::{self, parse_element};

const INFINITY: u8 = 0;
/// These two have the compression bit added.
const COMPRESSED: u8 = 2;
const HYBRID: u8 = 6;
const UNCOMPRESSED: u8 = 4;

impl Point {
    /// Its encoding as in SEC 1: `00` for infinity; `04`, x and y; or if `compressed`, `02` or `03`
    /// and x. A coordinate is its integer, big-endian, in the field's byte length.
    pub fn to_bytes(&self, compressed: bool) -> Vec<u8> {
        let Some((x, y)) = self.coordinates() else { return vec![INFINITY] };
        let (tag, coordinates) = match compressed {
            true => (COMPRESSED + u8::from(self.curve.compression_bit(&x, &y)), vec![x]),
            false => (UNCOMPRESSED, vec![x, y]),
        };
        let length = self.curve.coordinate_length();
        let mut bytes = vec![tag; 1 + coordinates.len() * length];
        for (place, coordinate) in bytes[1..].chunks_mut(length).zip(coordinates) {
            write_be(&coordinate.to_integer(), place);
        }
        bytes
    }
}

impl Curve {
    /// The bytes of an encoded coordinate.
    #[doc(hidden)]
    pub fn coordinate_length(&self) -> usize {
        self.field().kernel().byte_length()
    }

    /// Reads what [`Point::to_bytes`] writes, and X9.62's hybrid form. The point need not be in the
    /// subgroup.
    ///
    /// # Errors
    ///
    /// If the bytes are no such encoding, or the point is not on the curve.
    pub fn point_from_bytes(&self, bytes: &[u8]) -> Result<Point, Error> {
        let refuse = |cause: String| Err(Error::Notation(format!("not an encoded point: {cause}")));
        let Some((&tag, rest)) = bytes.split_first() else { return refuse("it is empty".into()) };
        let count = match (tag, tag & !1) {
            (INFINITY, _) => 0,
            (_, COMPRESSED) => 1,
            (UNCOMPRESSED, _) | (_, HYBRID) => 2,
            _ => return refuse(format!("it starts with {tag:02x}, not with 00, 02, 03 or 04")),
        };
        let length = self.coordinate_length();
        if rest.len() != count * length {
            let (found, wanted) = (rest.len(), count * length);
            return refuse(format!("{tag:02x} is followed by {found} bytes, and needs {wanted}"));
        }
        let element = |bytes| {
            let integer = BigUint::from_bytes_be(bytes);
            self.field().check_element(&integer).and_then(|()| self.field().element(integer))
        };
        let has_bit = |x: &Element, y: &Element| self.compression_bit(x, y) == (tag & 1 != 0);
        match &rest.chunks(length).map(element).collect::<Result<Vec<_>, _>>()?[..] {
            [] => Ok(self.infinity()),
            [x] => match self.ordinates(x).into_iter().flatten().find(|y| has_bit(x, y)) {
                Some(y) => self.point(x, &y),
                None => Err(Error::NotOnCurve(self.title())),
            },
            [x, y, ..] if tag == UNCOMPRESSED || has_bit(x, y) => self.point(x, y),
            _ => refuse(format!("{tag:02x} does not agree with y")),
        }
    }

    /// Reads `X,Y`, `X Y`, `(X, Y)`, `infinity`, or an [encoding](Point::to_bytes) in hex.
    ///
    /// A coordinate is an element's integer in decimal or hex, with a minus sign for the
    /// element's negation, or an expression such as `3*z+1`.
    ///
    /// # Errors
    ///
    /// If the text is not a point, or the point is not on the curve.
    pub fn parse_point(&self, text: &str) -> Result<Point, Error> {
        notation::check_length(text)?;
        self.point_from_columns(&notation::columns(text, 2)).unwrap_or_else(|| {
            Err(Error::Notation(format!(
                "{} is not a point: write X,Y, infinity, or its encoding in hex",
                quoted(text)
            )))
        })
    }

    /// The point in these columns of text, or `None` if they are too few or too many.
    pub(crate) fn point_from_columns(&self, columns: &[&str]) -> Option<Result<Point, Error>> {
        let element = |text| parse_element(self.field(), text);
        match columns {
            [word] if word.eq_ignore_ascii_case("infinity") => Some(Ok(self.infinity())),
            [word] => Some(self.point_from_bytes(&encoding_in_hex(word)?)),
            [x, y] => Some(element(x).and_then(|x| self.point(&x, &element(y)?))),
            _ => None,
        }
    }
}

/// The bytes, perhaps after `0x` or between colons, if they start as an encoding does.
fn encoding_in_hex(word: &str) -> Option<Vec<u8>> {
    let word = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    let digits: Vec<_> =
        word.chars().filter(|&c| c != ':').map(|c| c.to_digit(16)).collect::<Option<_>>()?;
    let (pairs @ [[0, _], ..], []) = digits.as_chunks() else { return None };
    Some(pairs.iter().map(|[high, low]| (high << 4 | low) as u8).collect())
}
