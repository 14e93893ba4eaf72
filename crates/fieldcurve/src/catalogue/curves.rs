//! The named curves.

use super::essentials;
use crate::curve::CurveDefinition;
use crate::error::Error;
use crate::field::FiniteField;
use crate::kernel::Backend;
use crate::notation::parse_integer;

/// Elements are written as their integers.
struct Entry {
    /// The preferred name comes first.
    names: &'static [&'static str],
    field: &'static str,
    a: &'static str,
    b: &'static str,
    generator: [&'static str; 2],
    subgroup_order: &'static str,
    cofactor: u32,
}

/// The curves E1, E2 and E3 of Smart, "A Comparison of Different Finite Fields for Elliptic Curve
/// Cryptosystems" (2001). The paper has no generators: E1 takes that of SEC 2, and the other two
/// are this project's.
const CURVES: &[Entry] = &[
    Entry {
        names: &["secp192r1", "prime192v1", "P-192"],
        field: "GF(2^192-2^64-1)",
        a: "0xfffffffffffffffffffffffffffffffefffffffffffffffc",
        b: "0x64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1",
        generator: [
            "0x188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012",
            "0x07192b95ffc8da78631011ed6b24cdd573f977a11e794811",
        ],
        subgroup_order: "0xffffffffffffffffffffffff99def836146bc9b1b4d22831",
        cofactor: 1,
    },
    Entry {
        names: &["smart-oef"],
        field: "GF(2^31-19)[z]/(z^6-2)",
        a: "0x7fffffea",
        b: "131072 * (2^31-19)^5",
        generator: ["0x7ffffff0", "0x3f08717a11b02e3668e08704392b65bd5d27f3b5ad4fea5"],
        subgroup_order: "0xffffff1c0000549bffef4116561ee060fa00170f847be5",
        cofactor: 4,
    },
    Entry {
        names: &["smart-binary"],
        field: "GF(2)[z]/(z^191+z^9+1)",
        a: "0x1",
        b: "0x7bc86e2102902ec4d5890e8b6b4981ff27e0482750fefc03",
        generator: ["0x7", "0x4231a6d799259ef977c56d3f385762136985541da4028b6b"],
        subgroup_order: "0x40000000000000000000000069a779cac1dabc6788f7474f",
        cofactor: 2,
    },
];

/// The curve with this name.
pub(crate) fn curve(name: &str, backend: Backend) -> Result<CurveDefinition, Error> {
    let wanted = essentials(name);
    let entry = (CURVES.iter())
        .find(|entry| entry.names.iter().any(|known| essentials(known) == wanted))
        .ok_or_else(|| Error::UnknownCurve(name.to_owned()))?;

    let natural = |text| parse_integer(text).map(|integer| integer.into_parts().1);
    let subgroup_order = natural(entry.subgroup_order)?;
    Ok(CurveDefinition {
        name: entry.names[0],
        field: FiniteField::on(entry.field, backend)?,
        a: natural(entry.a)?,
        b: natural(entry.b)?,
        generator: (natural(entry.generator[0])?, natural(entry.generator[1])?),
        order: &subgroup_order * entry.cofactor,
        subgroup_order,
    })
}

/// The preferred names.
pub(crate) fn names() -> Vec<&'static str> {
    CURVES.iter().map(|entry| entry.names[0]).collect()
}
