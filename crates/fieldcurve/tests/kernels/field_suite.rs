//! What every field kernel must do, lane by lane.

use fieldcurve::BigUint;
use fieldcurve::internals::{FieldDefinition, PlainField};
use fieldcurve_core::Mask;
use fieldcurve_core::field::{Encoding, Field, pow_vartime};

use crate::samples::{Random, extreme_elements, pack, random_element, unpack};

pub fn check<F: Encoding>(field: &F, definition: &FieldDefinition) {
    let suite = Suite { field, definition, plain: PlainField::new(definition.clone()) };
    let mut random = Random::new();
    let extremes = extreme_elements(definition);
    let mut pairs: Vec<_> =
        extremes.iter().flat_map(|a| extremes.iter().map(|b| [a.clone(), b.clone()])).collect();
    pairs.extend((0..256).map(|_| [(); 2].map(|()| random_element(definition, &mut random))));

    for pairs in pairs.chunks(F::Mask::LANES) {
        suite.arithmetic(pairs);
        suite.comparisons(pairs);
    }
    for pairs in pairs.chunks(F::Mask::LANES).step_by(4) {
        suite.inverses(pairs);
    }
    for extreme in &extremes {
        suite.sums_of_products(|| extreme.clone());
    }
    suite.sums_of_products(|| random_element(definition, &mut random));
    suite.powers(&random.below(&definition.order));
    suite.encoding();
}

struct Suite<'a, F> {
    field: &'a F,
    definition: &'a FieldDefinition,
    plain: PlainField,
}

impl<F: Encoding> Suite<'_, F> {
    fn operands(&self, pairs: &[[BigUint; 2]]) -> [F::Element; 2] {
        [0, 1].map(|side| pack(self.field, pairs.iter().map(|pair| &pair[side])))
    }

    fn arithmetic(&self, pairs: &[[BigUint; 2]]) {
        let results = operations(self.field, &self.operands(pairs));
        for (lane, pair) in pairs.iter().enumerate() {
            for ((name, result), (_, expected)) in results.iter().zip(operations(&self.plain, pair))
            {
                let context = (name, pair, self.definition);
                assert_eq!(unpack(self.field, result, lane), expected, "{context:x?}");
            }
        }
    }

    /// Products are compared, as a kernel may leave them in a form that is not unique.
    fn comparisons(&self, pairs: &[[BigUint; 2]]) {
        let f = self.field;
        let [a, b] = self.operands(pairs);
        let (product, square) = (f.mul(&a, &b), f.square(&a));
        let expanded = f.sub(&f.mul(&a, &f.add(&a, &b)), &square);
        assert!(f.equals(&product, &expanded).all_vartime(), "{pairs:x?}");

        let (zero, equal) = (f.is_zero(&product), f.equals(&product, &square));
        let chosen = f.select(zero, &a, &b);
        for (lane, [a, b]) in pairs.iter().enumerate() {
            let has_zero = a.bits() == 0 || b.bits() == 0;
            assert_eq!(zero.lane_vartime(lane), has_zero, "{a:x} {b:x}");
            assert_eq!(equal.lane_vartime(lane), a == b || a.bits() == 0, "{a:x} {b:x}");
            assert_eq!(&unpack(f, &chosen, lane), if has_zero { a } else { b });
        }
    }

    fn inverses(&self, pairs: &[[BigUint; 2]]) {
        let inverse = self.field.invert(&self.operands(pairs)[1]);
        for (lane, [_, b]) in pairs.iter().enumerate() {
            let inverse = unpack(self.field, &inverse, lane);
            let witness = if b.bits() == 0 { inverse } else { self.plain.mul(b, &inverse) };
            assert_eq!(witness, u8::from(b.bits() != 0).into(), "1/{b:x}");
        }
    }

    fn sums_of_products(&self, mut element: impl FnMut() -> BigUint) {
        let pairs: Vec<_> = (0..40).map(|_| [element(), element()]).collect();
        let vectors: Vec<_> = pairs.chunks(1).map(|pair| self.operands(pair)).collect();
        let factors = |i: usize| (&vectors[i][0], &vectors[i][1]);
        let mut expected = self.plain.zero();
        for (terms, [a, b]) in pairs.iter().enumerate() {
            let sum = match terms {
                ..=4 => self.field.sum_of_products::<4>(terms, factors),
                _ => self.field.sum_of_products::<40>(terms, factors),
            };
            assert_eq!(unpack(self.field, &sum, F::Mask::LANES - 1), expected, "{terms} terms");
            expected = self.plain.add(&expected, &self.plain.mul(a, b));
        }
    }

    fn powers(&self, base: &BigUint) {
        let vector = pack(self.field, [base].into_iter());
        let power =
            |exponent: &[u32]| unpack(self.field, &pow_vartime(self.field, &vector, exponent), 0);
        let mut expected = self.plain.one();
        for exponent in 0..70 {
            assert_eq!(power(&[exponent, 0]), expected, "power {exponent}");
            expected = self.plain.mul(&expected, base);
        }
        assert_eq!(&power(&self.definition.order.to_u32_digits()), base, "x^q = x");
    }

    fn encoding(&self) {
        let order = &self.definition.order;
        let largest = (order - 1_u8).to_bytes_be();
        assert_eq!(self.field.byte_length(), largest.len());
        assert!(self.field.decode_vartime(&[&[0; 99], &largest[..]].concat()).is_some());
        assert!(self.field.is_zero(&self.field.decode_vartime(&[]).unwrap()).all_vartime());
        for too_large in [order.clone(), order + 1_u8, order << 8, order << 1000] {
            assert!(self.field.decode_vartime(&too_large.to_bytes_be()).is_none());
        }
    }
}

fn operations<F: Field>(f: &F, [a, b]: &[F::Element; 2]) -> [(&'static str, F::Element); 8] {
    let (product, square) = (f.mul(a, b), f.square(a));
    [
        ("chain", f.mul(&f.square(&product), &f.sub(&f.add(&product, &f.one()), &square))),
        ("add", f.add(a, b)),
        ("sub", f.sub(a, b)),
        ("neg", f.neg(a)),
        ("double", f.double(a)),
        ("zero", f.zero()),
        ("mul", product),
        ("square", square),
    ]
}
