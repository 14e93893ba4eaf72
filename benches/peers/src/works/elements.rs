//! One product, inverse or power at a time, against FLINT, or OpenSSL in a binary field.

use std::hint::black_box;
use std::time::Duration;

use fieldcurve::{BigInt, BigUint, Element, FiniteField};
use fieldcurve_lab::internals::Task;

use super::{Times, race_and_check};
use crate::Result;
use crate::inputs::{Random, elements};
use crate::rival::{List, Rival, coefficients, integers};

/// Independent operands: enough for products to overlap in the processor.
pub const OPERANDS: usize = 8;

/// Enough that the branch predictor cannot learn Euclid's steps on them.
const INVERTED: usize = 256;

/// Our side of [`product`]: `a *= &b` on each pair.
pub fn multiplying<'a>(mut a: Vec<Element>, b: Vec<Element>) -> Task<'a> {
    Task::new(a.len(), move || black_box(&mut a).iter_mut().zip(&b).for_each(|(a, b)| *a *= b))
}

pub fn product(field: &FiniteField, budget: Duration) -> Result<Times> {
    let (a, b) = (elements(field, OPERANDS, 1), elements(field, OPERANDS, 2));
    let expected = encode(field, a.iter().zip(&b).map(|(a, b)| a * b));
    let peer = peer("product", &a, encode(field, b.clone()))?;
    race_and_check(multiplying(a, b), vec![peer], OPERANDS, &expected, budget)
}

pub fn inverse(field: &FiniteField, budget: Duration) -> Result<Times> {
    let a = elements(field, INVERTED, 1);
    let expected = encode(field, a.iter().filter_map(Element::inverse));
    let ours = Task::new(INVERTED, || a.iter().for_each(|a| drop(black_box(a.inverse()))));
    race_and_check(ours, vec![peer("inverse", &a, List::new())?], INVERTED, &expected, budget)
}

pub fn power(field: &FiniteField, budget: Duration) -> Result<Times> {
    let powers = Powers::new(field);
    let ours = super::computing(OPERANDS, || powers.vartime());
    race_and_check(ours, vec![powers.flint()?], OPERANDS, &coefficients(powers.vartime()), budget)
}

/// Bases, with exponents as long as the field's order.
pub struct Powers {
    pub bases: Vec<Element>,
    pub exponents: List,
    as_integers: Vec<BigInt>,
}

impl Powers {
    pub fn new(field: &FiniteField) -> Self {
        let mut random = Random::new(1);
        let exponents: List = (0..OPERANDS).map(|_| random.scalar(field.order())).collect();
        let as_integers = exponents.iter().map(|e| BigUint::from_bytes_be(e).into()).collect();
        Self { bases: elements(field, OPERANDS, 1), exponents, as_integers }
    }

    pub fn vartime(&self) -> Vec<Element> {
        self.bases.iter().zip(&self.as_integers).filter_map(|(a, e)| a.pow_vartime(e)).collect()
    }

    pub fn flint(&self) -> Result<Rival> {
        peer("power", &self.bases, self.exponents.clone())
    }
}

fn is_binary(field: &FiniteField) -> bool {
    *field.characteristic() == BigUint::from(2_u8)
}

/// As the field's peer reads and writes them.
fn encode(field: &FiniteField, elements: impl IntoIterator<Item = Element>) -> List {
    match is_binary(field) {
        true => integers(elements.into_iter().map(|element| element.to_integer())),
        false => coefficients(elements),
    }
}

/// The `second` operands are encoded already. An inverse has none.
fn peer(work: &str, first: &[Element], second: List) -> Result<Rival> {
    let field = first[0].field();
    let modulus = field.generator().minimal_polynomial_vartime();
    let (library, mut inputs) = if is_binary(field) {
        let bits = modulus.iter().rev().fold(BigUint::ZERO, |bits, bit| bits << 1 | bit);
        ("openssl", vec![integers([bits])])
    } else {
        ("flint", vec![integers([field.characteristic().clone()]), integers(modulus)])
    };
    inputs.push(encode(field, first.to_vec()));
    inputs.extend(Some(second).filter(|list| !list.is_empty()));
    Rival::new(&[library, work], &inputs)
}
