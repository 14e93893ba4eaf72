//! How a key file states its curve: by an object identifier, by X9.62's explicit parameters, or
//! where neither can, by a curve file in a UTF8String.

use der::asn1::{Any, AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef, UintRef};
use der::{Decode, Encode, Sequence, Tag, Tagged};
use num_bigint::BigUint;
use pkcs8::spki::AlgorithmIdentifierRef;

use super::refusal;
use super::structure::damaged;
use crate::curve::catalogue;
use crate::curve::{Curve, CurveForm, Description};
use crate::field::Element;
use crate::support::error::{Error, within};
use crate::support::integers::write_be;
use crate::support::limits;
use crate::support::primes::is_prime;

const PRIME_FIELD: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.1");
const BINARY_FIELD: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2");
const TRINOMIAL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2.3.2");
const PENTANOMIAL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.2.3.3");

/// SpecifiedECDomain of SEC 1, section C.2.
#[derive(Sequence)]
struct Explicit<'a> {
    version: u8,
    field: FieldId,
    coefficients: Coefficients<'a>,
    generator: &'a OctetStringRef,
    order: UintRef<'a>,
    cofactor: Option<UintRef<'a>>,
    /// The hash that derived the curve from its seed.
    hash: Option<AlgorithmIdentifierRef<'a>>,
}

#[derive(Sequence)]
struct FieldId {
    kind: ObjectIdentifier,
    parameters: Any,
}

#[derive(Sequence)]
struct BinaryField {
    degree: u32,
    basis: ObjectIdentifier,
    /// The exponents between 0 and the degree: one, or a sequence of three.
    middle: Any,
}

#[derive(Sequence)]
struct Coefficients<'a> {
    a: &'a OctetStringRef,
    b: &'a OctetStringRef,
    seed: Option<BitStringRef<'a>>,
}

pub(super) fn decode(der: &[u8]) -> Result<Curve, Error> {
    let value = AnyRef::from_der(der).map_err(damaged)?;
    let curve = match value.tag() {
        Tag::ObjectIdentifier => return named(value.decode_as().map_err(damaged)?),
        Tag::Utf8String => Curve::read(value.value()),
        _ => value.decode_as::<Explicit<'_>>().map_err(damaged)?.curve(),
    };
    within("the key's curve", curve)
}

fn named(oid: ObjectIdentifier) -> Result<Curve, Error> {
    let (oid, mut pairs) = (oid.to_string(), catalogue::curves().flat_map(|entry| &entry.oids));
    let found = pairs.find(|[_, known]| *known == oid);
    Curve::named(found.ok_or_else(|| refusal(format!("the key's curve {oid} is not known")))?[0])
}

pub(super) fn encode(curve: &Curve) -> Any {
    let named = curve.oid().map(|oid| any(&ObjectIdentifier::new_unwrap(oid)));
    named.or_else(|| explicit(curve)).unwrap_or_else(|| any(&curve.to_json()))
}

fn any(value: &impl Encode) -> Any {
    value.to_der().and_then(|der| Any::from_der(&der)).expect("it is short")
}

fn hex(integer: &[u8]) -> String {
    format!("0x0{}", base16ct::lower::encode_string(integer))
}

impl Explicit<'_> {
    fn curve(&self) -> Result<Curve, Error> {
        let (a, b) = (hex(self.coefficients.a.as_bytes()), hex(self.coefficients.b.as_bytes()));
        let (field, a) = match self.field.kind {
            PRIME_FIELD => (prime_notation(&self.field.parameters)?, vec![a, b]),
            BINARY_FIELD => {
                let coefficients = ["1", &a, "0", "0", &b].map(String::from);
                (binary_notation(&self.field.parameters)?, coefficients.into())
            }
            other => return Err(refusal(format!("the kind of field {other} is not known"))),
        };
        let description = Description {
            name: None,
            field,
            form: None,
            a,
            generator: Some(vec![base16ct::lower::encode_string(self.generator.as_bytes())]),
            subgroup_order: Some(hex(self.order.as_bytes())),
            cofactor: self.cofactor.map(|cofactor| hex(cofactor.as_bytes())),
        };
        description.checked_curve()
    }
}

/// The notation would read a power of a prime as an extension.
fn prime_notation(parameters: &Any) -> Result<String, Error> {
    let p = parameters.decode_as::<UintRef<'_>>().map_err(damaged)?;
    let p = BigUint::from_bytes_be(p.as_bytes());
    limits::check_curve(&p, 1).map_err(Error::Limit)?;
    is_prime(&p).then(|| format!("GF({p:#x})")).ok_or_else(|| refusal("its p is not a prime"))
}

fn binary_notation(parameters: &Any) -> Result<String, Error> {
    let BinaryField { degree, basis, middle } = parameters.decode_as().map_err(damaged)?;
    let middle: Vec<u32> = match basis {
        TRINOMIAL => vec![middle.decode_as().map_err(damaged)?],
        PENTANOMIAL => middle.decode_as().map_err(damaged)?,
        _ => return Err(refusal("its field has a normal basis, which is not read")),
    };
    let exponents = [&[0], &middle[..], &[degree]].concat();
    if !exponents.is_sorted_by(|lower, higher| lower < higher) {
        return Err(refusal("the exponents of its modulus are out of order"));
    }
    let terms: Vec<_> = exponents.iter().map(|exponent| format!("z^{exponent}")).collect();
    Ok(format!("GF(2)[z]/({})", terms.join("+")))
}

/// The field, a and b, if X9.62 has the curve's form.
fn standard_form(curve: &Curve) -> Option<(FieldId, [&Element; 2])> {
    let (field, [a1, a2, a3, a4, a6]) = (curve.field().definition(), curve.coefficients());
    let are_zero = |coefficients: &[&Element]| coefficients.iter().all(|a| a.is_zero());
    match &field.steps[..] {
        _ if curve.form() != CurveForm::Weierstrass => None,
        [] if are_zero(&[a1, a2, a3]) => {
            let parameters = any(&UintRef::new(&field.characteristic.to_bytes_be()).ok()?);
            Some((FieldId { kind: PRIME_FIELD, parameters }, [a4, a6]))
        }
        [step] if field.is_binary() && a1.is_one() && are_zero(&[a3, a4]) => {
            let exponents: Vec<_> = step.modulus.exponents().iter().map(|&e| e as u32).collect();
            let (degree, basis, middle) = match exponents[..] {
                [0, k, degree] => (degree, TRINOMIAL, any(&k)),
                [0, k1, k2, k3, degree] => (degree, PENTANOMIAL, any(&vec![k1, k2, k3])),
                _ => return None,
            };
            let parameters = any(&BinaryField { degree, basis, middle });
            Some((FieldId { kind: BINARY_FIELD, parameters }, [a2, a6]))
        }
        _ => None,
    }
}

fn explicit(curve: &Curve) -> Option<Any> {
    let (field, coefficients) = standard_form(curve)?;
    let [a, b] = coefficients.map(|coefficient| {
        let mut bytes = vec![0; curve.field().byte_length()];
        write_be(&coefficient.to_integer(), &mut bytes);
        bytes
    });
    let (generator, order) =
        (curve.generator()?.to_bytes(false), curve.subgroup_order()?.to_bytes_be());
    let cofactor = curve.cofactor().map(|cofactor| cofactor.to_bytes_be());
    let octets = |bytes| OctetStringRef::new(bytes).ok();
    Some(any(&Explicit {
        version: 1,
        field,
        coefficients: Coefficients { a: octets(&a)?, b: octets(&b)?, seed: None },
        generator: octets(&generator)?,
        order: UintRef::new(&order).ok()?,
        cofactor: cofactor.as_deref().and_then(|cofactor| UintRef::new(cofactor).ok()),
        hash: None,
    }))
}
