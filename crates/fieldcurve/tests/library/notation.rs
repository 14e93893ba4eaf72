//! Integers, points and names as people write them.

use fieldcurve::{BigInt, Curve, parse_integer};
use proptest::prelude::*;

use crate::seeded;

#[test]
fn integers() {
    let spellings = [
        ("  -0X1f ", -31),
        ("1_000", 1000),
        ("007", 7),
        ("2**5 − 1", 31),
        ("2¹⁰", 1024),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("10-3-2", 5),
        ("24/4/2", 3),
        ("2(3+4)", 14),
        ("0^0", 1),
        ("(-1)^(2^99+1)", -1),
        ("\u{feff}+5\u{200b}", 5),
    ];
    for (text, value) in spellings {
        assert_eq!(parse_integer(text).unwrap(), value.into(), "{text}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let (deep, long) = (format!("{}1", "(".repeat(65)), "1".repeat(65537));
    let refusals = [
        ("", "expected a number"),
        ("1 2", "character 3"),
        ("ff", "hex starts with 0x"),
        ("0x", "hex digits"),
        ("1.5", "no point"),
        ("1,000", "no commas"),
        ("(1", "expected an operator or )"),
        ("1)", "closes nothing"),
        ("1/0", "division by zero"),
        ("7/2", "remainder"),
        ("2^-1", "negative powers"),
        ("8/2(2)", "ambiguous"),
        ("2^2^99", "limit of 65,536 bits"),
        ("2^60000*2^60000", "limit of 65,536 bits"),
        (&deep, "limit of 64"),
        (&long, "limit of 64 KiB"),
        ("\x1b[2J", "\\u{1b}"),
    ];
    for (text, cause) in refusals {
        let message = parse_integer(text).unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 200, "{message}");
    }
}

#[test]
fn points() {
    let curve = Curve::named("smart-oef").unwrap();
    let generator = crate::generator(&curve);
    let (x, y) = generator.coordinates().map(|(x, y)| (x.to_integer(), y.to_integer())).unwrap();
    let spellings = [
        format!("{x},{y}"),
        format!("{generator}"),
        format!("({x:#x}, {y:#x})"),
        format!("[\"{x}\"; '{y}']"),
        format!("z + 3, {y}"),
        format!("04{x:048x}{y:048X}"),
        format!("Z^7/2 + 6/2, {y:#x}*z⁻¹*z"),
    ];
    for text in spellings {
        assert_eq!(curve.parse_point(&text).unwrap(), generator, "{text}");
    }
    assert_eq!(
        curve.parse_point(&format!("{x},-{y}")).unwrap(),
        generator.mul_vartime(&(-1).into())
    );
    assert_eq!(curve.parse_point(" Infinity").unwrap(), curve.infinity());

    let refusals = [
        ("1", "write X,Y"),
        ("1,2,3", "write X,Y"),
        ("0x0201", "02 is followed by 1 bytes, and needs 24"),
        ("05", "starts with 05"),
        ("1,2", "not on the curve"),
        ("t,2", "variable is z"),
        ("1/(z-z),2", "division by zero"),
        ("z+2147483630,2", "write 1 for its residue, or 0x7fffffee"),
        (&format!("1,{}", curve.field().order()), "not an element"),
    ];
    for (text, cause) in refusals {
        let message = curve.parse_point(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn curve_names() {
    for name in ["P-192", "p192", "prime192v1", " SECP192R1 ", "P−192"] {
        assert_eq!(Curve::named(name).unwrap().name(), Some("secp192r1"));
    }
    assert!(Curve::named("P-193").unwrap_err().to_string().contains("fieldcurve list"));
}

/// A fully bracketed expression, and its value.
fn expression() -> impl Strategy<Value = (String, BigInt)> {
    let number = (any::<u128>(), any::<bool>()).prop_map(|(n, hex)| {
        (if hex { format!("{n:#x}") } else { n.to_string() }, BigInt::from(n))
    });
    number.prop_recursive(4, 16, 2, |inner| {
        (inner.clone(), 0..5, inner).prop_map(|((left, a), operator, (right, b))| match operator {
            0 => (format!("({left}+{right})"), a + b),
            1 => (format!("({left} - {right})"), a - b),
            2 => (format!("({left} * {right})"), a * b),
            3 => (format!("(-{left})"), -a),
            _ => (format!("({left}^3)"), BigInt::pow(&a, 3)),
        })
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn expressions_have_their_values((text, value) in expression()) {
        prop_assert_eq!(parse_integer(&text).unwrap(), value);
    }

    #[test]
    fn any_text_gives_a_value_or_one_clean_line(
        text in "([-+*/^(),; 0-9xz\"'\\[\\]_⁻²−]|0x|infinity|\\PC|\\pC){0,24}"
    ) {
        let curve = Curve::named("smart-oef").unwrap();
        for error in [parse_integer(&text).err(), curve.parse_point(&text).err()].iter().flatten() {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
